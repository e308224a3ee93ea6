"""Create the tables."""

import sqlalchemy as sa
from alembic import op
from pgvector.sqlalchemy import HALFVEC
from sqlalchemy.dialects import postgresql

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.execute("create schema if not exists termserver_mapsets")
    op.create_table(
        "node2vec_embedding",
        sa.Column("release_id", sa.Integer(), nullable=False),
        sa.Column("model_id", sa.Integer(), nullable=False),
        sa.Column("concept_ids", postgresql.ARRAY(sa.Integer()), nullable=False),
        sa.Column(
            "term_ids",
            postgresql.ARRAY(sa.Integer()),
            nullable=True,
            comment="Parallel to concept_ids; null for vectors of concepts.",
        ),
        sa.Column(
            "is_shared",
            sa.Boolean(),
            nullable=False,
            comment="Whether several concepts have it. Tells the planner how few do.",
        ),
        sa.Column("embedding", HALFVEC(128), nullable=False),
        schema="termserver",
        postgresql_partition_by="range (release_id, model_id)",
    )
    op.create_index(
        "node2vec_embedding_embedding",
        "node2vec_embedding",
        ["embedding"],
        schema="termserver",
        postgresql_using="hnsw",
        postgresql_ops={"embedding": "halfvec_cosine_ops"},
    )
    op.create_index(
        "node2vec_embedding_first_concept",
        "node2vec_embedding",
        [sa.literal_column("(concept_ids[1])")],
        schema="termserver",
    )
    op.create_index(
        "node2vec_embedding_shared",
        "node2vec_embedding",
        ["concept_ids"],
        schema="termserver",
        postgresql_using="gin",
        postgresql_where=sa.text("is_shared"),
    )
    op.create_table(
        "snomed2vec_embedding",
        sa.Column("release_id", sa.Integer(), nullable=False),
        sa.Column("model_id", sa.Integer(), nullable=False),
        sa.Column("concept_ids", postgresql.ARRAY(sa.Integer()), nullable=False),
        sa.Column(
            "term_ids",
            postgresql.ARRAY(sa.Integer()),
            nullable=True,
            comment="Parallel to concept_ids; null for vectors of concepts.",
        ),
        sa.Column(
            "is_shared",
            sa.Boolean(),
            nullable=False,
            comment="Whether several concepts have it. Tells the planner how few do.",
        ),
        sa.Column("embedding", HALFVEC(300), nullable=False),
        schema="termserver",
        postgresql_partition_by="range (release_id, model_id)",
    )
    op.create_index(
        "snomed2vec_embedding_embedding",
        "snomed2vec_embedding",
        ["embedding"],
        schema="termserver",
        postgresql_using="hnsw",
        postgresql_ops={"embedding": "halfvec_cosine_ops"},
    )
    op.create_index(
        "snomed2vec_embedding_first_concept",
        "snomed2vec_embedding",
        [sa.literal_column("(concept_ids[1])")],
        schema="termserver",
    )
    op.create_index(
        "snomed2vec_embedding_shared",
        "snomed2vec_embedding",
        ["concept_ids"],
        schema="termserver",
        postgresql_using="gin",
        postgresql_where=sa.text("is_shared"),
    )
    op.create_table(
        "stored_concept",
        sa.Column("release_id", sa.Integer(), nullable=False),
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("code", sa.Text(collation="C"), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("semantic_tag", sa.Text(), nullable=True),
        sa.Column(
            "hierarchy",
            sa.Text(),
            nullable=True,
            comment="The name of its top level; the first by code where there are several.",
        ),
        sa.Column("primitive", sa.Boolean(), nullable=True),
        sa.Column("active", sa.Boolean(), nullable=False),
        sa.Column("effective_time", sa.Date(), nullable=True),
        sa.Column("module", sa.Text(collation="C"), nullable=True),
        schema="termserver",
        postgresql_partition_by="range (release_id)",
    )
    op.create_index("stored_concept_code", "stored_concept", ["code"], schema="termserver")
    op.create_index("stored_concept_id", "stored_concept", ["id"], schema="termserver")
    op.create_table(
        "stored_concrete_value",
        sa.Column("release_id", sa.Integer(), nullable=False),
        sa.Column("source_id", sa.Integer(), nullable=False),
        sa.Column("group_number", sa.Integer(), nullable=False),
        sa.Column("active", sa.Boolean(), nullable=False),
        sa.Column("type_code", sa.Text(collation="C"), nullable=False),
        sa.Column("value", sa.JSON(), nullable=False),
        schema="termserver",
        postgresql_partition_by="range (release_id)",
    )
    op.create_index(
        "stored_concrete_value_source_id", "stored_concrete_value", ["source_id"], schema="termserver"
    )
    op.create_table(
        "stored_description",
        sa.Column("release_id", sa.Integer(), nullable=False),
        sa.Column("concept_id", sa.Integer(), nullable=False),
        sa.Column("code", sa.Text(collation="C"), nullable=True),
        sa.Column("term", sa.Text(), nullable=False),
        sa.Column("language", sa.Text(), nullable=True),
        sa.Column("type", sa.Text(), nullable=False),
        sa.Column("case_significance", sa.Text(collation="C"), nullable=True),
        sa.Column("preferred_in", postgresql.ARRAY(sa.Text(collation="C")), nullable=True),
        sa.Column("acceptable_in", postgresql.ARRAY(sa.Text(collation="C")), nullable=True),
        sa.Column("active", sa.Boolean(), nullable=False),
        sa.Column("effective_time", sa.Date(), nullable=True),
        sa.Column("module", sa.Text(collation="C"), nullable=True),
        schema="termserver",
        postgresql_partition_by="range (release_id)",
    )
    op.create_index(
        "stored_description_concept_id", "stored_description", ["concept_id"], schema="termserver"
    )
    op.create_table(
        "stored_member",
        sa.Column("release_id", sa.Integer(), nullable=False),
        sa.Column(
            "concept_id", sa.Integer(), nullable=True, comment="Null where the component is not a concept."
        ),
        sa.Column("code", sa.Text(collation="C"), nullable=True),
        sa.Column("refset_code", sa.Text(collation="C"), nullable=False),
        sa.Column("component_code", sa.Text(collation="C"), nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("target", sa.Text(collation="C"), nullable=True),
        sa.Column("fields", sa.JSON(), nullable=True),
        sa.Column("active", sa.Boolean(), nullable=False),
        sa.Column("effective_time", sa.Date(), nullable=True),
        sa.Column("module", sa.Text(collation="C"), nullable=True),
        schema="termserver",
        postgresql_partition_by="range (release_id)",
    )
    op.create_index("stored_member_concept_id", "stored_member", ["concept_id"], schema="termserver")
    op.create_index("stored_member_refset_code", "stored_member", ["refset_code"], schema="termserver")
    op.create_index(
        "stored_member_target",
        "stored_member",
        [sa.literal_column("left(target, 100)")],
        schema="termserver",
        postgresql_where=sa.text("target is not null"),
    )
    op.create_table(
        "stored_node",
        sa.Column("release_id", sa.Integer(), nullable=False),
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("parents", postgresql.ARRAY(sa.Integer()), nullable=False),
        sa.Column("children", postgresql.ARRAY(sa.Integer()), nullable=False),
        sa.Column(
            "neighbours",
            postgresql.ARRAY(sa.Integer()),
            nullable=False,
            comment="Over active relationships of any type, either way.",
        ),
        sa.Column(
            "hub_distances",
            sa.LargeBinary(),
            nullable=False,
            comment="A byte for each hub: see graph/hubs.py.",
        ),
        sa.Column("ancestors", postgresql.ARRAY(sa.Integer()), nullable=False, comment="Without itself."),
        sa.Column(
            "subtree", postgresql.INT4MULTIRANGE(), nullable=False, comment="Itself and its descendants."
        ),
        schema="termserver",
        postgresql_partition_by="range (release_id)",
    )
    op.create_index(
        "stored_node_ancestors", "stored_node", ["ancestors"], schema="termserver", postgresql_using="gin"
    )
    op.create_index("stored_node_id", "stored_node", ["id"], schema="termserver")
    op.create_table(
        "stored_relationship",
        sa.Column("release_id", sa.Integer(), nullable=False),
        sa.Column("destination_id", sa.Integer(), nullable=False),
        sa.Column("source_id", sa.Integer(), nullable=False),
        sa.Column("group_number", sa.Integer(), nullable=False),
        sa.Column("active", sa.Boolean(), nullable=False),
        sa.Column("type_code", sa.Text(collation="C"), nullable=False),
        schema="termserver",
        postgresql_partition_by="range (release_id)",
    )
    op.create_index(
        "stored_relationship_destination_id", "stored_relationship", ["destination_id"], schema="termserver"
    )
    op.create_index(
        "stored_relationship_incoming",
        "stored_relationship",
        ["destination_id"],
        schema="termserver",
        postgresql_include=["release_id", "source_id", "group_number", "type_code"],
        postgresql_where=sa.text("active"),
    )
    op.create_index(
        "stored_relationship_source_id", "stored_relationship", ["source_id"], schema="termserver"
    )
    op.create_table(
        "stored_source",
        sa.Column("release_id", sa.Integer(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("part", sa.Integer(), nullable=False),
        sa.Column("parquet", sa.LargeBinary(), nullable=False),
        schema="termserver",
        postgresql_partition_by="range (release_id)",
    )
    op.create_table(
        "stored_term",
        sa.Column("release_id", sa.Integer(), nullable=False),
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("concept_id", sa.Integer(), nullable=False),
        sa.Column("term", sa.Text(), nullable=False),
        sa.Column("normalised", sa.Text(collation="C"), nullable=False),
        sa.Column("type", sa.Text(), nullable=False),
        sa.Column("language", sa.Text(), nullable=True),
        sa.Column("words", postgresql.TSVECTOR(), nullable=False),
        schema="termserver",
        postgresql_partition_by="range (release_id)",
    )
    op.create_index("stored_term_concept_id", "stored_term", ["concept_id"], schema="termserver")
    op.create_index("stored_term_id", "stored_term", ["id"], schema="termserver")
    op.create_index(
        "stored_term_normalised", "stored_term", ["normalised"], schema="termserver", postgresql_using="hash"
    )
    op.create_index(
        "stored_term_words", "stored_term", ["words"], schema="termserver", postgresql_using="gin"
    )
    op.create_table(
        "terminology",
        sa.Column("name", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("name"),
        schema="termserver",
    )
    op.create_table(
        "termvec_abbreviation",
        sa.Column("release_id", sa.Integer(), nullable=False),
        sa.Column("model_id", sa.Integer(), nullable=False),
        sa.Column("first_word", sa.Text(collation="C"), nullable=False),
        sa.Column("wording", sa.Text(collation="C"), nullable=False),
        sa.Column("abbreviation", sa.Text(), nullable=False),
        sa.Column("meanings", postgresql.ARRAY(sa.Text()), nullable=False),
        sa.Column(
            "capitals",
            sa.Text(),
            nullable=True,
            comment="Where given, it is an abbreviation only when typed like this.",
        ),
        sa.Column(
            "is_sure",
            sa.Boolean(),
            nullable=False,
            comment="False for a short acronym that was learned from the terms.",
        ),
        sa.Column(
            "literal_in",
            postgresql.ARRAY(sa.Text()),
            nullable=False,
            comment="Pairs of words in which it stands for itself: 'l dopa'.",
        ),
        schema="termserver",
        postgresql_partition_by="range (release_id, model_id)",
    )
    op.create_index(
        "termvec_abbreviation_first_word", "termvec_abbreviation", ["first_word"], schema="termserver"
    )
    op.create_table(
        "termvec_concept",
        sa.Column("release_id", sa.Integer(), nullable=False),
        sa.Column("model_id", sa.Integer(), nullable=False),
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("terms", sa.Integer(), nullable=False),
        sa.Column("children", sa.Integer(), nullable=False),
        sa.Column(
            "embedding",
            HALFVEC(256),
            nullable=False,
            comment="The mean of its terms, drawn towards its parents.",
        ),
        schema="termserver",
        postgresql_partition_by="range (release_id, model_id)",
    )
    op.create_index(
        "termvec_concept_id", "termvec_concept", ["id"], schema="termserver", postgresql_using="hash"
    )
    op.create_table(
        "termvec_cue",
        sa.Column("release_id", sa.Integer(), nullable=False),
        sa.Column("model_id", sa.Integer(), nullable=False),
        sa.Column("first_word", sa.Text(collation="C"), nullable=False),
        sa.Column("wording", sa.Text(collation="C"), nullable=False),
        sa.Column(
            "cue",
            postgresql.JSONB(),
            nullable=False,
            comment="{word, kind, value, reach}: see _termvec_read.",
        ),
        schema="termserver",
        postgresql_partition_by="range (release_id, model_id)",
    )
    op.create_index("termvec_cue_first_word", "termvec_cue", ["first_word"], schema="termserver")
    op.create_table(
        "termvec_embedding",
        sa.Column("release_id", sa.Integer(), nullable=False),
        sa.Column("model_id", sa.Integer(), nullable=False),
        sa.Column("concept_ids", postgresql.ARRAY(sa.Integer()), nullable=False),
        sa.Column(
            "term_ids",
            postgresql.ARRAY(sa.Integer()),
            nullable=True,
            comment="Parallel to concept_ids; null for vectors of concepts.",
        ),
        sa.Column(
            "is_shared",
            sa.Boolean(),
            nullable=False,
            comment="Whether several concepts have it. Tells the planner how few do.",
        ),
        sa.Column("embedding", HALFVEC(256), nullable=False),
        schema="termserver",
        postgresql_partition_by="range (release_id, model_id)",
    )
    op.create_index(
        "termvec_embedding_embedding",
        "termvec_embedding",
        ["embedding"],
        schema="termserver",
        postgresql_using="hnsw",
        postgresql_ops={"embedding": "halfvec_cosine_ops"},
        postgresql_with={"m": 8, "ef_construction": 128},
    )
    op.create_index(
        "termvec_embedding_first_concept",
        "termvec_embedding",
        [sa.literal_column("(concept_ids[1])")],
        schema="termserver",
    )
    op.create_index(
        "termvec_embedding_shared",
        "termvec_embedding",
        ["concept_ids"],
        schema="termserver",
        postgresql_using="gin",
        postgresql_where=sa.text("is_shared"),
    )
    op.create_table(
        "termvec_ngram",
        sa.Column("release_id", sa.Integer(), nullable=False),
        sa.Column("model_id", sa.Integer(), nullable=False),
        sa.Column("ngram", sa.Text(collation="C"), nullable=False),
        sa.Column("embedding", HALFVEC(256), nullable=False),
        schema="termserver",
        postgresql_partition_by="range (release_id, model_id)",
    )
    op.create_index("termvec_ngram_ngram", "termvec_ngram", ["ngram"], schema="termserver")
    op.create_table(
        "termvec_term",
        sa.Column("release_id", sa.Integer(), nullable=False),
        sa.Column("model_id", sa.Integer(), nullable=False),
        sa.Column(
            "id", sa.Integer(), nullable=False, comment="That of stored_term; negative for an example."
        ),
        sa.Column(
            "name_id",
            sa.Integer(),
            nullable=False,
            comment="The term to show: itself or, for an example, its concept's name.",
        ),
        sa.Column(
            "example", sa.Text(collation="C"), nullable=True, comment="An example's normalised phrase."
        ),
        sa.Column(
            "sketches",
            postgresql.ARRAY(postgresql.BIT(length=256)),
            nullable=False,
            comment="The signs of each word's vector.",
        ),
        sa.Column(
            "shares",
            postgresql.ARRAY(sa.REAL()),
            nullable=False,
            comment="Of the term's meaning, for each word.",
        ),
        sa.Column("negated", postgresql.ARRAY(sa.Boolean()), nullable=False),
        sa.Column("marks", postgresql.JSONB(), nullable=False),
        sa.Column("is_preferred", sa.Boolean(), nullable=False),
        sa.Column("is_loose", sa.Boolean(), nullable=False, comment="A related, broad or narrow synonym."),
        schema="termserver",
        postgresql_partition_by="range (release_id, model_id)",
    )
    op.create_index(
        "termvec_term_example",
        "termvec_term",
        ["example"],
        schema="termserver",
        postgresql_using="hash",
        postgresql_where=sa.text("example is not null"),
    )
    op.create_index("termvec_term_id", "termvec_term", ["id"], schema="termserver", postgresql_using="hash")
    op.create_table(
        "termvec_word",
        sa.Column("release_id", sa.Integer(), nullable=False),
        sa.Column("model_id", sa.Integer(), nullable=False),
        sa.Column("word", sa.Text(collation="C"), nullable=False),
        sa.Column("concepts", sa.Integer(), nullable=False, comment="How many have it in a name."),
        sa.Column(
            "concept_ids",
            postgresql.ARRAY(sa.Integer()),
            nullable=True,
            comment="Which ones, where they are few.",
        ),
        sa.Column("skeleton", sa.Text(collation="C"), nullable=False),
        schema="termserver",
        postgresql_partition_by="range (release_id, model_id)",
    )
    op.create_index(
        "termvec_word_backwards",
        "termvec_word",
        [sa.literal_column("length(word)"), sa.literal_column("reverse(word)")],
        schema="termserver",
        postgresql_include=["word", "release_id", "model_id", "concepts"],
    )
    op.create_index(
        "termvec_word_forwards",
        "termvec_word",
        [sa.literal_column("length(word)"), "word"],
        schema="termserver",
        postgresql_include=["release_id", "model_id", "concepts"],
    )
    op.create_index(
        "termvec_word_skeleton",
        "termvec_word",
        ["skeleton"],
        schema="termserver",
        postgresql_include=["word", "release_id", "model_id", "concepts"],
    )
    op.create_index("termvec_word_word", "termvec_word", ["word"], schema="termserver")
    op.create_table(
        "text2node_input",
        sa.Column("release_id", sa.Integer(), nullable=False),
        sa.Column("model_id", sa.Integer(), nullable=False),
        sa.Column(
            "key",
            sa.Text(collation="C"),
            nullable=False,
            comment="A word, a space and a subword, or a space: any other word.",
        ),
        sa.Column("numbers", sa.LargeBinary(), nullable=False, comment="16-bit floats."),
        schema="termserver",
        postgresql_partition_by="range (release_id, model_id)",
    )
    op.create_index(
        "text2node_input_key", "text2node_input", ["key"], schema="termserver", postgresql_using="hash"
    )
    op.create_table(
        "text2node_weight",
        sa.Column("release_id", sa.Integer(), nullable=False),
        sa.Column("model_id", sa.Integer(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("numbers", sa.LargeBinary(), nullable=False, comment="32-bit floats, in row-major order."),
        schema="termserver",
        postgresql_partition_by="range (release_id, model_id)",
    )
    op.create_table(
        "word_vector",
        sa.Column("release_id", sa.Integer(), nullable=False),
        sa.Column("model_id", sa.Integer(), nullable=False),
        sa.Column("word", sa.Text(collation="C"), nullable=False),
        sa.Column("embedding", HALFVEC(), nullable=False),
        schema="termserver",
        postgresql_partition_by="range (release_id, model_id)",
    )
    op.create_index("word_vector_word", "word_vector", ["word"], schema="termserver", postgresql_using="hash")
    op.create_table(
        "mapset",
        sa.Column("id", sa.Integer(), sa.Identity(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("terminology", sa.Text(), nullable=False),
        sa.Column(
            "release",
            sa.Text(),
            nullable=False,
            comment="NAME@VERSION: what every entry was last checked against.",
        ),
        sa.Column("model", sa.Text(), nullable=True),
        sa.Column("source_uri", sa.Text(), nullable=True),
        sa.Column("target_uri", sa.Text(), nullable=True),
        sa.Column("target_version", sa.Text(), nullable=True),
        sa.PrimaryKeyConstraint("id"),
        sa.UniqueConstraint("name", name="mapset_name"),
        schema="termserver_mapsets",
    )
    op.create_table(
        "scope_definition",
        sa.Column("terminology", sa.Text(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("codes", postgresql.ARRAY(sa.Text()), nullable=True),
        sa.Column("with_descendants", sa.Boolean(), nullable=False),
        sa.Column("ecl", sa.Text(), nullable=True),
        sa.ForeignKeyConstraint(["terminology"], ["termserver.terminology.name"], ondelete="cascade"),
        sa.PrimaryKeyConstraint("terminology", "name"),
        schema="termserver",
    )
    op.create_table(
        "site_abbreviation",
        sa.Column("terminology", sa.Text(), nullable=False),
        sa.Column("wording", sa.Text(collation="C"), nullable=False, comment="The abbreviation's tokens."),
        sa.Column("abbreviation", sa.Text(), nullable=False),
        sa.Column("meanings", postgresql.ARRAY(sa.Text()), nullable=False),
        sa.Column("capitals", sa.Text(), nullable=True),
        sa.Column("first_word", sa.Text(collation="C"), nullable=False),
        sa.ForeignKeyConstraint(["terminology"], ["termserver.terminology.name"], ondelete="cascade"),
        sa.PrimaryKeyConstraint("terminology", "wording"),
        schema="termserver",
    )
    op.create_index("site_abbreviation_first_word", "site_abbreviation", ["first_word"], schema="termserver")
    op.create_table(
        "stored_release",
        sa.Column("id", sa.Integer(), sa.Identity(), nullable=False),
        sa.Column("terminology", sa.Text(), nullable=False),
        sa.Column("version", sa.Text(), nullable=False),
        sa.Column(
            "is_listed",
            sa.Boolean(),
            server_default=sa.text("false"),
            nullable=False,
            comment="False while it is being built.",
        ),
        sa.Column("is_current", sa.Boolean(), server_default=sa.text("false"), nullable=False),
        sa.Column("format", sa.Text(), nullable=False),
        sa.Column(
            "fingerprint",
            sa.Text(),
            nullable=False,
            comment="A hash of the files and the options that they were read with.",
        ),
        sa.Column("released", sa.Date(), nullable=True),
        sa.Column("edition", sa.Text(), nullable=True),
        sa.Column("uri", sa.Text(), nullable=True),
        sa.Column(
            "is_a",
            sa.Text(),
            nullable=False,
            comment="The type code of the relationships that form the hierarchy.",
        ),
        sa.Column(
            "dialects",
            postgresql.JSONB(),
            nullable=False,
            comment="[{tag, refset_code}], in order of preference.",
        ),
        sa.Column("languages", postgresql.ARRAY(sa.Text()), nullable=False),
        sa.Column("active_count", sa.Integer(), nullable=False),
        sa.Column("active_ids", postgresql.INT4MULTIRANGE(), nullable=False),
        sa.Column("leaf_ids", postgresql.INT4MULTIRANGE(), nullable=False),
        sa.Column(
            "ids_with_definition",
            postgresql.INT4MULTIRANGE(),
            nullable=False,
            comment="With a text definition, which stored_term lacks.",
        ),
        sa.Column(
            "semantic_tags",
            postgresql.ARRAY(sa.Text()),
            nullable=False,
            comment="In every language; stored_term lacks them too.",
        ),
        sa.Column("loaded_at", sa.DateTime(timezone=True), server_default=sa.text("now()"), nullable=False),
        sa.ForeignKeyConstraint(["terminology"], ["termserver.terminology.name"], ondelete="cascade"),
        sa.PrimaryKeyConstraint("id"),
        sa.UniqueConstraint("terminology", "version", name="stored_release_terminology_version"),
        schema="termserver",
    )
    op.create_index(
        "one_current_release",
        "stored_release",
        ["terminology"],
        unique=True,
        schema="termserver",
        postgresql_where=sa.text("is_current"),
    )
    op.create_table(
        "training_example",
        sa.Column("terminology", sa.Text(), nullable=False),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("phrase", sa.Text(), nullable=False),
        sa.Column("concept_code", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(["terminology"], ["termserver.terminology.name"], ondelete="cascade"),
        sa.PrimaryKeyConstraint("terminology", "number"),
        schema="termserver",
    )
    op.create_table(
        "training_settings",
        sa.Column("terminology", sa.Text(), nullable=False),
        sa.Column("model", sa.Text(), nullable=False),
        sa.Column("settings", postgresql.JSONB(), nullable=False),
        sa.ForeignKeyConstraint(["terminology"], ["termserver.terminology.name"], ondelete="cascade"),
        sa.PrimaryKeyConstraint("terminology", "model"),
        schema="termserver",
    )
    op.create_table(
        "decision",
        sa.Column("id", sa.BigInteger(), sa.Identity(), nullable=False),
        sa.Column("mapset_id", sa.Integer(), nullable=False),
        sa.Column("source_code", sa.Text(), nullable=False),
        sa.Column("source_text", sa.Text(), nullable=False),
        sa.Column("scope", sa.Text(), nullable=False),
        sa.Column("verdict", sa.Text(), nullable=False),
        sa.Column("targets", postgresql.ARRAY(sa.Text()), nullable=False),
        sa.Column("target_names", postgresql.ARRAY(sa.Text()), nullable=False),
        sa.Column("comment", sa.Text(), nullable=True),
        sa.Column("reviewer", sa.Text(), nullable=False),
        sa.Column("release", sa.Text(), nullable=False),
        sa.Column(
            "workbook",
            sa.Text(),
            nullable=True,
            comment="Identifies the exported workbook that it came back in.",
        ),
        sa.Column("decided_at", sa.DateTime(timezone=True), server_default=sa.text("now()"), nullable=False),
        sa.Column("recorded_by", sa.Text(), server_default=sa.text("SESSION_USER"), nullable=False),
        sa.CheckConstraint(
            "(verdict in ('no_map', 'unsure')) = (targets = '{}')", name="verdict_fits_targets"
        ),
        sa.CheckConstraint(
            "verdict in ('equivalent', 'broader', 'narrower', 'inexact', 'no_map', 'unsure')",
            name="known_verdict",
        ),
        sa.ForeignKeyConstraint(
            ["mapset_id"],
            ["termserver_mapsets.mapset.id"],
        ),
        sa.PrimaryKeyConstraint("id"),
        schema="termserver_mapsets",
        comment="Append-only: a later row takes the place of an earlier one.",
    )
    op.create_index("decision_mapset_id", "decision", ["mapset_id"], schema="termserver_mapsets")
    op.create_table(
        "scope_extent",
        sa.Column("release_id", sa.Integer(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("terminology", sa.Text(), nullable=False),
        sa.Column("concept_ids", postgresql.INT4MULTIRANGE(), nullable=False),
        sa.Column(
            "size",
            sa.Integer(),
            nullable=False,
            comment="Rules out most scopes in a search for the one with certain concepts.",
        ),
        sa.ForeignKeyConstraint(["release_id"], ["termserver.stored_release.id"], ondelete="cascade"),
        sa.ForeignKeyConstraint(
            ["terminology", "name"],
            ["termserver.scope_definition.terminology", "termserver.scope_definition.name"],
            ondelete="cascade",
        ),
        sa.PrimaryKeyConstraint("release_id", "name"),
        schema="termserver",
    )
    op.create_table(
        "stored_model",
        sa.Column("id", sa.Integer(), sa.Identity(), nullable=False),
        sa.Column("release_id", sa.Integer(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column(
            "is_live",
            sa.Boolean(),
            server_default=sa.text("false"),
            nullable=False,
            comment="False while it is being trained.",
        ),
        sa.Column(
            "built_on",
            sa.Integer(),
            nullable=True,
            comment="The model whose vectors it was trained on, and which takes it along when replaced.",
        ),
        sa.Column("settings", postgresql.JSONB(), nullable=False),
        sa.Column(
            "parameters", postgresql.JSONB(), nullable=True, comment="What it learned, apart from vectors."
        ),
        sa.Column("trained_at", sa.DateTime(timezone=True), server_default=sa.text("now()"), nullable=False),
        sa.ForeignKeyConstraint(["built_on"], ["termserver.stored_model.id"], ondelete="cascade"),
        sa.ForeignKeyConstraint(["release_id"], ["termserver.stored_release.id"], ondelete="cascade"),
        sa.PrimaryKeyConstraint("id"),
        schema="termserver",
    )
    op.create_index(
        "one_live_model",
        "stored_model",
        ["release_id", "name"],
        unique=True,
        schema="termserver",
        postgresql_where=sa.text("is_live"),
    )
    op.create_table(
        "scope_embedding",
        sa.Column("release_id", sa.Integer(), nullable=False),
        sa.Column("scope", sa.Text(), nullable=False),
        sa.Column("model_id", sa.Integer(), nullable=False),
        sa.Column("concept_ids", postgresql.ARRAY(sa.Integer()), nullable=False),
        sa.Column("term_ids", postgresql.ARRAY(sa.Integer()), nullable=False),
        sa.Column("embedding", HALFVEC(), nullable=False),
        sa.ForeignKeyConstraint(["model_id"], ["termserver.stored_model.id"], ondelete="cascade"),
        sa.ForeignKeyConstraint(
            ["release_id", "scope"],
            ["termserver.scope_extent.release_id", "termserver.scope_extent.name"],
            ondelete="cascade",
        ),
        schema="termserver",
        comment="Copies of small scopes' vectors, which are read far quicker side by side.",
    )
    op.create_index(
        "scope_embedding_release_id_scope_model_id",
        "scope_embedding",
        ["release_id", "scope", "model_id"],
        schema="termserver",
    )
    op.create_table(
        "entry",
        sa.Column("mapset_id", sa.Integer(), nullable=False),
        sa.Column("key", sa.Text(), nullable=False, comment="A hash of the code, the text and the scope."),
        sa.Column("source_code", sa.Text(), nullable=False),
        sa.Column("source_text", sa.Text(), nullable=False),
        sa.Column("scope", sa.Text(), nullable=False),
        sa.Column("scope_parts", postgresql.JSONB(), nullable=False),
        sa.Column("frequency", sa.BigInteger(), nullable=False),
        sa.Column(
            "is_superseded",
            sa.Boolean(),
            nullable=False,
            comment="A later file has this code, but with another text or scope.",
        ),
        sa.Column("candidates", postgresql.ARRAY(sa.Text()), nullable=False),
        sa.Column("mapper_decision", sa.Text(), nullable=False),
        sa.Column("mapper_flags", postgresql.ARRAY(sa.Text()), nullable=False),
        sa.Column("confidence", sa.Double(), nullable=True),
        sa.Column(
            "auto_target",
            sa.Text(),
            nullable=True,
            comment="The first target that it was given without review.",
        ),
        sa.Column("status", sa.Text(), nullable=False),
        sa.Column("flags", postgresql.ARRAY(sa.Text()), nullable=False),
        sa.Column("decision_id", sa.BigInteger(), nullable=True),
        sa.Column("targets", postgresql.ARRAY(sa.Text()), nullable=False),
        sa.Column("target_names", postgresql.ARRAY(sa.Text()), nullable=False),
        sa.Column("previous", postgresql.ARRAY(sa.Text()), nullable=False),
        sa.Column("proposal", postgresql.ARRAY(sa.Text()), nullable=False),
        sa.ForeignKeyConstraint(
            ["decision_id"],
            ["termserver_mapsets.decision.id"],
        ),
        sa.ForeignKeyConstraint(["mapset_id"], ["termserver_mapsets.mapset.id"], ondelete="cascade"),
        sa.PrimaryKeyConstraint("mapset_id", "key"),
        schema="termserver_mapsets",
    )
