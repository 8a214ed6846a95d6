"""A folder per game. Each offers its rules as `GAME`, and its icons in `icons.svg`."""
