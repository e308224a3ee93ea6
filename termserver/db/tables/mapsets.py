"""Map sets. They name terminologies, releases and concepts as text, so that no drop can reach them."""

from sqlalchemy import (
    BigInteger,
    Boolean,
    CheckConstraint,
    Column,
    DateTime,
    Double,
    ForeignKey,
    Identity,
    Integer,
    Table,
    Text,
    func,
)
from sqlalchemy.dialects.postgresql import ARRAY, JSONB

from termserver.db.tables.base import metadata, required

SCHEMA = "termserver_mapsets"

mapset = Table(
    "mapset",
    metadata,
    Column("id", Integer, Identity(), primary_key=True),
    required("name", Text, unique=True),
    required("terminology", Text),
    required("release", Text, comment="NAME@VERSION: what every entry was last checked against."),
    Column("model", Text),
    Column("source_uri", Text),
    Column("target_uri", Text),
    Column("target_version", Text),
    schema=SCHEMA,
)

decision = Table(
    "decision",
    metadata,
    Column("id", BigInteger, Identity(), primary_key=True),
    required("mapset_id", Integer, ForeignKey(mapset.c.id), index=True),
    required("source_code", Text),
    required("source_text", Text),
    required("scope", Text),
    required("verdict", Text),
    required("targets", ARRAY(Text)),
    required("target_names", ARRAY(Text)),
    Column("comment", Text),
    required("reviewer", Text),
    required("release", Text),
    Column("workbook", Text, comment="Identifies the exported workbook that it came back in."),
    required("decided_at", DateTime(timezone=True), server_default=func.now()),
    required("recorded_by", Text, server_default=func.session_user()),
    CheckConstraint(
        "verdict in ('equivalent', 'broader', 'narrower', 'inexact', 'no_map', 'unsure')",
        name="known_verdict",
    ),
    CheckConstraint("(verdict in ('no_map', 'unsure')) = (targets = '{}')", name="verdict_fits_targets"),
    schema=SCHEMA,
    comment="Append-only: a later row takes the place of an earlier one.",
)

entry = Table(
    "entry",
    metadata,
    Column("mapset_id", Integer, ForeignKey(mapset.c.id, ondelete="cascade"), primary_key=True),
    Column("key", Text, primary_key=True, comment="A hash of the code, the text and the scope."),
    required("source_code", Text),
    required("source_text", Text),
    required("scope", Text),
    required("scope_parts", JSONB),
    required("frequency", BigInteger),
    required("is_superseded", Boolean, comment="A later file has this code, but with another text or scope."),
    # What the mapper last said.
    required("candidates", ARRAY(Text)),
    required("mapper_decision", Text),
    required("mapper_flags", ARRAY(Text)),
    Column("confidence", Double),
    Column("auto_target", Text, comment="The first target that it was given without review."),
    # What follows from that and the decisions, worked out again in each transaction that changes either.
    required("status", Text),
    required("flags", ARRAY(Text)),
    Column("decision_id", BigInteger, ForeignKey(decision.c.id)),
    required("targets", ARRAY(Text)),
    required("target_names", ARRAY(Text)),
    required("previous", ARRAY(Text)),
    required("proposal", ARRAY(Text)),
    schema=SCHEMA,
)
