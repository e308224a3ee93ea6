"""A whole load: read, build, train, publish."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from termserver import releases, scopes
from termserver.content import Content, Loader
from termserver.db.address import Address
from termserver.db.writer import Writer, writing
from termserver.errors import InputError
from termserver.loading import inputs, sources
from termserver.loading.building import build
from termserver.models import catalog as models
from termserver.progress import Progress
from termserver.releases import Release
from termserver.results import LoadReport


@dataclass(frozen=True)
class Request:
    format: str
    paths: Sequence[Path]
    name: str | None = None
    version: str | None = None
    onto: str | None = None
    train: Sequence[str] | None = None  # None: the default models, and any that the current release has.
    corpus: Path | None = None
    options: Mapping[str, Any] = field(default_factory=dict)  # For the loader.


def load(address: Address, request: Request, progress: Progress, loader: Loader | None = None) -> LoadReport:
    # Whatever can be refused without a database is refused before one is created.
    if not request.paths:
        raise InputError("Name at least one file to load.")
    loader = loader or inputs.find_loader(
        request.format, {**request.options, **({"base": {}} if request.onto else {})}
    )
    inputs.check_label("name", request.name)
    inputs.check_label("version", request.version)
    models.check_names(request.train or [])
    fingerprint = inputs.fingerprint(request.paths, request.format, request.version, dict(request.options))

    address.start(progress, create=True)
    with writing(address, progress) as writer:
        base = releases.find_release(writer.connection, request.onto) if request.onto else None
        name = (
            request.name
            or (base and base.terminology)
            or loader.default_name
            or inputs.stem(request.paths[0])
        )
        inputs.check_label("name", name)
        if base:
            fingerprint = inputs.stacked(base.fingerprint, fingerprint)
        current = releases.current_release(writer.connection, name)
        wanted = models.to_train(request.train, current.models if current else [])

        if release := releases.with_fingerprint(writer.connection, name, fingerprint):
            missing = wanted if request.corpus else [model for model in wanted if model not in release.models]
            notes = models.train_for_load(writer, release, missing, request.corpus)
            if not release.is_current:
                notes.append(f"To switch to it: termserver use {release.label}")
            return _report(writer, release, notes, is_new=False)

        release, notes = _read_and_build(writer, request, loader, base, name, fingerprint)
        notes += scopes.carry_over(writer.connection, release)
        notes += models.train_for_load(writer, release, wanted, request.corpus)
        if current and (lacking := ", ".join(model for model in current.models if model not in wanted)):
            notes.append(f"It lacks models that {current.label} has: {lacking}. See `termserver train`.")
        objection = current and _objection_to_replacing(current, release, base)
        with writer.publishing() as connection:
            connection.execute("update stored_release set is_listed = true where id = %s", [release.id])
            if not objection:
                releases.make_current(connection, release)
        return _report(writer, release, [*notes, objection] if objection else notes, is_new=True)


def _read_and_build(
    writer: Writer, request: Request, loader: Loader, base: Release | None, name: str, fingerprint: str
) -> tuple[Release, list[str]]:
    """A function of its own, so that the files' rows are freed before training starts."""
    options = dict(request.options)
    if base:
        if base.format != request.format:
            raise InputError(
                f"{base.label} was loaded from {base.format}, so {request.format} cannot extend it."
            )
        with writer.progress.step(f"Reading {base.label}"):
            options["base"] = sources.read(writer.connection, base.id)
    content: Content = loader.read(request.paths, writer.progress, **options)
    if base:  # Extending the demo does not make it SNOMED CT.
        [(uri,)] = writer.connection.execute("select uri from stored_release where id = %s", [base.id])
        content = replace(content, uri=uri)
    version = request.version or (
        format(content.released, loader.date_format) if content.released else fingerprint[-8:]
    )
    release, oddities = build(
        writer, content, terminology=name, version=version, format=request.format, fingerprint=fingerprint
    )
    return release, [*content.notes, *oddities]


def _objection_to_replacing(current: Release, new: Release, base: Release | None) -> str | None:
    if base and base.id == current.id:
        return None
    if (current.format, current.edition) != (new.format, new.edition):
        reason = "of another edition"
    elif current.released and new.released and new.released < current.released:
        reason = "older"
    else:
        return None
    return (
        f"{current.label} stays current, as this release is {reason}. To switch: termserver use {new.label}"
    )


def _report(writer: Writer, release: Release, notes: list[str], *, is_new: bool) -> LoadReport:
    release = releases.get_release(writer.connection, release.id)
    counts = """
        select (select count(*) from stored_concept where release_id = %(id)s),
               (select count(*) from stored_description where release_id = %(id)s),
               (select count(*) from stored_relationship where release_id = %(id)s),
               (select count(*) from stored_member where release_id = %(id)s)
    """
    [(concepts, descriptions, relationships, members)] = writer.connection.execute(counts, {"id": release.id})
    return LoadReport(
        release=release.label,
        is_new=is_new,
        is_current=release.is_current,
        concepts=concepts,
        active_concepts=release.active_count,
        descriptions=descriptions,
        relationships=relationships,
        refset_members=members,
        models=release.models,
        notes=notes,
    )
