import json
import multiprocessing
import os
import threading
from pathlib import Path

import numpy as np
import pytest

import contactrules
from contactrules import evaluate, predict

GB1 = "MTYKLILNGKTLKGETTTEAVDAATAEKVFKQYANDNGVDGEWTYDDATKTFTVTE"


def test_the_matrix_the_list_and_the_rules_are_the_commands(run):
    prediction = predict("dhfr.a3m")
    listed = json.loads(run("predict dhfr.a3m --json"))["contacts"]
    assert [own[:4] for own in prediction.contacts] == [tuple(own.values())[:4] for own in listed]
    assert prediction.matrix.shape == (158, 158)
    assert np.array_equal(prediction.matrix, prediction.matrix.T)
    best = prediction.top(1)[0]
    assert prediction.matrix[best.i - 1, best.j - 1] == best.probability
    assert best.probability == pytest.approx(listed[0]["probability"])

    why = prediction.explain(best.j, best.i)
    assert str(why) == run(f"explain dhfr.a3m {best.i} {best.j}")
    total = why.bias + why.unlisted_weight + sum(rule.weight for rule in why.rules)
    assert total == pytest.approx(listed[0]["log_odds"], abs=1e-3)
    assert len(prediction.explain(best.i, best.j, top=None).rules) > len(why.rules) == 10
    residues = json.loads(run("residues dhfr.a3m --json"))["residues"]
    assert [own._asdict() for own in prediction.residues] == residues


def test_a_path_a_text_and_rows_give_the_same():
    rows = [GB1, GB1.replace("K", "R"), "--" + GB1[2:].replace("T", "S")]
    text = "".join(f">r{k}\n{row}\n" for k, row in enumerate(rows))
    Path("x.a3m").write_text(text)
    expected = predict("x.a3m").matrix
    for source in (Path("x.a3m"), [Path("x.a3m")], text, rows, np.array(rows)):
        assert np.array_equal(predict(source).matrix, expected)
    assert not np.array_equal(predict(GB1).matrix, expected)
    assert np.array_equal(predict(GB1.lower()).matrix, predict(GB1).matrix)


def test_evaluate_and_files_are_the_commands(run):
    prediction = predict("dhfr.a3m", "mecomap")
    prediction.write("p.rr")
    assert Path("p.rr").read_text() == run("predict dhfr.a3m --model mecomap")
    expected = json.loads(run("evaluate p.rr dhfr.pdb --json"))["targets"][0]["scores"]
    for given in (prediction, "p.rr"):
        assert [own._asdict() for own in evaluate(given, "dhfr.pdb").scores] == expected
    assert evaluate(prediction, Path("dhfr.pdb")).score("long", "L/5").list_size == 32
    prediction.report("map.svg", native="dhfr.pdb")
    assert "true contacts" in Path("map.svg").read_text()


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("absent", "absent: cannot open"),
        (">a\nMK1!\n", "the input:2"),
        ([GB1, GB1[1:]], "the input:"),
        (["dhfr.a3m"], "pathlib.Path"),
        (">a\nMKV\n>b\nMKVWW\n", "batch of 2"),
        ([], "empty"),
    ],
)
def test_bad_input_is_an_error_that_names_the_cause(source, message):
    with pytest.raises(contactrules.Error, match=message):
        predict(source)


def test_an_output_replaces_no_input_and_its_options_are_checked():
    prediction = predict("dhfr.a3m", "mecomap")
    for write, message in [
        (lambda: prediction.write("dhfr.a3m", "rr"), "replace an input"),
        (lambda: prediction.write("dhfr.pdb", "pymol", native="dhfr.pdb"), "replace an input"),
        (lambda: prediction.write("x.cst", native="dhfr.pdb"), "only the formats pymol"),
        (lambda: prediction.write("x.cst", threshold=50), "from 0 to 1"),
        (lambda: prediction.report("x.html", threshold=float("nan")), "from 0 to 1"),
    ]:
        with pytest.raises(contactrules.Error, match=message):
            write()
    assert sorted(os.listdir()) == ["dhfr.a3m", "dhfr.pdb"]


def test_notes_are_logged_and_a_raw_score_has_no_rules(caplog):
    predict([GB1, GB1.replace("K", "R")], "mi")
    with pytest.raises(contactrules.Error, match="no rules"):
        predict("dhfr.a3m", "mi").explain(1, 20)
    predict(GB1[:20] + "X" * 20)
    assert "20 of 40 residues are unknown" in caplog.text


def test_another_thread_runs_while_it_predicts():
    # The prediction cannot end until Python code feeds it its input.
    os.mkfifo("pipe")
    results = []
    worker = threading.Thread(target=lambda: results.append(predict("pipe").sequence), daemon=True)
    worker.start()
    with open("pipe", "w") as pipe:
        pipe.write(f">q\n{GB1}\n")
    worker.join()
    assert results == [GB1]


def best_pair(sequence):
    return predict(sequence).top(1)


def test_a_forked_process_can_predict():
    expected = best_pair(GB1)
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert pool.apply_async(best_pair, [GB1]).get(timeout=300) == expected
