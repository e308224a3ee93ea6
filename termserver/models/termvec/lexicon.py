"""The cue words and abbreviations that a model reads phrases with."""

import json
import re
from collections import defaultdict
from collections.abc import Iterable
from itertools import pairwise
from pathlib import Path
from typing import Any

import polars as pl

from termserver.db.tables.termvec import termvec_abbreviation, termvec_cue
from termserver.models.job import Job

DATA = Path(__file__).parent / "data"

Cues = dict[str, dict[str, Any]]

# SNOMED CT writes "CL - Cirrhosis of liver"; other terminologies give "CL" as a synonym of its own.
ACRONYM = r"^([A-Z][A-Za-z0-9]{0,5}[A-Z0-9])(?: - (.+))?$"
MIN_SURE_LETTERS = 4


def store_cues(job: Job) -> Cues:
    """The cues of the release's languages, as `_termvec_read` takes them."""
    rows = _data(job, "cues.tsv").with_columns(pl.col("wordings").str.split(", ")).explode("wordings")
    read_as = _folded(job, rows["read_as"].fill_null(rows["wordings"]))
    cues: Cues = {}
    for row, wording, word in zip(rows.to_dicts(), _folded(job, rows["wordings"]), read_as, strict=True):
        cue: dict[str, Any] = {} if row["reach"] is None else {"reach": int(row["reach"])}
        if row["kind"] == "filler":
            cue["word"] = None
        else:
            cue["word"] = word
            if row["kind"]:
                cue |= {"kind": row["kind"], "value": row["value"] or word}
        if not cues.get(wording):
            cues[wording] = cue
        if " " in wording:
            cues.setdefault(" ".join(wording.split()[:2]), {})
    stored = pl.DataFrame({"wording": list(cues), "cue": [json.dumps(cue) for cue in cues.values()]})
    job.store(termvec_cue, stored.with_columns(_FIRST_WORD))
    return cues


def store_abbreviations(job: Job, cues: Cues) -> None:
    built_in = _data(job, "abbreviations.tsv").select(
        "abbreviation",
        meaning=pl.col("meanings").str.split(", "),
        # The file has in capitals those that are also ordinary words.
        needs_capitals=pl.col("abbreviation").str.contains("^[A-Z]+$"),
        is_sure=True,
    )
    built_in = _worth_writing_out(job, built_in).explode("meaning")
    is_vetted = pl.col("abbreviation").is_in(built_in["abbreviation"].implode()) & pl.col("needs_capitals")
    rows = pl.concat([built_in, _learned(job, built_in)])
    rows = (
        rows.with_columns(wording=_folded(job, rows["abbreviation"]))
        .filter(is_vetted | ~pl.col("wording").is_in([wording for wording, cue in cues.items() if cue]))
        .group_by("wording", maintain_order=True)
        .agg(
            pl.col("abbreviation").first(),
            meanings=pl.col("meaning").unique(maintain_order=True),
            capitals=pl.when(pl.col("needs_capitals").all()).then(pl.col("abbreviation").first()),
            is_sure=pl.col("is_sure").all(),
        )
    )
    pairs = _pairs_with([*job.terms["normalised"], *cues], set(rows["wording"]))
    literal_in = pl.Series([sorted(pairs[wording]) for wording in rows["wording"]], dtype=pl.List(pl.String))
    job.store(termvec_abbreviation, rows.with_columns(_FIRST_WORD, literal_in=literal_in))


def equivalents(job: Job) -> list[list[str]]:
    """Sets of English wordings that mean much the same."""
    lines = (DATA / "equivalents.txt").read_text(encoding="utf-8").splitlines()
    return [line.split(", ") for line in lines if not line.startswith("#")] if "en" in _languages(job) else []


_FIRST_WORD = pl.col("wording").str.split(" ").list.first().alias("first_word")


def _languages(job: Job) -> set[str]:
    return set(job.terms["language"].fill_null("en").str.head(2).str.to_lowercase().unique()) or {"en"}


def _data(job: Job, name: str) -> pl.DataFrame:
    rows = pl.read_csv(DATA / name, separator="\t", infer_schema=False)
    known = _languages(job) & set(rows["language"])
    return rows.filter(pl.col("language").is_in(known or {"en"}))


def _folded(job: Job, texts: pl.Series) -> pl.Series:
    query = "select array_to_string(_termvec_tokens(text), ' ') from unnest(%b::text[]) as text"
    return pl.Series([text for (text,) in job.connection.execute(query, [texts.to_list()])], dtype=pl.String)


def _worth_writing_out(job: Job, abbreviations: pl.DataFrame) -> pl.DataFrame:
    """Without those that the terminology itself never writes out: there, "CT" matches better as it is."""
    known = job.terms["normalised"].str.split(" ").explode().unique().implode()
    words = pl.col("meaning").list.first().str.to_lowercase().str.split(" ")
    return abbreviations.filter(
        (pl.col("meaning").list.len() > 1)
        | ~pl.col("abbreviation").str.to_lowercase().is_in(known)
        | words.list.eval(pl.element().is_in(known)).list.any()
    )


def _learned(job: Job, built_in: pl.DataFrame) -> pl.DataFrame:
    """The terminology's own acronyms, each with one meaning for each concept that has it."""
    terms = job.terms.filter(pl.col("type").is_in(["fsn", "synonym"]))
    acronyms = terms.select(
        "concept_id",
        abbreviation=pl.col("term").str.extract(ACRONYM, 1),
        written_out=pl.col("term").str.extract(ACRONYM, 2),
    ).drop_nulls("abbreviation")
    candidates = acronyms.join(terms, on="concept_id", maintain_order="left_right").with_columns(
        meaning=pl.coalesce("written_out", "term")
    )
    vetted = {
        (short.lower(), long.lower()) for short, long in built_in["abbreviation", "meaning"].iter_rows()
    }
    is_vetted = [
        (short.lower(), term.lower()) in vetted
        for short, term in candidates["abbreviation", "term"].iter_rows()
    ]
    fits = [_spells(short, meaning) for short, meaning in candidates["abbreviation", "meaning"].iter_rows()]
    return (
        candidates.with_columns(
            is_vetted=pl.Series(is_vetted, dtype=pl.Boolean), fits=pl.Series(fits, dtype=pl.Boolean)
        )
        .filter("fits", ~pl.col("is_vetted").any().over("concept_id", "abbreviation"))
        .unique(["concept_id", "abbreviation"], keep="first", maintain_order=True)
        .select(
            "abbreviation",
            "meaning",
            needs_capitals=True,
            is_sure=pl.col("abbreviation").str.len_chars() >= MIN_SURE_LETTERS,
        )
    )


def _spells(acronym: str, meaning: str) -> bool:
    """Whether the meaning starts with the acronym's first letter and has the others in order."""
    words = re.findall(r"\w+", meaning.lower())
    letters = iter("".join(words))
    short = acronym.lower()
    return (
        len(words) > 1 and short not in words and words[0][0] == short[0] and all(c in letters for c in short)
    )


def _pairs_with(texts: Iterable[str], words: set[str]) -> dict[str, set[str]]:
    """For each of `words`, the pairs of neighbours that it is part of in the texts."""
    pairs: dict[str, set[str]] = defaultdict(set)
    for text in texts:
        tokens = text.split()
        for word in words.intersection(tokens):
            pairs[word].update(f"{a} {b}" for a, b in pairwise(tokens) if word in (a, b))
    return pairs
