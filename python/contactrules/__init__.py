"""Protein contact prediction by rules that a person can read.

Residues count from 1, as in every file that contactrules writes; only the matrix counts from 0.
Notes go to the logger ``contactrules``. The rule learners are in ``contactrules.sklearn``.
"""

from ._evaluation import Evaluation, Score, evaluate
from ._explanation import Clause, Explanation, Rule
from ._native import VERSION, Error
from ._prediction import Contact, Prediction, Residue, predict

__version__ = VERSION
__all__ = [
    "Clause",
    "Contact",
    "Error",
    "Evaluation",
    "Explanation",
    "Prediction",
    "Residue",
    "Rule",
    "Score",
    "evaluate",
    "predict",
]
