"""Coney: build a farm of rabbits. The rule ids (CO-n) are those of docs/rules/coney.md."""
