"""The record of a game: its format, its replay, and what can be read from it."""
