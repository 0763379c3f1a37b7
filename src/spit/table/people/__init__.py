"""A table's members, their devices, its owner and the open questions. It is told who has come and gone."""
