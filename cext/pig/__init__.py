"""Pig: the reference game with dice."""
