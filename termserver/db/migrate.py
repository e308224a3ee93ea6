"""Brings a database's schema up to date."""

from importlib.util import find_spec
from pathlib import Path
from typing import cast

import psycopg
import sqlalchemy
from alembic import command
from alembic.config import Config
from sqlalchemy.pool import StaticPool

from termserver.db.address import Address, Connection
from termserver.db.failures import translate


def engine_for(connection: Connection) -> sqlalchemy.Engine:
    """SQLAlchemy on top of a connection of ours, so that URLs are read in one place."""
    connection.autocommit = False
    return sqlalchemy.create_engine("postgresql+psycopg://", creator=lambda: connection, poolclass=StaticPool)


def alembic_config(address: Address) -> Config:
    config = Config(attributes={"address": address})
    environment = find_spec("termserver_migrations.env")
    assert environment is not None
    folder = Path(str(environment.origin)).parent
    config.set_main_option("script_location", str(folder).replace("%", "%%"))
    return config


def upgrade(address: Address) -> None:
    try:
        command.upgrade(alembic_config(address), "head")
    except sqlalchemy.exc.DBAPIError as error:
        raise translate(cast(psycopg.Error, error.orig)) from error
