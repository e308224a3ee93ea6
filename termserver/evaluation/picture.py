"""Draws a phrase among its nearest concepts, with t-SNE."""

import textwrap
from collections.abc import Sequence

import numpy as np
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from numpy.typing import NDArray
from scipy.optimize import linear_sum_assignment
from scipy.spatial.distance import cdist
from sklearn.manifold import TSNE

from termserver.results import Match

Points = NDArray[np.floating]

LABEL_WIDTH = 46
INCHES_PER_LABEL = 0.36
MARKERS = "osD^"


def draw(phrase: str, matches: Sequence[Match], vectors: Points, model: str) -> Figure:
    """`vectors` has the phrase's vector, and then one for each match."""
    points = _flatten(vectors)
    figure = Figure(figsize=(14, max(7, 1.5 + len(matches) / 2 * INCHES_PER_LABEL)))
    axes = figure.add_axes((0.25, 0.12, 0.5, 0.8), xticks=[], yticks=[], xlim=(0, 1), ylim=(0, 1))
    axes.spines[:].set_color("0.85")
    title = f"“{_shortened(phrase)}”: the {len(matches)} nearest concepts by {model} in {matches[0].release}"
    axes.set_title(title, parse_math=False)
    axes.scatter(points[0, 0], points[0, 1], marker="*", s=420, color="black", zorder=2, label="the phrase")

    hierarchies = [match.hierarchy or "No hierarchy" for match in matches]
    for number, hierarchy in enumerate(dict.fromkeys(hierarchies)):
        members = points[1:][[name == hierarchy for name in hierarchies]]
        marker, colour = MARKERS[number // 10 % len(MARKERS)], colormaps["tab10"](number % 10)
        axes.scatter(
            members[:, 0],
            members[:, 1],
            s=230,
            marker=marker,
            color=colour,
            alpha=0.6,
            zorder=3,
            label=hierarchy,
        )
    _label(axes, matches, points[1:])
    legend = axes.legend(
        loc="upper center", bbox_to_anchor=(0.5, -0.01), ncols=3, frameon=False, markerscale=0.6
    )
    for text in legend.get_texts():
        text.set(text=_shortened(text.get_text()), parse_math=False)
    return figure


def _flatten(vectors: Points) -> Points:
    """t-SNE, scaled into the unit square."""
    perplexity = min(15, (len(vectors) - 1) / 2)
    tsne = TSNE(perplexity=perplexity, metric="cosine", method="exact", init="random", random_state=0)
    points: Points = tsne.fit_transform(vectors)
    return np.asarray(0.05 + 0.9 * (points - points.min(axis=0)) / np.ptp(points, axis=0).clip(min=1e-9))


def _label(axes: Axes, matches: Sequence[Match], points: Points) -> None:
    """Names go in two columns beside the plot, where they cannot overlap each other or a point."""
    heights = np.linspace(0, 1, (len(matches) + 1) // 2 + 2)[1:-1]
    slots = np.array([(side, height) for side in (-0.01, 1.01) for height in heights])
    # The assignment with the least total length has no lines that cross.
    _, assigned = linear_sum_assignment(cdist(points, slots))
    for match, point, slot in zip(matches, points, slots[assigned], strict=True):
        axes.plot(*zip(point, slot, strict=True), color="0.8", linewidth=0.6, zorder=1, clip_on=False)
        axes.text(point[0], point[1], str(match.rank), ha="center", va="center", fontsize=8, zorder=4)
        name = textwrap.fill(
            f"{match.rank}. {match.concept_name}", LABEL_WIDTH, max_lines=2, placeholder=" …"
        )
        side = "right" if slot[0] < 0 else "left"
        axes.text(slot[0], slot[1], name, ha=side, va="center", fontsize=9, parse_math=False)


def _shortened(text: str) -> str:
    return textwrap.shorten(text, LABEL_WIDTH, placeholder=" …")
