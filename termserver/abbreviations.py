"""A site's own abbreviations. They belong to the terminology, and hold from the next phrase on."""

from pathlib import Path

from termserver.db.address import Connection
from termserver.errors import InputError
from termserver.files.reading import read_table

ABBREVIATION = ("abbreviation", "acronym", "short")
MEANING = ("meaning", "meanings", "expansion", "long")
MAX_CHARACTERS = 200


def read(path: Path, encoding: str | None = None, sheet: str | None = None) -> list[tuple[str, str]]:
    """Each abbreviation with each meaning: several take a row each, or one cell with `|` between them."""
    table = read_table(path, required=[ABBREVIATION, MEANING], encoding=encoding, sheet=sheet)
    pairs = []
    for row, cells in enumerate(zip(table.text(ABBREVIATION), table.text(MEANING), strict=True)):
        short, long = ((cell or "").replace("\0", " ").strip() for cell in cells)
        meanings = [meaning.strip() for meaning in long.split("|") if meaning.strip()]
        if not (short or meanings):
            continue
        if not (any(map(str.isalnum, short)) and meanings):
            raise InputError(
                f"{table.where(row)}: a row needs an abbreviation with a letter or digit, and a meaning."
            )
        if max(map(len, [short, *meanings])) > MAX_CHARACTERS:
            raise InputError(
                f"{table.where(row)}: abbreviations and meanings are limited to {MAX_CHARACTERS} characters."
            )
        pairs += [(short, meaning) for meaning in meanings]
    return pairs


def save(connection: Connection, terminology: str, pairs: list[tuple[str, str]], *, replace: bool) -> int:
    """Returns how many abbreviations `pairs` has. Each replaces an earlier one that is spelt alike."""
    statement = """
        insert into site_abbreviation (terminology, wording, first_word, abbreviation, meanings, capitals)
        select %s, array_to_string(tokens, ' '), tokens[1], min(short),
               array_agg(meaning order by place),
               case when bool_and(short ~ '^[A-Z]+$') then min(short) end
        from (
            select _termvec_tokens(short) as tokens, min(short) as short, meaning, min(place) as place
            from unnest(%b::text[], %b::text[]) with ordinality as pair (short, meaning, place)
            group by tokens, meaning
        ) as pair
        where tokens <> '{}'
        group by tokens
        on conflict (terminology, wording) do update
        set abbreviation = excluded.abbreviation, meanings = excluded.meanings, capitals = excluded.capitals
    """
    with connection.transaction():
        if replace:
            connection.execute("delete from site_abbreviation where terminology = %s", [terminology])
        shorts, meanings = [short for short, _ in pairs], [meaning for _, meaning in pairs]
        return connection.execute(statement, [terminology, shorts, meanings]).rowcount
