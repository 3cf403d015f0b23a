"""From a path, a string or rows to ranked contacts."""

from __future__ import annotations

import json
import os
import re
from collections.abc import Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._explanation import Explanation, from_json

Path = str | os.PathLike[str]

_MOST_LISTED = 500_000
# A short word in small letters is more likely the name of a missing file.
_BARE_SEQUENCE = re.compile(r"[A-Z][A-Z :-]*\*?|[A-Za-z :]{30,}\*?")


class Contact(NamedTuple):
    """A pair of residues, counted from 1. A raw model gives a score for the probability."""

    i: int
    j: int
    residue_i: str
    residue_j: str
    probability: float


class Residue(NamedTuple):
    """H, E or C, and three properties in five equally frequent states, from 0 to 4."""

    position: int
    residue: str
    secondary_structure: str
    accessibility: int
    coordination: int
    hull: int


class Prediction:
    """The contacts of one protein, as :func:`predict` gives them."""

    def __init__(self, native: _native.Prediction) -> None:
        self._native = native
        self.target, self.sequence, self.model, self.evidence, self.expected_precision = (
            native.heading()
        )

    def __repr__(self) -> str:
        return f"<Prediction of {self.target} by {self.model}, from {self.evidence}>"

    @cached_property
    def matrix(self) -> NDArray[np.float32]:
        """The L x L probabilities, indexed from 0. Pairs under 6 apart have 0."""
        return self._native.matrix()

    @cached_property
    def contacts(self) -> list[Contact]:
        """The pairs at separation 6 or more, best first; 500,000 at most."""
        return self.top(_MOST_LISTED)

    @cached_property
    def residues(self) -> list[Residue]:
        """The predicted states of each residue."""
        return [Residue(**row) for row in json.loads(self._native.residues())]

    def top(self, count: int) -> list[Contact]:
        """The best ``count`` pairs."""
        return list(map(Contact._make, self._native.pairs(count)))

    def explain(self, i: int, j: int, *, top: int | None = 10) -> Explanation:
        """The strongest ``top`` rules, or all, behind two residues that count from 1."""
        data, text = self._native.explain(i, j, top)
        reasons = json.loads(data)
        return from_json(reasons["explanation"], reasons["probability"], text)

    def write(
        self,
        path: Path,
        format: str | None = None,
        *,
        top: int | None = None,
        threshold: float | None = None,
        native: Path | None = None,
        chain: str | None = None,
    ) -> None:
        """Writes any format of ``contactrules predict``; by default that of the suffix, or RR."""
        self._native.write(path, format, (top, threshold), (native, chain))

    def report(
        self,
        path: Path,
        *,
        threshold: float | None = None,
        native: Path | None = None,
        chain: str | None = None,
    ) -> None:
        """Draws the map as a page (.html) or a figure (.svg, .png), against any structure."""
        self._native.report(path, threshold, (native, chain))


def predict(
    source: Path | Sequence[str] | Sequence[os.PathLike[str]],
    model: Path | None = None,
    *,
    name: str | None = None,
    query: str | None = None,
    aligned: bool = False,
    weights: Path | None = None,
    offline: bool = False,
    threads: int | None = None,
) -> Prediction:
    """Predicts the contacts of one protein.

    Args:
        source: A file; a bare sequence or a file's text; a list of aligned rows, the query first;
            or a list of ``pathlib.Path`` that share a stem.
        model: A built-in name or a model's file. By default, the best for the evidence and the
            weights at hand. Only a model that is named fetches ESM-2's weights.
        name: The target's name, where ``source`` is no file.
        query: The name of the alignment's row that is the query or, with files, a FASTA file.
        aligned: Whether FASTA records of one length with no gaps are an alignment.
        weights: ESM-2's ``model.safetensors`` or its folder, in place of the Hugging Face cache.
        offline: Never connect to the network.
        threads: By default, one for each core.

    Raises:
        Error: If the input is bad. The message names the file and the line.
    """
    given: str | list[Path]
    if isinstance(source, str) and _is_text(source):
        given = source
    elif isinstance(source, (str, os.PathLike)):
        given = [source]
    elif len(source) and all(isinstance(item, os.PathLike) for item in source):
        given = list(source)
    else:
        given, aligned = _as_fasta(source), True
    model = os.fspath(model) if model else None
    weights = os.fspath(weights or os.environ.get("CONTACTRULES_WEIGHTS", "")) or None
    models = _models(model, weights, offline, threads, _stamp(model, weights))
    return Prediction(models.predict(given, name or "", query, aligned, threads))


def _is_text(source: str) -> bool:
    if "\n" in source or source.startswith(">"):
        return True
    return bool(_BARE_SEQUENCE.fullmatch(source.strip())) and not os.path.isfile(source)


def _as_fasta(rows: Sequence[object]) -> str:
    records = []
    for number, row in enumerate(rows, 1):
        if not isinstance(row, str) or not re.fullmatch(r"[A-Za-z.*-]+", row.strip()):
            raise _native.Error(
                f"row {number} is not a string of residues and gaps; "
                "give several files as a list of pathlib.Path"
            )
        records.append(f">row{number}\n{row.strip()}\n")
    return "".join(records)


def _stamp(model: Path | None, weights: Path | None) -> object:
    """Changes when a model that was loaded is out of date."""
    if model is None:
        return tuple(_native.models_at_hand(weights))
    return os.path.isfile(model) and (os.path.abspath(model), os.stat(model).st_mtime_ns)


@lru_cache(maxsize=4)
def _models(
    model: Path | None, weights: Path | None, offline: bool, threads: int | None, _stamp: object
) -> _native.Models:
    return _native.Models(model, weights, offline, threads)
