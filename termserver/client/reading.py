"""How termvec reads phrases, and what a site can teach it."""

from pathlib import Path

from psycopg.rows import args_row

from termserver.client.administering import Administering
from termserver.client.session import File
from termserver.codes import Codes, as_codes
from termserver.mapping import MODEL, Mapper, as_text
from termserver.restriction import ALLOWED, Restriction
from termserver.results import Abbreviation, Reason


class Reading(Administering):
    def explain(
        self,
        phrase: str | None,
        *,
        within: Codes | None = None,
        leaves: bool = False,
        scope: str | None = None,
        ecl: str | None = None,
    ) -> list[Reason]:
        """How termvec read the phrase, and why its first match won."""
        restriction = Restriction(as_codes(within), leaves, scope, ecl)
        parameters = Mapper(self.pool, self.terminology, 1, "termvec", restriction).parameters
        query = f"select * from termserver._termvec_explain({MODEL}, %(phrase)s, {ALLOWED})"
        return self.pool.rows(
            args_row(Reason), query, {**parameters, "phrase": as_text(phrase)}, prepare=True
        )

    def abbreviations(self) -> list[Abbreviation]:
        """Those in force: the site's own first."""
        return self._rows(Abbreviation, "abbreviations")

    def import_abbreviations(
        self,
        file: File,
        *,
        replace: bool = False,
        encoding: str | None = None,
        sheet: str | None = None,
    ) -> int:
        """Add those of a table with the columns abbreviation and meaning, and return how many it has."""
        from termserver import abbreviations

        pairs = abbreviations.read(Path(file), encoding, sheet)
        with self.writing() as (writer, release):
            return abbreviations.save(writer.connection, release.terminology, pairs, replace=replace)
