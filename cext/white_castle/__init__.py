"""The White Castle. docs/rules/white-castle.md has the rules that comments cite as WC-n and OP-n."""
