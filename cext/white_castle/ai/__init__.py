"""What the bots know about this game."""
