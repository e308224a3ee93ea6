"""The gold sets and their terminologies, under the folder of third-party data."""

from dataclasses import dataclass, field
from pathlib import Path

from termserver import Client
from termserver.evaluation.gold import read_gold
from termserver.evaluation.report import Case
from termserver.files.reading import read_table
from termserver.restriction import Restriction

WCI = "rf2/wci-mini-20140731.zip"
TERMINOLOGIES = {
    "hl7-subset": ("rf2", ["rf2/hl7-subset-20250909.zip"]),
    "hp": ("obo", ["taxonomies/hp.obo.gz"]),
    "hp-less-synonyms": ("obo", ["taxonomies/hp-less-synonyms.obo.gz"]),
    "icd10cm": ("obo", ["taxonomies/icd10cm.obo.gz"]),
    "mesh": ("obo", ["taxonomies/mesh.obo.gz"]),
    "wci-mini": ("rf2", [WCI]),
    "wci-mini-es": ("rf2", [WCI, "rf2/spanish-descriptions-20140731.zip"]),
}


@dataclass(frozen=True)
class GoldSet:
    name: str
    terminology: str
    restriction: Restriction = field(default_factory=Restriction)

    def cases(self, data: Path) -> list[Case]:
        return read_gold(data / "gold" / f"{self.name}.csv")

    def single_concept_cases(self, data: Path) -> list[Case]:
        """Those in English that one concept is right for."""
        table = read_table(data / "gold" / f"{self.name}.csv", required=["phrase"], optional=["kind"])
        kinds = table.text("kind") if table.find("kind") else [None] * len(table.frame)
        cases = zip(self.cases(data), kinds, strict=True)
        return [case for case, kind in cases if case.codes and kind not in ("spanish", "composite")]


SETS = [
    GoldSet("synonyms-to-hpo", "hp-less-synonyms"),
    GoldSet("icd9-to-snomed", "wci-mini"),
    GoldSet("clinical-to-hpo", "hp"),
    GoldSet("literature-to-mesh", "mesh"),
    GoldSet("icd9-to-icd10cm", "icd10cm", Restriction(leaves=True)),
    GoldSet("icd9-abbreviated-to-icd10cm", "icd10cm", Restriction(leaves=True)),
    GoldSet("messy-to-hpo", "hp", Restriction(within=["HP:0000118"])),
]


def loaded(
    ts: Client, data: Path, terminology: str, *, name: str | None = None, train: bool = True
) -> Client:
    """A client on the terminology. One that is in the database already is used as it is."""
    name = name or terminology
    if name not in {release.terminology for release in ts.releases()}:
        kind, files = TERMINOLOGIES[terminology]
        ts.load(kind, [data / file for file in files], name=name, train="termvec" if train else False)
    return ts.on(name)
