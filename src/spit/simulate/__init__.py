"""Matches between bots on a virtual clock."""
