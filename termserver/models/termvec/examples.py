"""The user's labelled phrases, which belong to the terminology and so serve its later releases too."""

from pathlib import Path

import polars as pl

from termserver.errors import InputError
from termserver.files.reading import read_table
from termserver.models.job import Job
from termserver.models.termvec.reviewed import reviewed_examples

COLUMNS = {"phrase": pl.String, "concept_code": pl.String}
MAX_CHARACTERS = 5_000  # As for a phrase that is mapped.
CODE_HEADINGS = ("code", "concept_code")
EXACT_ACCURACY, EXACT_ACCURACY_WEIGHT = 0.98, 50  # Before any example, and how many examples that is worth.


def read(path: Path) -> pl.DataFrame:
    """A row for each phrase and each of its codes, which `|` separates. Rows that lack either are skipped."""
    table = read_table(path, required=["phrase", CODE_HEADINGS])
    if len(too_long := (table.text("phrase").str.len_chars() > MAX_CHARACTERS).arg_true()):
        raise InputError(f"{table.where(too_long[0])}: a phrase is limited to {MAX_CHARACTERS:,} characters.")
    rows = pl.DataFrame({"phrase": table.text("phrase"), "concept_code": table.text(CODE_HEADINGS)})
    return (
        rows.with_columns(pl.col("concept_code").str.split("|"))
        .explode("concept_code")
        .with_columns(pl.all().str.replace_all("\0", " ").str.strip_chars())
        .filter(pl.col("phrase") != "", pl.col("concept_code") != "")
        .unique(maintain_order=True)
    )


def kept(job: Job) -> pl.DataFrame:
    query = """
        select phrase, concept_code from training_example
        where terminology = (select terminology from stored_release where id = {release})
        order by number
    """
    return job.read(query, COLUMNS)


def reviewed(job: Job, mapsets: str) -> pl.DataFrame:
    """The usable ones among the decisions of some map sets, as they stand now."""
    rows = reviewed_examples(job.connection, job.release.terminology, mapsets.split(","))
    found = usable(job, pl.DataFrame(rows, COLUMNS, orient="row"), None)
    job.progress.note(f"termvec learns from {len(found):,} reviewed decisions of {mapsets}.")
    return found


def keep(job: Job, examples: pl.DataFrame) -> None:
    terminology = job.release.terminology
    with job.connection.transaction():
        job.connection.execute("delete from training_example where terminology = %s", [terminology])
        job.connection.execute(
            """
            insert into training_example (terminology, phrase, concept_code, number)
            select %s, * from unnest(%b::text[], %b::text[]) with ordinality
            """,
            [terminology, examples["phrase"].to_list(), examples["concept_code"].to_list()],
        )


def usable(job: Job, examples: pl.DataFrame, path: Path | None) -> pl.DataFrame:
    """Those whose code is active in this release, with its `concept_id` and the `normalised` phrase."""
    query = "select code, id from stored_concept where release_id = {release} and active"
    codes = job.read(
        query + (" limit 0" if examples.is_empty() else ""),
        {"concept_code": pl.String, "concept_id": pl.Int32},
    )
    codes = codes.join(job.terms, on="concept_id", how="semi")
    found = examples.join(codes, on="concept_code", how="left", maintain_order="left")
    if lost := found.filter(pl.col("concept_id").is_null())["concept_code"].to_list():
        problem = f"{len(lost):,} of {len(found):,} examples name no active concept, such as {lost[0]}"
        if path and len(lost) * 2 > len(found):
            raise InputError(f"{path}: {problem}. Are they codes of {job.release.terminology}?")
        job.progress.note(f"{problem}. They are left out.")
    found = found.drop_nulls()
    return found.with_columns(normalised=pl.Series(job.normalise(found["phrase"]), dtype=pl.String))


def exact_accuracy(job: Job, examples: pl.DataFrame) -> float:
    """How often a phrase that is the name of one concept means that concept."""
    names = job.terms.filter(pl.col("normalised").is_unique()).select("normalised", named="concept_id")
    agrees = (
        examples.join(names, on="normalised")
        .group_by("normalised")
        .agg((pl.col("concept_id") == pl.col("named")).any())
    )
    right = int(agrees["concept_id"].sum())
    return (right + EXACT_ACCURACY * EXACT_ACCURACY_WEIGHT) / (len(agrees) + EXACT_ACCURACY_WEIGHT)
