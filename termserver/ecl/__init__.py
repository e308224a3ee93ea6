"""SNOMED CT's Expression Constraint Language: text -> syntax tree -> one SQL query -> a set of concepts.

Import it where it is needed, so that commands without an expression do not wait for the parser's library.
"""

from termserver.ecl.compiler import compile
from termserver.ecl.errors import EclLimitError, EclSyntaxError, EclUnsupportedError
from termserver.ecl.evaluation import codes, concepts, evaluate, standalone_sql
from termserver.ecl.query import Query

__all__ = [
    "EclLimitError",
    "EclSyntaxError",
    "EclUnsupportedError",
    "Query",
    "codes",
    "compile",
    "concepts",
    "evaluate",
    "standalone_sql",
]
