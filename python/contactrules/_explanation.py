"""The rules behind one pair."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any, NamedTuple


class Clause(NamedTuple):
    """One condition of a rule. It is opaque if it reads a signal of the language model."""

    attribute: str
    words: str
    value: float | None
    is_opaque: bool


class Rule(NamedTuple):
    """A rule whose clauses all held, and what it added to the log-odds."""

    part: str
    weight: float
    clauses: list[Clause]


@dataclass(frozen=True)
class Explanation:
    """A prediction with its rules. It prints as ``contactrules explain`` does.

    ``log_odds`` is the sum of ``bias``, the rules' weights and ``unlisted_weight``. ``rests_on``
    explains earlier predictions that the strongest rules read; those have no ``probability``.
    """

    claim: str
    probability: float | None
    log_odds: float
    bias: float
    rules: list[Rule] = field(repr=False)
    unlisted_weight: float
    sources: dict[str, float] = field(repr=False)
    rests_on: list[Explanation] = field(repr=False)
    _text: str = field(repr=False)

    def __str__(self) -> str:
        return self._text or repr(self)


def from_json(own: dict[str, Any], probability: float | None = None, text: str = "") -> Explanation:
    rules = [
        Rule(rule["part"], rule["weight"], [Clause(**clause) for clause in rule["clauses"]])
        for rule in own["rules"]
    ]
    return Explanation(
        claim=own["claim"],
        probability=probability,
        log_odds=own["log_odds"],
        bias=sum(own["biases"]),
        rules=rules,
        unlisted_weight=sum(side["weight"] for side in own.get("weaker", [])),
        sources=dict(own["sources"]),
        rests_on=[from_json(earlier) for earlier in own["rests_on"]],
        _text=text,
    )
