"""The JSON API: thin calls of the client. Docstrings here become the OpenAPI descriptions."""

from fastapi import APIRouter, Request

from termserver.client import Client
from termserver.errors import InputError, NotFoundError
from termserver.mapping import valid_unicode
from termserver.results import Concept, ConceptRow, Match, SearchHit
from termserver.web.concept_sets import ConceptSet
from termserver.web.database import client_for
from termserver.web.entries import entries
from termserver.web.query_strings import in_url, read_url
from termserver.web.replies import Json
from termserver.web.schemas import (
    ConceptPage,
    Expression,
    Health,
    InLanguage,
    ManyPhrases,
    Mapped,
    OnePhrase,
    OnTerminology,
    Problem,
    Terminology,
    TypedText,
)
from termserver.web.threads import ThreadedRoute

router = APIRouter(
    prefix="/api",
    route_class=ThreadedRoute,
    responses={status: {"model": Problem} for status in (400, 404, 413, 422, 503)},
    generate_unique_id_function=lambda route: route.name,
)


def _client(request: Request, asked: OnTerminology) -> Client:
    """Refuses what FastAPI would pass over, since a lost restriction widens the results."""
    if request.method == "POST" and request.query_params:
        raise InputError(f"A POST takes {min(request.query_params)} in its body, not in the URL.")
    return client_for(request, asked.terminology)


@router.post("/map", response_model=list[Match])
def map_phrase(request: Request, asked: OnePhrase) -> Json:
    """The concepts that a phrase most likely means. Use the first unseen only if its decision is `auto`."""
    ts = _client(request, asked)
    return Json(ts.map(asked.phrase, asked.k, model=asked.model, **asked.restriction))


@router.get("/map", response_model=list[Match], openapi_extra=in_url(OnePhrase))
def map_phrase_in_url(request: Request) -> Json:
    """The same as POST. Proxies log URLs, so post clinical text."""
    return map_phrase(request, read_url(request, OnePhrase))


@router.post("/map/batch", response_model=list[Mapped])
def map_batch(request: Request, asked: ManyPhrases) -> Json:
    """Each phrase with its matches, in order and from one release."""
    ts = _client(request, asked)
    matches = ts.map_many(asked.phrases, asked.k, model=asked.model, **asked.restriction)
    phrases = (phrase and valid_unicode(phrase) for phrase in asked.phrases)
    return Json([Mapped(*pair) for pair in zip(phrases, matches, strict=True)])


@router.post("/search", response_model=list[SearchHit])
def search(request: Request, asked: TypedText) -> Json:
    """Type-ahead: concepts with a name in which each typed word starts a word."""
    return Json(_client(request, asked).search(asked.text, asked.k, **asked.restriction))


@router.get("/search", response_model=list[SearchHit], openapi_extra=in_url(TypedText))
def search_in_url(request: Request) -> Json:
    """The same as POST."""
    return search(request, read_url(request, TypedText))


@router.get("/concepts/{code:path}", response_model=Concept, openapi_extra=in_url(InLanguage))
def concept(request: Request, code: str) -> Json:
    """A concept's names, parents, children, attributes, refsets, maps and replacements."""
    asked = read_url(request, InLanguage)
    return Json(_client(request, asked).concept(code, asked.language))


@router.get("/ecl", response_model=ConceptPage, openapi_extra=in_url(Expression))
def ecl(request: Request) -> Json:
    """A page of the concepts of an ECL expression."""
    asked = read_url(request, Expression)
    ts = _client(request, asked)
    release = ts.release_id()
    total, ids = ConceptSet.of_ecl(ts.pool, release, asked.expression).page(
        ts.pool, asked.offset, asked.count
    )
    rows = [
        ConceptRow(entry.code, entry.name, entry.semantic_tag, entry.hierarchy, entry.active)
        for entry in entries(ts.pool, release, ids, asked.language)
    ]
    return Json(ConceptPage(total, asked.offset, rows))


@router.get("/terminologies", response_model=list[Terminology])
def terminologies(request: Request) -> Json:
    """Every loaded release, with its models and scopes."""
    ts = client_for(request)
    try:
        default = ts.release_id()
    except (InputError, NotFoundError):  # Several are loaded, or none.
        default = None
    return Json(
        [
            Terminology(
                row.terminology,
                row.version,
                row.is_current,
                row.release_id == default,
                row.concepts,
                row.models,
                ts.on(f"{row.terminology}@{row.version}").scopes(),
            )
            for row in ts.releases()
        ]
    )


@router.get("/health", response_model=Health)
def health(request: Request) -> Json:
    """200 while the database answers."""
    client_for(request).releases()
    return Json(Health("ok"))
