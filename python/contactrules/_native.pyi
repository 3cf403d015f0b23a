from collections.abc import Mapping, Sequence
from os import PathLike
from typing import TypeAlias, final

import numpy as np
from numpy.typing import NDArray

__all__ = ["VERSION", "Classifier", "Error", "Models", "Prediction", "evaluate", "models_at_hand"]

_Path: TypeAlias = str | PathLike[str]
_Structure: TypeAlias = tuple[_Path | None, str | None]

VERSION: str

class Error(ValueError): ...

def models_at_hand(weights: _Path | None) -> list[str]: ...
def evaluate(
    prediction: Prediction | _Path,
    native: _Path,
    chain: str | None,
    query: _Path | None,
    threshold: float | None,
) -> str: ...

@final
class Models:
    def __new__(
        cls, model: _Path | None, weights: _Path | None, offline: bool, threads: int | None
    ) -> Models: ...
    def predict(
        self,
        source: str | Sequence[_Path],
        name: str,
        query: str | None,
        is_aligned: bool,
        threads: int | None,
    ) -> Prediction: ...

@final
class Prediction:
    def heading(self) -> tuple[str, str, str, str, float | None]: ...
    def matrix(self) -> NDArray[np.float32]: ...
    def pairs(self, top: int) -> list[tuple[int, int, str, str, float]]: ...
    def explain(self, i: int, j: int, top: int | None) -> tuple[str, str]: ...
    def residues(self) -> str: ...
    def write(
        self,
        path: _Path,
        format: str | None,
        cut: tuple[int | None, float | None],
        structure: _Structure,
    ) -> None: ...
    def report(self, path: _Path, threshold: float | None, structure: _Structure) -> None: ...

@final
class Classifier:
    def __new__(cls, stored: bytes) -> Classifier: ...
    @staticmethod
    def learn(
        values: NDArray[np.float64],
        labels: NDArray[np.float64],
        columns: Sequence[tuple[str, Sequence[str] | None]],
        options: Mapping[str, object],
    ) -> Classifier: ...
    def probabilities(
        self, values: NDArray[np.float64], threads: int | None
    ) -> NDArray[np.float64]: ...
    def describe(self) -> str: ...
