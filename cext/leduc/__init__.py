"""Leduc poker: the reference game with hidden cards."""
