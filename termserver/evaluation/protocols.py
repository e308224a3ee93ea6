"""The Text2Node paper's protocols: hold phrases out, train without them, and map them."""

import random
from collections import defaultdict
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from termserver.db.pool import Pool
from termserver.db.writer import Writer
from termserver.errors import InputError
from termserver.evaluation.report import Case, Report
from termserver.evaluation.scoring import Search, score
from termserver.evaluation.scratch import scratch_release
from termserver.models import catalog
from termserver.models.names import PROTOCOLS
from termserver.models.pairs import Pair, spare_phrases
from termserver.models.settings import check_choice
from termserver.releases import Release

DEFAULT_SHARE = 0.05
PAPER_PHRASES, PAPER_CONCEPTS = 10_000, 1_000


@dataclass(frozen=True)
class Experiment:
    """A private copy of a release without some phrases, in which models can be trained and scored."""

    pool: Pool
    writer: Writer
    live: Release
    scratch: Release
    held_out: Mapping[str, Case]  # By normalised phrase.
    allowed: str | None

    @property
    def cases(self) -> list[Case]:
        return [case for case in self.held_out.values() if case.codes]

    def train(self, model: str, **settings: Any) -> None:
        """With the settings that the live terminology has for the model, and `settings` over those."""
        remembered, lost = catalog.remembered(self.writer, self.live.terminology, model)
        for key, file in lost.items():
            self.writer.progress.note(f"{model} is trained without its {key}: there is no file {file}.")
        for labelled_rows in ("examples", "mapsets"):  # They may well be the held-out phrases.
            remembered.pop(labelled_rows, None)
        catalog.train(self.writer, self.scratch, model, remembered | settings, frozenset(self.held_out))

    def score(self, model: str, search: Search, cases: list[Case] | None = None) -> Report:
        """On the held-out phrases, or on other `cases`."""
        return score(self.pool, self.scratch.id, model, cases or self.cases, self.allowed, search)


@contextmanager
def experiment(
    pool: Pool,
    writer: Writer,
    release: Release,
    protocol: str,
    size: int | None,
    seed: int,
    allowed: str | None,
) -> Iterator[Experiment]:
    """`size` counts phrases for the intrinsic protocol, and concepts for zero-shot."""
    if size is not None and size < 1:
        raise InputError(f"At least one phrase or concept must be held out, not {size}.")
    held_out = _hold_out(writer, release, check_choice("protocol", protocol, PROTOCOLS), size, seed, allowed)
    with scratch_release(writer, release, held_out) as scratch:
        yield Experiment(pool, writer, release, scratch, held_out, allowed)


def _hold_out(
    writer: Writer, release: Release, protocol: str, size: int | None, seed: int, allowed: str | None
) -> dict[str, Case]:
    query = """
        select t.concept_id, t.normalised, t.term, c.code, t.type in ('fsn', 'synonym')
        from stored_term t
        join stored_concept c on c.release_id = t.release_id and c.id = t.concept_id
        where t.release_id = %s and t.normalised <> '' and coalesce(t.concept_id <@ %s::int4multirange, true)
        order by t.id
    """
    rows = writer.connection.execute(query, [release.id, allowed]).fetchall()
    # A broader or merely related synonym does not mean its concept, so it cannot be a test.
    pairs = sorted({Pair(concept_id, phrase) for concept_id, phrase, _, _, is_name in rows if is_name})
    if protocol == "intrinsic":
        phrases = spare_phrases(pairs, size or _default_size(len(pairs), PAPER_PHRASES), seed)
    else:
        concepts = sorted({pair.concept_id for pair in pairs})
        count = min(size or _default_size(len(concepts), PAPER_CONCEPTS), len(concepts) // 2)
        unseen = set(random.Random(seed).sample(concepts, count))
        phrases = {phrase for concept_id, phrase, *_ in rows if concept_id in unseen}
    if not phrases:
        need = "a concept with two names" if protocol == "intrinsic" else "two concepts"
        raise InputError(f"Nothing can be held out of {release.label}: {protocol} needs {need}.")

    codes: defaultdict[str, dict[str, None]] = defaultdict(dict)
    as_written: dict[str, str] = {}
    for _, phrase, term, code, is_name in rows:
        if is_name and phrase in phrases:
            codes[phrase][code] = None
            as_written.setdefault(phrase, term)
    return {phrase: Case(as_written.get(phrase, phrase), tuple(codes[phrase])) for phrase in sorted(phrases)}


def _default_size(available: int, in_paper: int) -> int:
    return max(1, min(round(DEFAULT_SHARE * available), in_paper))
