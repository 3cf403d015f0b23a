import pickle

import numpy as np
import pandas as pd
import pytest
from sklearn.datasets import load_wine
from sklearn.model_selection import cross_val_score
from sklearn.utils.estimator_checks import parametrize_with_checks

from contactrules.sklearn import RuleClassifier


@parametrize_with_checks(
    [RuleClassifier(rounds=30), RuleClassifier("biohel"), RuleClassifier("spea", runs=10)]
)
def test_scikit_learns_own_checks(estimator, check):
    check(estimator)


def test_it_learns_wine():
    assert cross_val_score(RuleClassifier(random_state=1), *load_wine(return_X_y=True)).mean() > 0.9


@pytest.mark.parametrize("learner", ["boosted", "biohel"])
def test_a_frame_gives_the_rules_and_classes_of_the_command(run, learner):
    random = np.random.default_rng(1)
    frame = pd.DataFrame(
        {
            "time": 1_700_000_000 + random.integers(0, 40, 300),
            "colour": pd.Categorical(random.choice(["red", "green", "blue", None], 300)),
            "size": np.where(random.random(300) < 0.1, np.nan, random.random(300).round(2)),
        }
    )
    ripe = np.where((frame["time"] % 100 > 19) & (frame["colour"] == "red"), "yes", "no")
    frame.assign(ripe=ripe).to_csv("t.csv", index=False)
    model = RuleClassifier(learner, random_state=7).fit(frame, ripe)
    assert run(f"learn t.csv --learner {learner} --seed 7 -o m").startswith(model.rules_)

    frame["colour"] = frame["colour"].cat.rename_categories({"blue": "unseen"})
    frame.to_csv("t.csv", index=False)
    assert list(pickle.loads(pickle.dumps(model)).predict(frame)) == run("classify m t.csv").split()
