"""The rule learners as a scikit-learn classifier. Install ``contactrules[sklearn]``."""

from __future__ import annotations

from collections.abc import Sequence
from numbers import Integral
from typing import Any, Literal

import numpy as np
from joblib import effective_n_jobs
from numpy.typing import ArrayLike, NDArray
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.preprocessing import OrdinalEncoder
from sklearn.utils import Tags, check_array, check_random_state
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

from . import _native


class RuleClassifier(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """Rules that a person can read, as ``contactrules learn`` finds them.

    NaN is a missing value, and so is a category that was not seen in ``fit``.

    Args:
        learner: Weighted rules that add up, BioHEL's ordered rules, or MECoMaP's Pareto rules.
        rule_sets: How many sets of ``biohel`` or ``spea`` vote.
        rounds: The searches for a rule of ``boosted``, for each class.
        learning_rate: The share of a full step that a weight of ``boosted`` takes.
        breakpoint: The share of the rows that a rule of ``biohel`` should cover.
        runs: The searches of ``spea``.
        categorical_features: The names or places of the columns that are categories. By default,
            those of a pandas frame that are not numbers.
        random_state: An integer gives the rules that ``learn --seed`` gives.
        n_jobs: Threads; by default, one for each core. The rules do not depend on it.

    Attributes:
        classes_: The classes.
        rules_: The rules, as text.
    """

    def __init__(
        self,
        learner: Literal["boosted", "biohel", "spea"] = "boosted",
        *,
        rule_sets: int = 1,
        rounds: int | None = None,
        learning_rate: float | None = None,
        breakpoint: float | None = None,
        runs: int | None = None,
        categorical_features: Sequence[int | str] | None = None,
        random_state: int | np.random.RandomState | None = None,
        n_jobs: int | None = None,
    ) -> None:
        self.learner = learner
        self.rule_sets = rule_sets
        self.rounds = rounds
        self.learning_rate = learning_rate
        self.breakpoint = breakpoint
        self.runs = runs
        self.categorical_features = categorical_features
        self.random_state = random_state
        self.n_jobs = n_jobs

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = True
        return tags

    def fit(self, X: ArrayLike, y: ArrayLike) -> RuleClassifier:
        """Learns the rules."""
        dtypes = list(X.dtypes) if hasattr(X, "iloc") and X.ndim == 2 else []  # type: ignore[union-attr]
        cells, y = validate_data(self, _plain(X), y, dtype=None, ensure_all_finite=False)
        check_classification_targets(y)
        self.classes_, labels = np.unique(y, return_inverse=True)
        if len(self.classes_) < 2:
            raise ValueError("y has only one class")
        names = list(getattr(self, "feature_names_in_", (f"x{k}" for k in range(cells.shape[1]))))
        self._nominal = self._nominal_places(names, dtypes)

        columns: list[tuple[str, list[str] | None]] = [(name, None) for name in names]
        if self._nominal:
            self._encoder = OrdinalEncoder(handle_unknown="use_encoded_value", unknown_value=np.nan)
            self._encoder.fit(cells[:, self._nominal])
            for place, values in zip(self._nominal, self._encoder.categories_, strict=True):
                known = [str(value) for value in values if not _is_nan(value)]
                columns[place] = (names[place], known or ["?"])
        # Columns are matched by name, so the class needs one that none of them has.
        columns.append(("class" + "_" * max(map(len, names)), [str(c) for c in self.classes_]))

        seed = self.random_state
        if not isinstance(seed, Integral):
            seed = check_random_state(seed).randint(2**31)
        options = {**self.get_params(), "seed": seed, "threads": self._threads()}
        values, classes = self._numbers(cells), labels.astype(np.float64)
        self._rules = _native.Classifier.learn(values, classes, columns, options)
        self.rules_ = self._rules.describe()
        return self

    def predict_proba(self, X: ArrayLike) -> NDArray[np.float64]:
        """Each class's probability or, for rule sets, its share of the vote."""
        check_is_fitted(self)
        cells = validate_data(self, _plain(X), reset=False, dtype=None, ensure_all_finite=False)
        shares = self._rules.probabilities(self._numbers(cells), self._threads())
        return shares.reshape(-1, len(self.classes_))

    def predict(self, X: ArrayLike) -> NDArray[Any]:
        """The likeliest class of each row."""
        likeliest = self.predict_proba(X).argmax(axis=1)
        return np.asarray(self.classes_[likeliest])

    def _nominal_places(self, names: list[str], dtypes: list[Any]) -> list[int]:
        if self.categorical_features is None:
            return [place for place, dtype in enumerate(dtypes) if dtype.kind in "ObUS"]
        places = {key: k for k, name in enumerate(names) for key in (name, k)}
        for column in self.categorical_features:
            if column not in places:
                raise ValueError(f"categorical_features names {column!r}, which X does not have")
        return sorted({places[column] for column in self.categorical_features})

    def _numbers(self, cells: NDArray[Any]) -> NDArray[np.float64]:
        if self._nominal:
            codes = self._encoder.transform(cells[:, self._nominal])
            cells = cells.astype(object if cells.dtype.kind in "OUS" else np.float64)
            cells[:, self._nominal] = codes
        return np.asarray(check_array(cells, dtype=np.float64, ensure_all_finite="allow-nan"))

    def _threads(self) -> int | None:
        return None if self.n_jobs is None else int(effective_n_jobs(self.n_jobs))


def _is_nan(value: object) -> bool:
    return isinstance(value, (float, np.floating)) and bool(np.isnan(value))


def _plain(table: Any) -> Any:
    """A pandas frame that is not all numbers as objects, with NaN for each of its kinds of gap."""
    if not hasattr(table, "iloc") or table.ndim != 2:
        return table
    if all(dtype.kind in "iuf" for dtype in table.dtypes):
        return table
    return table.astype(object).where(table.notna(), np.nan)
