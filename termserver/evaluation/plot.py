"""Gathers what the picture of a phrase shows, and saves it."""

import json
from pathlib import Path

import numpy as np
from psycopg.rows import scalar_row

from termserver.db.pool import Pool
from termserver.errors import InputError, SetupError
from termserver.files.replacing import replacing
from termserver.mapping import Mapper, as_text
from termserver.models.live import LiveModel
from termserver.restriction import Restriction

FORMATS = ("png", "svg", "pdf")
MIN_CONCEPTS, MAX_CONCEPTS = 2, 100


def plot(pool: Pool, model: LiveModel, phrase: str, path: Path, k: int, restriction: Restriction) -> None:
    file_format = path.suffix.lower().removeprefix(".")
    if file_format not in FORMATS:
        raise InputError(f"The picture's name must end in .{', .'.join(FORMATS)}; it is {path.name}.")
    if not MIN_CONCEPTS <= k <= MAX_CONCEPTS:
        raise InputError(f"A picture holds {MIN_CONCEPTS} to {MAX_CONCEPTS} concepts, not {k}.")
    try:
        from termserver.evaluation.picture import draw
    except ImportError as error:
        raise SetupError("Plotting needs more packages: pip install 'termserver[plot]'") from error

    (point,) = model.embed(pool, [as_text(phrase)])
    (matches,) = Mapper(pool, model.release_id, k, model.name, restriction).map_batch([phrase])
    query = """
        select termserver._concept_vector(space, termserver._concept_id(space.release_id, code))::text
        from termserver._space(termserver._live_model(%s)) as space,
             unnest(%s::text[]) with ordinality as code
        order by ordinality
    """
    vectors = pool.rows(scalar_row, query, [model.id, [m.concept_code for m in matches if m.concept_code]])
    placed = [(match, vector) for match, vector in zip(matches, vectors, strict=False) if vector]
    if point is None or len(placed) < MIN_CONCEPTS:
        raise InputError(f"There is nothing to plot: {model.name} finds too few concepts near {phrase!r}.")

    matrix = np.array([json.loads(vector) for vector in (point, *(vector for _, vector in placed))])
    figure = draw(phrase, [match for match, _ in placed], matrix, model.name)
    with replacing(path) as file:
        figure.savefig(file, format=file_format, dpi=120, bbox_inches="tight")
