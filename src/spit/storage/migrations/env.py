"""Run by Alembic, inside the transaction that `spit.storage.opening` has begun."""

from alembic import context

from spit.storage.schema import VERSION_TABLE

context.configure(connection=context.config.attributes["connection"], version_table=VERSION_TABLE)
context.run_migrations()
