"""Who plays next, and who has won the evening. It is told the results and who is there, and nothing else."""
