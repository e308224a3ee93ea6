"""Migrates the tables, then installs the functions and views, in one transaction."""

from alembic import context

from termserver.db import functions
from termserver.db.address import Address
from termserver.db.migrate import engine_for
from termserver.db.requirements import prepare_server
from termserver.db.schema import REVISION, SCHEMA
from termserver.db.tables import is_declared, metadata
from termserver.progress import Progress

address = context.config.attributes.get("address") or Address.resolve()

with address.connect(Progress()) as connection:
    prepare_server(connection)
    if connection.execute("select to_regnamespace(%s)", [SCHEMA]).fetchall() == [(None,)]:
        connection.execute(f"create schema {SCHEMA}")
    with engine_for(connection).begin() as transaction:
        # Tables are compared and created under their full names, whichever schema comes first in the path.
        transaction.dialect.default_schema_name = "pg_catalog"
        context.configure(
            transaction,
            target_metadata=metadata,
            version_table_schema=SCHEMA,
            include_schemas=True,
            include_name=is_declared,
        )
        context.run_migrations()
        if context.get_context().get_current_revision() == REVISION:
            functions.install(connection)
