"""Records and position files."""
