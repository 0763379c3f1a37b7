"""What is legal and what follows. No clock, no I/O and no global random state."""
