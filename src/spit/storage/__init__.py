"""Schema, migrations and queries. All of it blocks, so the server calls it from threads."""
