"""Private: the state cores, the game interface and one folder for each game."""
