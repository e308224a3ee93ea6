"""The vectors that models store."""

from pgvector.sqlalchemy import HALFVEC
from sqlalchemy import Index, Text

from termserver.db.tables.base import embedding_table, model_table, required

node2vec_embedding = embedding_table("node2vec", 128)
snomed2vec_embedding = embedding_table("snomed2vec", 300)
# Half of pgvector's usual links, chosen from twice as many: a search reads a quarter fewer pages.
termvec_embedding = embedding_table("termvec", 256, m=8, ef_construction=128)

word_vector = model_table(
    "word_vector",
    required("word", Text(collation="C")),
    required("embedding", HALFVEC()),
    Index(None, "word", postgresql_using="hash"),
)
