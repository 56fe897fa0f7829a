"""Floriferous: three days of picking flowers, for one to four players."""
