"""Connect four: the reference game without chance."""
