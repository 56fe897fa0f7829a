"""Private: the referee, pairings, result store and statistics."""
