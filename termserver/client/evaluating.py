"""Measuring, plotting and encoding. Each imports its heavy libraries only when called."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

from termserver.client.administering import Administering
from termserver.client.session import File
from termserver.codes import Codes, as_codes
from termserver.errors import InputError
from termserver.models.live import LiveModel
from termserver.restriction import Restriction

if TYPE_CHECKING:
    from termserver.encoding import Encoded
    from termserver.evaluation.protocols import Experiment
    from termserver.evaluation.report import Figure, Report


class Evaluating(Administering):
    def evaluate(
        self,
        gold: File | Iterable[tuple[str, Codes | None]] | None = None,
        *,
        protocol: str | None = None,
        model: str | None = None,
        k: int = 50,
        within: Codes | None = None,
        leaves: bool = False,
        scope: str | None = None,
        ecl: str | None = None,
        reduced: bool = False,
        metric: str = "cosine",
        exact_names: bool = True,
        distances: bool = True,
        size: int | None = None,
        seed: int = 1,
        settings: Mapping[str, Any] | None = None,
    ) -> "Report":
        """Measure a model on a `gold` file or on (phrase, codes) pairs, or else by a `protocol`.

        A protocol ("intrinsic" or "zero-shot") holds out `size` phrases or concepts, and trains the model
        again without them in a private copy of the release, with `settings` over the remembered ones.
        `reduced` searches only the concepts that are right for some phrase.
        """
        from termserver.evaluation.gold import as_cases
        from termserver.evaluation.scoring import Search, score

        if (gold is None) == (protocol is None):
            raise InputError("Give either a gold file (--gold) or a protocol (--protocol).")
        search = Search(k, metric, exact_names, reduced, distances)
        restriction = Restriction(as_codes(within), leaves, scope, ecl)
        if gold is not None:
            if settings or size:
                raise InputError("A gold file measures the live model. Training options need --protocol.")
            release_id = self.release_id()
            allowed = restriction.resolve(self.pool, release_id)
            return score(self.pool, release_id, model, as_cases(gold), allowed, search)

        name = model or LiveModel.find(self.pool, self.terminology, None).name
        search.check(self.pool, name)
        with self.experiment(str(protocol), size=size, seed=seed, restriction=restriction) as experiment:
            if name == "text2node":
                experiment.train("node2vec")
            experiment.train(name, **settings or {})
            return experiment.score(name, search)

    def link_auc(self, seed: int = 1) -> "Figure":
        """Train node2vec again, in memory and without a tenth of the edges, and see how it ranks those."""
        from termserver.evaluation.distances import read_graph
        from termserver.evaluation.links import LinkTest
        from termserver.evaluation.report import Figure
        from termserver.models.node2vec import learn_node_vectors

        live = LiveModel.find(self.pool, self.terminology, "node2vec")
        test = LinkTest.hold_out(read_graph(self.pool, live.release_id), seed=seed)
        settings = {key: value for key, value in live.settings.items() if key != "separate_twins"}
        vectors = learn_node_vectors(test.remaining, progress=self.pool.progress, **settings)
        return Figure("link_auc", "held-out edges", 1, round(test.auc(vectors), 4), test.edges.shape[1])

    @contextmanager
    def experiment(
        self, protocol: str, *, size: int | None = None, seed: int = 1, restriction: Restriction | None = None
    ) -> Iterator["Experiment"]:
        """A protocol's private release, to compare several models on one split. Loads wait until it ends."""
        from termserver.evaluation.protocols import experiment

        with self.writing() as (writer, release):
            allowed = restriction.resolve(self.pool, release.id) if restriction else None
            with experiment(self.pool, writer, release, protocol, size, seed, allowed) as running:
                yield running

    def encode(
        self, table: str, column: str, *, model: str | None = None, into: str = "embedding"
    ) -> "Encoded":
        """Write the vector of each phrase in a table's `column` into the column `into`, for `nearest`.

        The model's id goes beside it, in `model_id`, or in `{into}_model_id` if `into` is given.
        """
        from termserver.encoding import encode_table

        return encode_table(
            self.pool, LiveModel.find(self.pool, self.terminology, model), table, column, into
        )

    def plot(
        self,
        phrase: str,
        path: File,
        k: int = 30,
        *,
        within: Codes | None = None,
        leaves: bool = False,
        scope: str | None = None,
        ecl: str | None = None,
        model: str | None = None,
    ) -> None:
        """Save a t-SNE picture (.png, .svg or .pdf) of a phrase among its `k` nearest concepts."""
        from termserver.evaluation.plot import plot

        live = LiveModel.find(self.pool, self.terminology, model)
        plot(self.pool, live, phrase, Path(path), k, Restriction(as_codes(within), leaves, scope, ecl))
