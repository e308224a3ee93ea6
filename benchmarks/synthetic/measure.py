"""Counts the shape of an RF2 Snapshot zip: python -m benchmarks.synthetic.measure FILE.zip"""

import sys
from pathlib import Path
from zipfile import ZipFile

import polars as pl

from termserver import snomed
from termserver.demo import rf2

_OTHER_REFSETS = (
    rf2.SIMPLE,
    rf2.ASSOCIATION,
    rf2.ATTRIBUTE_VALUE,
    rf2.SIMPLE_MAP,
    rf2.EXTENDED_MAP,
    rf2.OWL_EXPRESSION,
    rf2.MODULE_DEPENDENCY,
)


def read_file(package: Path, file: rf2.File) -> pl.DataFrame:
    with ZipFile(package) as archive:
        (name,) = (name for name in archive.namelist() if file.stem in name)
        return pl.read_csv(archive.read(name), separator="\t", quote_char=None)


def count_closure(is_a: pl.DataFrame) -> int:
    """The number of (descendant, ancestor) pairs of an acyclic `sourceId`, `destinationId` table."""
    step = is_a.select(destinationId="sourceId", above="destinationId")
    levels = [is_a.select("sourceId", "destinationId")]
    while len(levels[-1]):
        levels.append(
            levels[-1].join(step, on="destinationId").select("sourceId", destinationId="above").unique()
        )
    return pl.concat(levels).n_unique()


def measure(package: Path) -> dict[str, float]:
    concepts, descriptions, relationships = (
        read_file(package, file) for file in (rf2.CONCEPT, rf2.DESCRIPTION, rf2.RELATIONSHIP)
    )
    active_ids = concepts.filter(active=1)["id"]
    live = descriptions.filter(pl.col("conceptId").is_in(active_ids.implode()), active=1)
    synonyms = live.filter(typeId=snomed.SYNONYM)["term"].str.to_lowercase()
    words = synonyms.str.extract_all(r"\w+").explode()
    edges = relationships.filter(active=1)
    is_a = edges.filter(typeId=snomed.IS_A)
    values = edges.filter(pl.col("typeId") != snomed.IS_A)["destinationId"]
    return {
        "concepts": len(concepts),
        "active concepts": len(active_ids),
        "descriptions": len(descriptions),
        "active descriptions of active concepts": len(live),
        "relationships": len(relationships),
        "active relationships": len(edges),
        "active is-a": len(is_a),
        "closure pairs": count_closure(is_a),
        "language rows": len(read_file(package, rf2.LANGUAGE)),
        "other refset rows": sum(len(read_file(package, file)) for file in _OTHER_REFSETS),
        "top levels": len(is_a.filter(destinationId=snomed.ROOT)),
        "share with one parent": is_a["sourceId"].is_unique().sum() / len(active_ids),
        "share of leaves": 1 - is_a["destinationId"].n_unique() / len(active_ids),
        "edges into the largest hub": max(values.unique_counts()),
        "distinct words": words.n_unique(),
        "words per synonym": len(words) / len(synonyms),
        "characters per synonym": synonyms.str.len_chars().sum() / len(synonyms),
        "share of synonyms that are unique": synonyms.is_unique().sum() / len(synonyms),
    }


if __name__ == "__main__":
    for label, figure in measure(Path(sys.argv[1])).items():
        print(f"{label:40}{round(figure, 2):>12,}")
