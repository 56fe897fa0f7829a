"""Builds the site from a checkout. `make site` runs it."""
