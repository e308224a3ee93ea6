"""Concepts by code, by name, and by their place in the graph."""

from psycopg.rows import args_row

from termserver import concepts
from termserver.client.session import Session
from termserver.codes import Code, Codes, as_code, as_codes, as_count
from termserver.mapping import as_text
from termserver.restriction import ALLOWED, RELEASE, Restriction
from termserver.results import (
    Concept,
    ConceptRow,
    PathStep,
    SearchHit,
    SimilarConcept,
    SimilarWord,
    Translation,
)


class Browsing(Session):
    def lookup(self, code: Code) -> ConceptRow:
        """A concept's name and status. `concept` gives everything else, at more cost."""
        return self._rows(ConceptRow, "lookup", as_code(code))[0]

    def concept(self, code: Code, language: str | None = None) -> Concept:
        """Names, parents, children, attributes, refsets, maps and replacements. `language`: "es", "en-GB"."""
        return concepts.describe(self.pool, as_code(code), language, self.terminology)

    def search(
        self,
        text: str,
        k: int = 10,
        *,
        within: Codes | None = None,
        leaves: bool = False,
        scope: str | None = None,
        ecl: str | None = None,
    ) -> list[SearchHit]:
        """Type-ahead: concepts with a name in which each typed word starts a word. It forgives no typo."""
        allowed = Restriction(as_codes(within), leaves, scope, ecl).parameters(self.pool, self.terminology)
        query = f"select * from termserver._search({RELEASE}, %(text)s, %(k)s, {ALLOWED})"
        values = {**allowed, "text": as_text(text), "k": as_count(k)}
        return self.pool.rows(args_row(SearchHit), query, values, prepare=True)

    def translate(
        self, code: Code, refset: Code | None = None, *, reverse: bool = False
    ) -> list[Translation]:
        """Follow maps. `reverse` looks up the concepts sent to a code, which are not its equivalents."""
        function = "reverse_lookup" if reverse else "translate"
        return self._rows(Translation, function, as_code(code), None if refset is None else as_code(refset))

    def subsumes(self, a: Code, b: Code) -> bool:
        """Whether `a` is `b` or one of its ancestors."""
        return bool(self._value("subsumes", as_code(a), as_code(b)))

    def ancestors(self, code: Code) -> list[ConceptRow]:
        return self._rows(ConceptRow, "ancestors", as_code(code))

    def descendants(self, code: Code) -> list[ConceptRow]:
        return self._rows(ConceptRow, "descendants", as_code(code))

    def distance(self, a: Code, b: Code, is_a_only: bool = False) -> int | None:
        """The fewest active relationships that join two concepts, either way. None where none do."""
        distance: int | None = self._value("graph_distance", as_code(a), as_code(b), is_a_only)
        return distance

    def path(self, a: Code, b: Code, is_a_only: bool = False) -> list[PathStep]:
        """A shortest path, with both ends. Empty where there is none."""
        return self._rows(PathStep, "graph_path", as_code(a), as_code(b), is_a_only)

    def similar(self, code: Code, k: int = 10, model: str | None = None) -> list[SimilarConcept]:
        """Neighbours in the graph (node2vec, the default), or by name (termvec, snomed2vec)."""
        return self._rows(SimilarConcept, "similar_concepts", as_code(code), as_count(k), model)

    def similar_words(self, word: str, k: int = 10, model: str | None = None) -> list[SimilarWord]:
        return self._rows(SimilarWord, "similar_words", as_text(word), as_count(k), model)
