"""From text to a syntax tree, in time that grows with the text's length."""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from importlib.resources import files
from typing import cast

import platformdirs
from lark import Lark, Token, UnexpectedInput, UnexpectedToken
from lark.lark import PostLex

from termserver.ecl.errors import EclLimitError, EclSyntaxError
from termserver.ecl.syntax import Constraint
from termserver.ecl.tree_building import Misplaced, TreeBuilder
from termserver.errors import InputError

MAX_CHARACTERS = 500_000
MAX_NESTING = 50

NOT_STORABLE = re.compile(r"[\x00\ud800-\udfff]")
# How a message names each token that is not a fixed sign or a keyword. Empty: not worth suggesting.
TOKEN_NAMES = {
    "ID": "an id of 6 to 18 digits",
    "ALTERNATE_ID": "",
    "_TERM": "",
    "ANY": "'*'",
    "HIERARCHY": "an operator such as '<<'",
    "_MEMBER_OF": "'^'",
    "BOOLEAN": "AND, OR, MINUS",
    "GROUP": "'{'",
    "REVERSE": "'R'",
    "COUNT": "a count",
    "_TO": "'..'",
    "MANY": "'*'",
    "EQUALITY": "'=', '!='",
    "ORDER": "'<', '>'",
    "NUMBER": "a number such as #5",
    "TRUTH": "true, false",
    "TECHNIQUE": "",
    "STRING": "text in double quotes",
    "NAME": "a field's name",
    "LANGUAGE_CODE": "a language code such as en",
    "TYPE_NAME": "syn, fsn, def",
    "ALIAS": "a dialect such as en-gb",
    "ACCEPTABILITY": "prefer, accept",
    "STATUS_NAME": "primitive, defined",
    "ACTIVITY": "true, false, '*'",
    "PROFILE": "-MIN, -MOD, -MAX",
    "$END": "the end",
}


def parse(expression: str) -> Constraint:
    if not isinstance(expression, str):
        raise InputError(f"An ECL expression must be text, not {type(expression).__name__}.")
    if len(expression) > MAX_CHARACTERS:
        raise EclLimitError(f"The ECL expression has over {MAX_CHARACTERS:,} characters, which is the limit.")
    if found := NOT_STORABLE.search(expression):
        raise EclSyntaxError(f"{found[0]!r} is not a character of text", expression, found.start())
    try:
        return cast(Constraint, _parser().parse(expression))
    except Misplaced as fault:
        raise EclSyntaxError(fault.reason, expression, fault.position) from None
    except UnexpectedInput as fault:
        raise _explained(fault, expression) from None


class _NestingGuard(PostLex):
    """Stops at the first bracket too many. All nesting needs brackets, so this bounds every recursion."""

    always_accept = ()

    def process(self, stream: Iterator[Token]) -> Iterator[Token]:
        depth = 0
        for token in stream:
            depth += (token.value in ("(", "{", "{{")) - (token.value in (")", "}", "}}"))
            if depth > MAX_NESTING:
                raise EclLimitError(
                    f"The ECL expression is nested over {MAX_NESTING} deep, which is the limit."
                )
            yield token


@cache
def _parser() -> Lark:
    # Building the tables takes longer than a whole command should. Lark's own cache is a pickle in the shared
    # temporary folder, where another user could plant one.
    tables: str | bool = False
    with suppress(OSError):
        tables = str(platformdirs.user_cache_path("termserver", ensure_exists=True) / "ecl-parser")
    return Lark(
        files(__package__).joinpath("grammar.lark").read_text(encoding="utf-8"),
        start="constraint",
        parser="lalr",
        transformer=TreeBuilder(),
        postlex=_NestingGuard(),
        g_regex_flags=re.IGNORECASE | re.ASCII,
        cache=tables,
    )


def _explained(fault: UnexpectedInput, expression: str) -> EclSyntaxError:
    is_at_end = isinstance(fault, UnexpectedToken) and fault.token.type == "$END"
    position = len(expression.rstrip()) if is_at_end else fault.pos_in_stream or 0
    rest = expression[position : position + 30]
    if rest.startswith(("|", "/*")) and not isinstance(fault, UnexpectedToken):
        return EclSyntaxError("this term or comment is empty or never closed", expression, position)
    acceptable = fault.interactive_parser.accepts()  # type: ignore[no-untyped-call]
    expected = sorted({_name_of(token) for token in acceptable} - {""})
    found = "the end" if is_at_end else repr(rest.split(" ")[0])
    return EclSyntaxError(f"found {found}, but expected {', '.join(expected)}", expression, position)


def _name_of(token: str) -> str:
    if token in TOKEN_NAMES:
        return TOKEN_NAMES[token]
    return repr(_parser().get_terminal(token).pattern.value.removesuffix(r"\b"))
