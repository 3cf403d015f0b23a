"""Learn boosted rules with mlrl-boomer's defaults on one thread.

Usage: boomer.py TRAIN TEST prints the accuracy on TEST, and the CPU seconds of learning and
predicting. The files are dense ARFF as contactrules writes it, with the class last.
"""

import csv
import sys
import time
from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy
from mlrl.boosting import BoomerClassifier
from numpy.typing import NDArray

Codes = dict[str, int] | None


def split(lines: Iterable[str]) -> Iterator[list[str]]:
    return csv.reader(lines, quotechar="'", escapechar="\\")


def codes_of(declaration: str) -> Codes:
    if not declaration.endswith("}"):
        return None
    names = next(split([declaration[declaration.index("{") + 1 : -1]]))
    return {name: code for code, name in enumerate(names)}


def value(cell: str, codes: Codes) -> float:
    if cell == "?":
        return float("nan")
    return float(cell) if codes is None else codes[cell]


def read(path: str) -> tuple[NDArray[numpy.float32], NDArray[numpy.int64], list[Codes]]:
    header, data = Path(path).read_text().split("@data\n")
    columns = [codes_of(line) for line in header.splitlines()[1:]]
    rows = [list(map(value, row, columns)) for row in split(data.splitlines())]
    table = numpy.array(rows, numpy.float32)
    return table[:, :-1], table[:, -1].astype(numpy.int64), columns


def main(train: str, test: str) -> None:
    (rows, classes, columns), (new_rows, truth, _) = read(train), read(test)
    nominal = [place for place, codes in enumerate(columns[:-1]) if codes]
    # It would read a label of many classes as binary, so each class gets a label of its own.
    labels = numpy.eye(len(columns[-1] or ()), dtype=numpy.uint8)[classes]
    is_binary = labels.shape[1] == 2
    learner = BoomerClassifier(
        parallel_rule_refinement="false",
        parallel_statistic_update="false",
        parallel_prediction="false",
    )
    start = time.process_time()
    learner.fit(rows, labels[:, 1:] if is_binary else labels, nominal_feature_indices=nominal)
    scores = numpy.reshape(learner.predict(new_rows, predict_scores=True), (len(new_rows), -1))
    print("seconds", time.process_time() - start)
    predicted = scores[:, 0] > 0 if is_binary else scores.argmax(axis=1)
    print("accuracy", numpy.mean(predicted == truth))


if __name__ == "__main__":
    main(*sys.argv[1:])
