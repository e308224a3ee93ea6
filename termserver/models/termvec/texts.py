"""Everything that the encoder learns from, read by the same SQL that reads phrases."""

import json
from concurrent.futures import ThreadPoolExecutor
from enum import IntEnum

import polars as pl
from psycopg import sql

from termserver.db import bulk
from termserver.models.job import Job
from termserver.models.termvec.lexicon import Cues

CONNECTIONS = 2
MAX_DEFINITION_CHARACTERS = 250


class Source(IntEnum):
    TERM = 0
    EXAMPLE = 1
    DEFINITION = 2
    EQUIVALENT = 3
    JARGON = 4


def gather(
    job: Job, examples: pl.DataFrame, equivalents: list[list[str]], jargon: list[list[str]]
) -> pl.DataFrame:
    """One row per text. Texts of a `group` mean the same: it is a concept or, past those, a set of words."""
    concept = pl.col("concept_id").alias("group")
    definitions = job.read(
        """
        select concept_id, term from stored_description
        where release_id = {release} and type = 'definition' and active
        order by concept_id, term collate "C"
        """,
        {"concept_id": pl.Int32, "term": pl.String},
    ).join(job.terms, on="concept_id", how="semi", maintain_order="left")
    first_sentence = pl.col("term").str.split(". ").list.first().str.head(MAX_DEFINITION_CHARACTERS)
    query = "select id, name from stored_concept where release_id = {release} and active"
    names = job.read(query, {"concept_id": pl.Int32, "name": pl.String})
    terms = job.terms.join(names, on="concept_id", maintain_order="left")
    is_preferred = pl.col("term").str.to_lowercase() == pl.col("name").str.to_lowercase()
    example_id = -1 - pl.int_range(pl.len(), dtype=pl.Int32)
    parts = {
        Source.TERM: terms.select(concept, "id", "type", text="term", is_preferred=is_preferred),
        Source.EXAMPLE: examples.select(concept, id=example_id, text="phrase", example="normalised"),
        Source.DEFINITION: definitions.select(concept, text=first_sentence),
        Source.EQUIVALENT: _numbered(equivalents, len(job.is_active)),
        Source.JARGON: _numbered(jargon, len(job.is_active) + len(equivalents)),
    }
    rows = pl.concat(
        [part.with_columns(source=int(source)) for source, part in parts.items()], how="diagonal"
    )
    return rows.with_columns(pl.col("is_preferred").fill_null(False))


def _numbered(groups: list[list[str]], first: int) -> pl.DataFrame:
    rows = [(number, text) for number, group in enumerate(groups, first) for text in group]
    return pl.DataFrame(rows, {"group": pl.Int32, "text": pl.String}, orient="row")


def read(job: Job, texts: pl.DataFrame, cues: Cues) -> pl.DataFrame:
    """Adds the columns of `_termvec_reading_row`."""

    def read_share(share: pl.DataFrame) -> pl.DataFrame:
        query = sql.SQL("""
            select array_to_string(words, ' '), array_to_string(emphases, ' '),
                   array_to_string(negated, ' '), marks
            from text_to_read, _termvec_read(_termvec_tokens(text), {}::jsonb)
            order by place
        """).format(json.dumps(cues))
        with job.writer.connect() as connection, connection.transaction():
            connection.execute("create temporary table text_to_read (place int, text text) on commit drop")
            bulk.copy_in(connection, "text_to_read", share.select("text").with_row_index("place"))
            return bulk.copy_out(
                connection, query, dict.fromkeys(["words", "emphases", "negated", "marks"], pl.String)
            )

    with job.progress.step(f"Reading {len(texts):,} texts"), ThreadPoolExecutor(CONNECTIONS) as pool:
        readings = pl.concat(pool.map(read_share, texts.iter_slices(len(texts) // CONNECTIONS + 1)))

    def items(column: str) -> pl.Expr:
        return pl.col(column).fill_null("").str.extract_all("[^ ]+")

    return texts.hstack(
        readings.with_columns(
            items("words"),
            items("emphases").cast(pl.List(pl.Float32)),
            items("negated").list.eval(pl.element() == "t"),
        )
    )
