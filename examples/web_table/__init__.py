"""An online Euchre table that can be played by keyboard and by ear."""
