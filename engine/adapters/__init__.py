"""What the adapters for other frameworks share."""
