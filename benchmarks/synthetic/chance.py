"""Seeded random draws, by the column."""

import numpy as np
import polars as pl
from numpy.typing import NDArray

from termserver import sctid

Integers = NDArray[np.int64]
Mask = NDArray[np.bool_]

_NAMESPACE = 9_999_999
_LONG_FORM_SHARE = 0.1


class Chance:
    def __init__(self, seed: int) -> None:
        self.generator = np.random.default_rng(seed)

    def below(self, limit: int | Integers, count: int) -> Integers:
        return self.generator.integers(0, limit, count)

    def mask(self, share: float, count: int) -> Mask:
        return self.generator.random(count) < share

    def sometimes(self, share: float, count: int) -> pl.Expr:
        return pl.lit(pl.Series(self.mask(share, count)))

    def weighted(self, weights: NDArray[np.float64], count: int) -> Integers:
        return self.generator.choice(len(weights), count, p=weights / weights.sum())

    def zipf(self, limit: int, count: int, skew: float = 1.0, flat_top: float = 0.0) -> Integers:
        """Ranks below `limit`. About the first `flat_top` of them are equally likely (Zipf-Mandelbrot)."""
        return self.weighted((np.arange(1.0, limit + 1) + flat_top) ** -skew, count)

    def pick(self, values: list[int] | list[str] | pl.Series, count: int, skew: float = 0.0) -> pl.Series:
        return pl.Series(values).gather(self.zipf(len(values), count, skew))

    def rows(self, frame: pl.DataFrame, count: float) -> pl.DataFrame:
        """Rows drawn with replacement."""
        return frame[self.below(len(frame), round(count))]

    def share_of(self, frame: pl.DataFrame, share: float) -> pl.DataFrame:
        return frame.filter(self.mask(share, len(frame)))

    def shuffled(self, frame: pl.DataFrame) -> pl.DataFrame:
        return frame[self.generator.permutation(len(frame))]

    def uuids(self, count: int) -> pl.Series:
        octets = self.generator.integers(0, 256, (count, 16), dtype=np.uint8)
        octets[:, 6] = octets[:, 6] & 0x0F | 0x40
        octets[:, 8] = octets[:, 8] & 0x3F | 0x80
        text = np.frombuffer(octets.tobytes().hex().encode(), np.uint8).reshape(count, 32)
        dashed = np.ascontiguousarray(np.insert(text, [8, 12, 16, 20], ord("-"), axis=1))
        return pl.Series(dashed.view("S36").ravel()).cast(pl.String)

    def sctids(self, component: sctid.Component, count: int) -> Integers:
        """Distinct identifiers of up to 18 digits, some with a namespace, in no order."""
        items = self.generator.permutation(100 + np.cumsum(1 + self.below(10**8 // (count + 1), count)))
        long_form = (items * 10**7 + _NAMESPACE) * 100 + 10
        return _with_check_digits(
            np.where(self.mask(_LONG_FORM_SHARE, count), long_form, items * 100) + component
        )


def _with_check_digits(numbers: Integers) -> Integers:
    """`sctid.check_digit` for a whole array."""
    products, permutations = np.array(sctid.PRODUCT), np.array(sctid.PERMUTATION)
    product, rest, position = np.zeros_like(numbers), numbers, 1
    while (unfinished := rest > 0).any():
        rest, digit = np.divmod(rest, 10)
        product = np.where(unfinished, products[product, permutations[position % 8][digit]], product)
        position += 1
    checked: Integers = numbers * 10 + np.array(sctid.INVERSE)[product]
    return checked
