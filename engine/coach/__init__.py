"""The coach: the tutor, exercises, puzzles, a person's rating and their progress. See docs/coach.md."""
