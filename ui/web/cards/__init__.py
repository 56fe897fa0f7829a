"""The user's own cards, in place of the stand-ins."""
