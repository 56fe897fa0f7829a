"""Following a game on a real table: moves in words, and corrections."""
