"""The words that count as spelt right: what a typo is repaired to, and where a rare word leads."""

from collections.abc import Iterator
from contextlib import contextmanager

import polars as pl

from termserver.db import bulk
from termserver.db.address import Connection
from termserver.db.partitions import Owner
from termserver.db.tables.termvec import termvec_word
from termserver.models.job import Job
from termserver.models.termvec.texts import Source
from termserver.models.termvec.vocabulary import MAX_WORD_CHARACTERS

RARE_WORD_CONCEPTS = 100  # As in _termvec_namesakes.sql.


@contextmanager
def storing_held_out_last(job: Job, texts: pl.DataFrame) -> Iterator[None]:
    """Store the words. Those that only held-out texts have stay unknown until the block has ended."""
    words = _words(texts)
    with job.writer.building(termvec_word, Owner(job.release.id, job.model_id)) as (connection, table):
        _insert(connection, table, words.filter(~pl.col("is_held_out")))
    yield
    with job.connection.transaction():
        _insert(job.connection, table, words.filter("is_held_out"))
    job.connection.execute(f"vacuum (truncate false) {table}")  # Lets repairs be read from the index alone.


def _words(texts: pl.DataFrame) -> pl.DataFrame:
    concepts = pl.col("group").filter(pl.col("source") <= Source.EXAMPLE).unique().sort()
    return (
        texts.filter(pl.col("source") != Source.JARGON)
        .select("group", "source", "is_held_out", word="words")
        .explode("word")
        .filter(pl.col("word").str.len_chars() <= MAX_WORD_CHARACTERS)
        .group_by("word")
        .agg(pl.col("is_held_out").all(), concepts=concepts.len(), concept_ids=concepts)
        .with_columns(pl.when(pl.col("concepts") <= RARE_WORD_CONCEPTS).then("concept_ids"))
        .sort("word")
    )


def _insert(connection: Connection, partition: str, words: pl.DataFrame) -> None:
    connection.execute(
        "create temporary table new_word (word text, concepts int, concept_ids int[]) on commit drop"
    )
    bulk.copy_in(connection, "new_word", words.drop("is_held_out"))
    connection.execute(f"""
        insert into {partition} (word, concepts, concept_ids, skeleton)
        select *, _termvec_skeleton(word) from new_word
    """)
