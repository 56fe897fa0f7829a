"""What the terminal commands share: reading lines, showing things, and the loops of `play` and `follow`."""
