"""CASP's scores of a prediction against a structure."""

from __future__ import annotations

import json
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from . import _native
from ._prediction import Path, Prediction

Range = Literal["short", "medium", "long"]
Top = Literal["5", "L/10", "L/5", "L/2", "L"]


class Score(NamedTuple):
    """The best pairs of one range of separation. ``ceiling`` is a perfect list's precision."""

    range: Range
    top: Top
    list_size: int
    predicted: int
    correct: int
    true_contacts: int
    precision: float
    ceiling: float
    xd: float


@dataclass(frozen=True)
class Evaluation:
    """The scores, and how the prediction was laid on the structure."""

    chain: str
    numbering: str
    agreement: dict[str, int | None]
    calls: dict[str, float]
    scores: list[Score] = field(repr=False)

    def score(self, range: Range = "long", top: Top = "L/5") -> Score:
        """One of the scores."""
        return {(own.range, own.top): own for own in self.scores}[range, top]


def evaluate(
    prediction: Prediction | Path,
    native: Path,
    *,
    chain: str | None = None,
    query: Path | None = None,
    threshold: float | None = None,
) -> Evaluation:
    """Scores a prediction, or any program's file, against a PDB or mmCIF file.

    The options are those of ``contactrules evaluate``.
    """
    given = prediction._native if isinstance(prediction, Prediction) else prediction
    result = json.loads(_native.evaluate(given, native, chain, query, threshold))
    return Evaluation(**{**result, "scores": [Score(**own) for own in result["scores"]]})
