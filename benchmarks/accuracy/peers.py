"""Other mappers' accuracy on the names that termserver has. Their answers are cached."""

import hashlib
import json
import subprocess
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean

from psycopg.rows import tuple_row

from termserver import Client
from termserver.evaluation.report import Case
from termserver.restriction import ALLOWED, RELEASE, Restriction

NAMES = {"tfidf": "TF-IDF", "text2term": "text2term", "minilm": "MiniLM"}
MAX_MINILM_TERMS = 50_000


@dataclass(frozen=True)
class Peers:
    python: Path | None  # That of the environment which peer_runner.py describes.
    cache: Path

    def accuracy(
        self, peer: str, ts: Client, release_id: int, restriction: Restriction, cases: Sequence[Case]
    ) -> float | None:
        """None where the peer was not run."""
        query = f"""
            select c.code, t.term
            from termserver.stored_term t
            join termserver.stored_concept c on c.release_id = t.release_id and c.id = t.concept_id
            where t.release_id = {RELEASE} and coalesce(t.concept_id <@ (select {ALLOWED}), true)
            order by c.code, t.term collate "C"
        """
        terms = ts.pool.rows(tuple_row, query, restriction.parameters(ts.pool, release_id))
        if self.python is None or (peer == "minilm" and len(terms) > MAX_MINILM_TERMS):
            return None
        task = json.dumps({"terms": terms, "phrases": [case.phrase for case in cases]}).encode()
        cached = self.cache / f"{peer}-{hashlib.sha256(task).hexdigest()[:16]}.json"
        if not cached.exists():
            command = [self.python, Path(__file__).with_name("peer_runner.py"), peer]
            answer = subprocess.run(command, input=task, stdout=subprocess.PIPE, check=True).stdout
            self.cache.mkdir(parents=True, exist_ok=True)
            cached.write_bytes(answer)
        codes = json.loads(cached.read_bytes())
        return fmean(code in case.codes for code, case in zip(codes, cases, strict=True))
