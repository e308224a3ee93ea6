"""What is loaded and trained. Changing a row here is what publishes a release or a model."""

from sqlalchemy import (
    Boolean,
    Column,
    Date,
    DateTime,
    ForeignKey,
    ForeignKeyConstraint,
    Identity,
    Index,
    Integer,
    Table,
    Text,
    UniqueConstraint,
    false,
    func,
    text,
)
from sqlalchemy.dialects.postgresql import ARRAY, INT4MULTIRANGE, JSONB

from termserver.db.tables.base import metadata, required, terminology_key

terminology = Table("terminology", metadata, Column("name", Text, primary_key=True))

stored_release = Table(
    "stored_release",
    metadata,
    Column("id", Integer, Identity(), primary_key=True),
    required("terminology", Text, ForeignKey("terminology.name", ondelete="cascade")),
    required("version", Text),
    required("is_listed", Boolean, server_default=false(), comment="False while it is being built."),
    required("is_current", Boolean, server_default=false()),
    required("format", Text),
    required("fingerprint", Text, comment="A hash of the files and the options that they were read with."),
    Column("released", Date),
    Column("edition", Text),
    Column("uri", Text),
    required("is_a", Text, comment="The type code of the relationships that form the hierarchy."),
    required("dialects", JSONB, comment="[{tag, refset_code}], in order of preference."),
    required("languages", ARRAY(Text)),
    required("active_count", Integer),
    required("active_ids", INT4MULTIRANGE),
    required("leaf_ids", INT4MULTIRANGE),
    required(
        "ids_with_definition", INT4MULTIRANGE, comment="With a text definition, which stored_term lacks."
    ),
    required("semantic_tags", ARRAY(Text), comment="In every language; stored_term lacks them too."),
    required("loaded_at", DateTime(timezone=True), server_default=func.now()),
    UniqueConstraint("terminology", "version"),
    Index("one_current_release", "terminology", unique=True, postgresql_where=text("is_current")),
)

stored_model = Table(
    "stored_model",
    metadata,
    Column("id", Integer, Identity(), primary_key=True),
    required("release_id", Integer, ForeignKey("stored_release.id", ondelete="cascade")),
    required("name", Text),
    required("is_live", Boolean, server_default=false(), comment="False while it is being trained."),
    Column(
        "built_on",
        Integer,
        ForeignKey("stored_model.id", ondelete="cascade"),
        comment="The model whose vectors it was trained on, and which takes it along when replaced.",
    ),
    required("settings", JSONB),
    Column("parameters", JSONB, comment="What it learned, apart from vectors."),
    required("trained_at", DateTime(timezone=True), server_default=func.now()),
    Index("one_live_model", "release_id", "name", unique=True, postgresql_where=text("is_live")),
)

training_settings = Table(
    "training_settings",
    metadata,
    terminology_key(),
    Column("model", Text, primary_key=True),
    required("settings", JSONB),
)

scope_definition = Table(
    "scope_definition",
    metadata,
    terminology_key(),
    Column("name", Text, primary_key=True),
    Column("codes", ARRAY(Text)),
    required("with_descendants", Boolean),
    Column("ecl", Text),
)

scope_extent = Table(
    "scope_extent",
    metadata,
    Column("release_id", Integer, ForeignKey("stored_release.id", ondelete="cascade"), primary_key=True),
    Column("name", Text, primary_key=True),
    required("terminology", Text),
    required("concept_ids", INT4MULTIRANGE),
    required("size", Integer, comment="Rules out most scopes in a search for the one with certain concepts."),
    ForeignKeyConstraint(
        ["terminology", "name"], ["scope_definition.terminology", "scope_definition.name"], ondelete="cascade"
    ),
)
