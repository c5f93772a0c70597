"""Plumbing that any module may use. None of it knows a rule."""
