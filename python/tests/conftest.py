import os
import shutil
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


@pytest.fixture(autouse=True)
def no_weights(monkeypatch, tmp_path):
    monkeypatch.setenv("HF_HUB_CACHE", str(tmp_path / "no-weights"))
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    monkeypatch.delenv("CONTACTRULES_WEIGHTS", raising=False)
    monkeypatch.chdir(tmp_path)
    for name in ("dhfr.a3m", "dhfr.pdb"):
        shutil.copy(ROOT / "examples" / name, tmp_path)


@pytest.fixture
def program():
    return os.environ.get("CONTACTRULES_PROGRAM", str(ROOT / "target/debug/contactrules"))


@pytest.fixture
def run(program):
    def run(arguments):
        done = subprocess.run(
            [program, *arguments.split()], capture_output=True, text=True, check=False
        )
        assert done.returncode == 0, done.stderr
        return done.stdout

    return run
