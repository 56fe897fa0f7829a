"""Private: the searches. They know the game interface, never a game."""
