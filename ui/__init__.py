"""Private: the command line, terminal play and the web table."""
