"""The table as a static site, which runs in the browser. docs/site.md describes it."""
