"""The building blocks of table definitions."""

import re
from typing import Any

from pgvector.sqlalchemy import HALFVEC
from sqlalchemy import Boolean, Column, ForeignKey, Index, Integer, MetaData, Table, Text, text
from sqlalchemy.dialects.postgresql import ARRAY
from sqlalchemy.schema import SchemaItem

from termserver.db.schema import SCHEMA

metadata = MetaData(
    schema=SCHEMA,
    naming_convention={
        "ix": "%(table_name)s_%(column_0_N_name)s",
        "uq": "%(table_name)s_%(column_0_N_name)s",
    },
)

# A partition is named after its table and the release (r) or model (m) that owns it.
PARTITION_NAME = r"^(.+)_([rm])(\d+)$"


def required(name: str, *arguments: Any, **options: Any) -> Column[Any]:
    return Column(name, *arguments, nullable=False, **options)


def terminology_key() -> Column[str]:
    """The first key column of rows that belong to a terminology, and so outlive its releases."""
    return Column("terminology", Text, ForeignKey("terminology.name", ondelete="cascade"), primary_key=True)


def release_table(name: str, *items: SchemaItem) -> Table:
    """A table with one partition per release. It has no foreign keys, whose locks would stall readers."""
    return Table(
        name, metadata, required("release_id", Integer), *items, postgresql_partition_by="range (release_id)"
    )


def model_table(name: str, *items: SchemaItem) -> Table:
    """A table with one partition per trained model. A filter on the release alone prunes it too."""
    keys = required("release_id", Integer), required("model_id", Integer)
    return Table(name, metadata, *keys, *items, postgresql_partition_by="range (release_id, model_id)")


def embedding_table(model: str, dimensions: int, **hnsw_options: int) -> Table:
    """Each distinct vector once, with the concepts and terms that have it: duplicates trap an HNSW scan."""
    return model_table(
        f"{model}_embedding",
        required("concept_ids", ARRAY(Integer)),
        Column("term_ids", ARRAY(Integer), comment="Parallel to concept_ids; null for vectors of concepts."),
        required(
            "is_shared",
            Boolean,
            comment="Whether several concepts have it. Tells the planner how few do.",
        ),
        required("embedding", HALFVEC(dimensions)),
        Index(
            None,
            "embedding",
            postgresql_using="hnsw",
            postgresql_ops={"embedding": "halfvec_cosine_ops"},
            postgresql_with=hnsw_options,
        ),
        # Two indexes, because GIN is slow to look up many ids that it finds, and few vectors are shared.
        Index(f"{model}_embedding_first_concept", text("(concept_ids[1])")),
        Index(
            f"{model}_embedding_shared",
            "concept_ids",
            postgresql_using="gin",
            postgresql_where=text("is_shared"),
        ),
    )


def is_declared(name: str | None, kind: str, parents: object) -> bool:
    """Tells Alembic which of a database's objects these definitions speak for."""
    if kind == "schema":
        return name in {table.schema for table in metadata.tables.values()}
    return kind != "table" or not re.match(PARTITION_NAME, name or "")
