"""What termvec keeps beside its vectors."""

from pgvector.sqlalchemy import HALFVEC
from sqlalchemy import REAL, Boolean, Column, Index, Integer, Table, Text, text
from sqlalchemy.dialects.postgresql import ARRAY, BIT, JSONB

from termserver.db.tables.base import metadata, model_table, required, terminology_key

Word = Text(collation="C")
# Repairing a word sifts hundreds of others, which an index that holds these can do without the table.
READ_BY_REPAIRS = ["release_id", "model_id", "concepts"]

termvec_cue = model_table(
    "termvec_cue",
    required("first_word", Word, index=True),
    required("wording", Word),
    required("cue", JSONB, comment="{word, kind, value, reach}: see _termvec_read."),
)

termvec_abbreviation = model_table(
    "termvec_abbreviation",
    required("first_word", Word, index=True),
    required("wording", Word),
    required("abbreviation", Text),
    required("meanings", ARRAY(Text)),
    Column("capitals", Text, comment="Where given, it is an abbreviation only when typed like this."),
    required("is_sure", Boolean, comment="False for a short acronym that was learned from the terms."),
    required("literal_in", ARRAY(Text), comment="Pairs of words in which it stands for itself: 'l dopa'."),
)

# The words that are spelt right, and to which others are repaired.
termvec_word = model_table(
    "termvec_word",
    required("word", Word, index=True),
    required("concepts", Integer, comment="How many have it in a name."),
    Column("concept_ids", ARRAY(Integer), comment="Which ones, where they are few."),
    required("skeleton", Word),
    Index("termvec_word_forwards", text("length(word)"), "word", postgresql_include=READ_BY_REPAIRS),
    Index(
        "termvec_word_backwards",
        text("length(word)"),
        text("reverse(word)"),
        postgresql_include=["word", *READ_BY_REPAIRS],
    ),
    Index("termvec_word_skeleton", "skeleton", postgresql_include=["word", *READ_BY_REPAIRS]),
)

# What the vector of a word that is not in word_vector is summed from.
termvec_ngram = model_table(
    "termvec_ngram",
    required("ngram", Word, index=True),
    required("embedding", HALFVEC(256)),
)

# Each term, and each of the user's examples, as it was read.
termvec_term = model_table(
    "termvec_term",
    required("id", Integer, comment="That of stored_term; negative for an example."),
    required("name_id", Integer, comment="The term to show: itself or, for an example, its concept's name."),
    Column("example", Word, comment="An example's normalised phrase."),
    required("sketches", ARRAY(BIT(256)), comment="The signs of each word's vector."),
    required("shares", ARRAY(REAL), comment="Of the term's meaning, for each word."),
    required("negated", ARRAY(Boolean)),
    required("marks", JSONB),
    required("is_preferred", Boolean),
    required("is_loose", Boolean, comment="A related, broad or narrow synonym."),
    Index(None, "id", postgresql_using="hash"),
    Index(None, "example", postgresql_using="hash", postgresql_where=text("example is not null")),
)

termvec_concept = model_table(
    "termvec_concept",
    required("id", Integer),
    required("terms", Integer),
    required("children", Integer),
    required("embedding", HALFVEC(256), comment="The mean of its terms, drawn towards its parents."),
    Index(None, "id", postgresql_using="hash"),
)

training_example = Table(
    "training_example",
    metadata,
    terminology_key(),
    Column("number", Integer, primary_key=True),
    required("phrase", Text),
    required("concept_code", Text),
)

site_abbreviation = Table(
    "site_abbreviation",
    metadata,
    terminology_key(),
    Column("wording", Word, primary_key=True, comment="The abbreviation's tokens."),
    required("abbreviation", Text),
    required("meanings", ARRAY(Text)),
    Column("capitals", Text),
    required("first_word", Word, index=True),
)
