"""Each format, read by a program that it is meant for."""

import json
import subprocess
from pathlib import Path

import numpy as np
import pytest

MECOMAP = "predict dhfr.a3m --model mecomap"


@pytest.fixture
def contacts(run):
    return json.loads(run(f"{MECOMAP} --json"))["contacts"]


def test_numpy_reads_both_matrices(run, contacts):
    run(f"{MECOMAP} -o m.npy")
    run(f"{MECOMAP} -o m.mat")
    expected = np.zeros((158, 158), np.float32)
    for own in contacts:
        expected[own["i"] - 1, own["j"] - 1] = own["probability"]
    assert np.array_equal(np.load("m.npy"), expected + expected.T)
    assert np.array_equal(np.loadtxt("m.mat", np.float32), expected + expected.T)


@pytest.mark.outside
def test_conkit_reads_rr_and_the_matrix(run, contacts):
    import conkit.io

    for name, kind in (("p.rr", "casprr"), ("m.mat", "ccmpred")):
        run(f"{MECOMAP} -o {name}")
        read = {own.id: own.raw_score for own in conkit.io.read(name, kind).top_map}
        for own in contacts:
            assert read[own["i"], own["j"]] == pytest.approx(own["probability"])


@pytest.mark.outside
@pytest.mark.parametrize("count", [0, 5])
def test_boltzs_input_is_yaml_of_its_schema(run, contacts, count):
    import yaml

    document = yaml.safe_load(run(f"{MECOMAP} --format boltz --threshold 0 --top {count}"))
    assert len(document["sequences"][0]["protein"]["sequence"]) == 158
    assert document["constraints"] == [
        {"contact": {"token1": ["A", own["i"]], "token2": ["A", own["j"]], "max_distance": 8.0}}
        for own in contacts[:count]
    ]


def renumbered(chain):
    """The example, from a negative number, and with an insertion code on every third residue."""
    lines, places = [], {}
    for line in Path("dhfr.pdb").read_text().splitlines():
        if line.startswith("ATOM"):
            place = places.setdefault(line[22:27], len(places))
            number, code = place * 2 // 3 - 20, " A "[place % 3]
            lines.append(f"{line[:21]}{chain}{number:>4}{code}{line[27:]}\n")
    return "".join(lines)


@pytest.mark.outside
@pytest.mark.parametrize("chain", ["b", " "])
def test_pymol_draws_each_pair_once_and_at_its_distance(run, chain):
    Path("n.pdb").write_text(renumbered(chain))
    run(f"{MECOMAP} --native n.pdb --threshold 0 -o c.pml")
    Path("measure.py").write_text(
        "import json, math\n"
        "def lengths(name):\n"
        "    points = cmd.get_session(name, 1, 1)['names'][0][5][2][0][1]\n"
        "    ends = [points[k : k + 3] for k in range(0, len(points), 3)]\n"
        "    return list(map(math.dist, ends[::2], ends[1::2]))\n"
        "print('LENGTHS', json.dumps([lengths('contacts_met'), lengths('contacts_unmet')]))\n"
    )
    command = ["/usr/bin/python3", "-m", "pymol", "-cq", "n.pdb", "c.pml", "measure.py"]
    log = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    assert "Error" not in log, log
    met, unmet = json.loads(log.split("LENGTHS")[-1].splitlines()[0])
    assert len(met) + len(unmet) == 158
    assert max(met) < 8 <= min(unmet)
