"""Map free text to SNOMED CT and other taxonomies, inside PostgreSQL.

with termserver.connect() as ts:
    ts.map("hart attack")
"""

from termserver.client import Client, connect
from termserver.errors import InputError, NotFoundError, SetupError, TermserverError, UnavailableError
from termserver.results import Concept, Match
from termserver.version import VERSION

__version__ = VERSION
__all__ = [
    "Client",
    "Concept",
    "InputError",
    "Match",
    "NotFoundError",
    "SetupError",
    "TermserverError",
    "UnavailableError",
    "connect",
]
