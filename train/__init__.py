"""Private: self-play and learning."""
