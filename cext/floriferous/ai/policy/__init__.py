"""The rollout policy: a linear model that plays a game in a few microseconds."""
