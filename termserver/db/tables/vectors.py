"""The vectors that models store."""

from pgvector.sqlalchemy import HALFVEC
from sqlalchemy import Index, Text

from termserver.db.tables.base import embedding_table, model_table, required

node2vec_embedding = embedding_table("node2vec", 128)
snomed2vec_embedding = embedding_table("snomed2vec", 300)
termvec_embedding = embedding_table("termvec", 256)

word_vector = model_table(
    "word_vector",
    required("word", Text(collation="C")),
    required("embedding", HALFVEC()),
    Index(None, "word", postgresql_using="hash"),
)
