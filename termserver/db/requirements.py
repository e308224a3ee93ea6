"""What termserver needs of a server."""

from psycopg import errors, sql

from termserver.db.address import Connection
from termserver.db.schema import SCHEMA
from termserver.errors import SetupError

MIN_POSTGRESQL = 17
MIN_PGVECTOR = (0, 8)


def prepare_server(connection: Connection) -> None:
    """Check the server, create the extension where that is allowed, and set the session's search path."""
    major = connection.info.server_version // 10_000
    if major < MIN_POSTGRESQL:
        raise SetupError(f"The server runs PostgreSQL {major}; termserver needs {MIN_POSTGRESQL} or later.")
    if (encoding := connection.info.parameter_status("server_encoding")) != "UTF8":
        raise SetupError(f"The database is encoded in {encoding}. Create one with ENCODING 'UTF8'.")
    version, vector_schema = _pgvector(connection) or _create_pgvector(connection)
    if tuple(int(part) for part in version.split(".")[:2]) < MIN_PGVECTOR:
        raise SetupError(
            f"The database has pgvector {version}; termserver needs 0.8 or later. "
            "Install a newer one, then run `alter extension vector update`."
        )
    # Managed hosts keep the extension in a schema of their own. Functions copy this path when created.
    path = sql.SQL(", ").join(map(sql.Identifier, (SCHEMA, vector_schema, "pg_temp")))
    connection.execute(sql.SQL("set search_path = {}").format(path))


def _pgvector(connection: Connection) -> tuple[str, str] | None:
    query = """
        select extversion, nspname
        from pg_extension join pg_namespace on pg_namespace.oid = extnamespace
        where extname = 'vector'
    """
    return connection.execute(query).fetchone()


def _create_pgvector(connection: Connection) -> tuple[str, str]:
    try:
        connection.execute("create extension vector schema public")
    except (errors.FeatureNotSupported, errors.UndefinedFile) as error:
        raise SetupError("The server does not have pgvector. Install pgvector 0.8 or later on it.") from error
    except errors.InsufficientPrivilege as error:
        raise SetupError(
            "The database does not have the pgvector extension, and this role may not create it. "
            "Have a superuser run `create extension vector` in it."
        ) from error
    created = _pgvector(connection)
    assert created is not None
    return created
