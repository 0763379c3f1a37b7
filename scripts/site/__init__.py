"""Builds the pocket edition: `python -m scripts.site --help`. docs/pocket.md explains it."""
