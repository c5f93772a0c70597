"""Scripts for developing and publishing the library."""
