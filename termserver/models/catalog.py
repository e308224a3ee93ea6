"""Trains a model beside the live one, publishes it, and remembers its settings for the next release."""

import importlib
import inspect
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from psycopg.types.json import Jsonb

from termserver.db.writer import Writer
from termserver.errors import InputError
from termserver.models.job import Job
from termserver.models.names import DEFAULT_MODELS, MODELS
from termserver.models.settings import DEFAULT_SEED, MAX_SEED, check_count
from termserver.releases import Release

Settings = Mapping[str, Any]


def check_names(names: Iterable[str]) -> None:
    for name in names:
        if name not in MODELS:
            raise InputError(f"There is no model {name!r}. The models are {', '.join(MODELS)}.")


def to_train(requested: Sequence[str] | None, of_current_release: Sequence[str]) -> list[str]:
    wanted = {*DEFAULT_MODELS, *of_current_release} if requested is None else set(requested)
    if "text2node" in wanted:
        wanted.add("node2vec")
    return [name for name in MODELS if name in wanted]


def train_and_remember(writer: Writer, release: Release, name: str, settings: Settings) -> int:
    """What a user asks for: these settings, and the defaults for the rest, hold for later releases too."""
    model_id = train(writer, release, name, settings)
    settings = {key: value for key, value in settings.items() if key != "examples"}  # Their rows are kept.
    writer.connection.execute(
        """
        insert into training_settings (terminology, model, settings) values (%s, %s, %s)
        on conflict (terminology, model) do update set settings = excluded.settings
        """,
        [release.terminology, name, _as_json(settings)],
    )
    return model_id


def train_for_load(writer: Writer, release: Release, names: Sequence[str], corpus: Path | None) -> list[str]:
    """Train with the terminology's remembered settings. Returns notes on those that could not be used."""
    notes = []
    for name in names:
        settings, lost = remembered(writer, release.terminology, name)
        if corpus and "corpus" in inspect.signature(_trainer(name)).parameters:
            lost.pop("corpus", None)
            train_and_remember(writer, release, name, {**settings, "corpus": corpus})
        else:
            train(writer, release, name, settings)
        notes += [
            f"{name} was trained without its {key}: there is no file {file}." for key, file in lost.items()
        ]
    return notes


def remembered(writer: Writer, terminology: str, name: str) -> tuple[dict[str, Any], dict[str, Path]]:
    """The settings that can be used again, and those that name a file which is gone."""
    query = "select settings from training_settings where terminology = %s and model = %s"
    (stored,) = writer.connection.execute(query, [terminology, name]).fetchone() or ({},)
    settings = {
        key: Path(value["file"]) if isinstance(value, dict) else value for key, value in stored.items()
    }
    lost = {key: value for key, value in settings.items() if isinstance(value, Path) and not value.is_file()}
    return {key: value for key, value in settings.items() if key not in lost}, lost


def train(
    writer: Writer, release: Release, name: str, settings: Settings, withheld: frozenset[str] = frozenset()
) -> int:
    """Returns the new model's id. Settings are scalars or `Path`s."""
    trainer = _trainer(name)
    try:
        inspect.signature(trainer).bind(None, **settings)
    except TypeError as error:
        raise InputError(f"Training {name} {error}.") from None
    check_count("seed", settings.get("seed", DEFAULT_SEED), 0, MAX_SEED)
    (model_id,) = writer.connection.execute(
        "insert into stored_model (release_id, name, settings) values (%s, %s, %s) returning id",
        [release.id, name, _as_json(settings)],
    ).fetchall()[0]
    trainer(Job(writer, release, name, model_id, withheld), **settings)
    _publish(writer, release, name, model_id)
    return int(model_id)


def _publish(writer: Writer, release: Release, name: str, model_id: int) -> None:
    replaced = "select id from stored_model where release_id = %s and name = %s and is_live"
    with writer.publishing() as connection:
        dependants = connection.execute(
            f"select name from stored_model where built_on = ({replaced})", [release.id, name]
        ).fetchall()
        connection.execute(f"delete from stored_model where id = ({replaced})", [release.id, name])
        connection.execute("update stored_model set is_live = true where id = %s", [model_id])
    for (dependant,) in dependants:
        writer.progress.note(
            f"{dependant} was tied to the old {name} vectors. Run `termserver train {dependant}` again."
        )


def _trainer(name: str) -> Callable[..., None]:
    check_names([name])
    trainer: Callable[..., None] = importlib.import_module(f"termserver.models.{name}").train
    return trainer


def _as_json(settings: Settings) -> Jsonb:
    return Jsonb({k: {"file": str(v.absolute())} if isinstance(v, Path) else v for k, v in settings.items()})
