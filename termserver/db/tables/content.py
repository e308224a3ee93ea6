"""The content of releases.

Concepts are numbered depth first down the hierarchy, so a concept's descendants are a few runs of ids, and
any set of concepts is an `int4multirange`.
"""

from sqlalchemy import JSON, Boolean, Column, Date, Index, Integer, LargeBinary, Text, text
from sqlalchemy.dialects.postgresql import ARRAY, INT4MULTIRANGE, TSVECTOR
from sqlalchemy.schema import SchemaItem

from termserver.db.tables.base import release_table, required

Code = Text(collation="C")  # Codes compare byte by byte, which also makes their indexes quick to build.


def _provenance() -> list[SchemaItem]:
    return [required("active", Boolean), Column("effective_time", Date), Column("module", Code)]


def _attribute() -> list[SchemaItem]:
    return [
        required("source_id", Integer, index=True),
        required("group_number", Integer),
        required("active", Boolean),
        required("type_code", Code),
    ]


stored_concept = release_table(
    "stored_concept",
    required("id", Integer, index=True),
    required("code", Code, index=True),
    required("name", Text),
    Column("semantic_tag", Text),
    Column(
        "hierarchy", Text, comment="The name of its top level; the first by code where there are several."
    ),
    Column("primitive", Boolean),
    *_provenance(),
)

stored_node = release_table(
    "stored_node",
    required("id", Integer, index=True),
    required("parents", ARRAY(Integer)),
    required("children", ARRAY(Integer)),
    required("neighbours", ARRAY(Integer), comment="Over active relationships of any type, either way."),
    required("hub_distances", LargeBinary, comment="A byte for each hub: see graph/hubs.py."),
    required("ancestors", ARRAY(Integer), comment="Without itself."),
    required("subtree", INT4MULTIRANGE, comment="Itself and its descendants."),
    Index(None, "ancestors", postgresql_using="gin"),
)

stored_description = release_table(
    "stored_description",
    required("concept_id", Integer, index=True),
    Column("code", Code),
    required("term", Text),
    Column("language", Text),
    required("type", Text),
    Column("case_significance", Code),
    Column("preferred_in", ARRAY(Code)),
    Column("acceptable_in", ARRAY(Code)),
    *_provenance(),
)

# What phrases are matched against: the active names of active concepts, without semantic tags.
# Rows are numbered and stored shortest first, which is the order that `search` ranks them in.
stored_term = release_table(
    "stored_term",
    required("id", Integer, index=True),
    required("concept_id", Integer, index=True),
    required("term", Text),
    required("normalised", Text(collation="C")),
    required("type", Text),
    Column("language", Text),
    required("words", TSVECTOR),
    Index(None, "normalised", postgresql_using="hash"),  # A btree cannot hold the longest terms.
    Index(None, "words", postgresql_using="gin"),
)

stored_relationship = release_table(
    "stored_relationship",
    required("destination_id", Integer, index=True),
    *_attribute(),
    # Rows are stored by source, so ECL's refinements would otherwise read a page for each incoming one.
    Index(
        "stored_relationship_incoming",
        "destination_id",
        postgresql_include=["release_id", "source_id", "group_number", "type_code"],
        postgresql_where=text("active"),
    ),
)

stored_concrete_value = release_table("stored_concrete_value", *_attribute(), required("value", JSON))

stored_member = release_table(
    "stored_member",
    Column("concept_id", Integer, index=True, comment="Null where the component is not a concept."),
    Column("code", Code),
    required("refset_code", Code, index=True),
    required("component_code", Code),
    required("kind", Text),
    Column("target", Code),
    Column("fields", JSON),
    *_provenance(),
    Index("stored_member_target", text("left(target, 100)"), postgresql_where=text("target is not null")),
)

# The loader's own tables, as Parquet, for loading later files onto this release.
stored_source = release_table(
    "stored_source", required("name", Text), required("part", Integer), required("parquet", LargeBinary)
)
