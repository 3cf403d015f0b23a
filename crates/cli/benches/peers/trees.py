"""Learn boosted trees with LightGBM on one thread.

Usage: trees.py COLUMNS TRAIN LABELS TEST prints a score for each test row. The files hold float32
values, a column after another.
"""

import sys

import lightgbm
import numpy

SETTINGS = {
    "objective": "binary",
    "learning_rate": 0.1,
    "num_leaves": 63,
    "min_data_in_leaf": 100,
    "feature_fraction": 0.5,
    "num_threads": 1,
    "verbose": -1,
}
TREES = 300


def main(columns: int, train: str, labels: str, test: str) -> None:
    rows, new_rows = (numpy.fromfile(path, "f4").reshape(columns, -1).T for path in (train, test))
    examples = lightgbm.Dataset(rows, numpy.fromfile(labels, "f4"))
    scores = lightgbm.train(SETTINGS, examples, TREES).predict(new_rows, raw_score=True)
    numpy.savetxt(sys.stdout, numpy.asarray(scores), "%.6g")


if __name__ == "__main__":
    main(int(sys.argv[1]), *sys.argv[2:])
