"""The vectors that models store."""

from pgvector.sqlalchemy import HALFVEC
from sqlalchemy import ForeignKey, ForeignKeyConstraint, Index, Integer, Table, Text
from sqlalchemy.dialects.postgresql import ARRAY

from termserver.db.tables.base import embedding_table, metadata, model_table, required

node2vec_embedding = embedding_table("node2vec", 128)
snomed2vec_embedding = embedding_table("snomed2vec", 300)
# Half of pgvector's usual links, chosen from twice as many: a search reads a quarter fewer pages.
termvec_embedding = embedding_table("termvec", 256, m=8, ef_construction=128)

scope_embedding = Table(
    "scope_embedding",
    metadata,
    required("release_id", Integer),
    required("scope", Text),
    required("model_id", Integer, ForeignKey("stored_model.id", ondelete="cascade")),
    required("concept_ids", ARRAY(Integer)),
    required("term_ids", ARRAY(Integer)),
    required("embedding", HALFVEC()),
    ForeignKeyConstraint(
        ["release_id", "scope"], ["scope_extent.release_id", "scope_extent.name"], ondelete="cascade"
    ),
    Index(None, "release_id", "scope", "model_id"),
    comment="Copies of small scopes' vectors, which are read far quicker side by side.",
)

word_vector = model_table(
    "word_vector",
    required("word", Text(collation="C")),
    required("embedding", HALFVEC()),
    Index(None, "word", postgresql_using="hash"),
)
