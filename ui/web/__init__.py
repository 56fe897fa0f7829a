"""The web table: a server for one household, and the page in `static/`. docs/web.md is its manual."""
