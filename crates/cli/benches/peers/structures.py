"""Read structures with gemmi, or score contacts with ConKit.

Usage:
  structures.py copies PDB COUNT OUT  writes the first chain COUNT times, to OUT.pdb and OUT.cif
  structures.py read FILE             reads a structure
  structures.py evaluate RR PDB       finds the long-range top-L precision
The last two print their CPU seconds, without those that Python takes to start and import.
"""

import string
import sys
import time
from collections.abc import Callable

import conkit.io
import gemmi


def copies(path: str, count: str, out: str) -> None:
    structure = gemmi.read_structure(path)
    for name in (string.ascii_letters + string.digits)[: int(count) - 1]:
        structure[0].add_chain(structure[0][0]).name = "z" + name
    structure.setup_entities()
    structure.write_pdb(f"{out}.pdb")
    structure.make_mmcif_document().write_file(f"{out}.cif")


def best_seconds(work: Callable[[], object], runs: int) -> float:
    def once() -> float:
        start = time.process_time()
        work()
        return time.process_time() - start

    return min(once() for _ in range(runs))


def read(path: str) -> None:
    print(best_seconds(lambda: gemmi.read_structure(path), 5))


def evaluate(prediction: str, native: str) -> None:
    def long_range_precision() -> object:
        contacts = conkit.io.read(prediction, "casprr").top_map
        truth = conkit.io.read(native, "pdb").top_map
        contacts.set_sequence_register()
        contacts.remove_neighbors(min_distance=24, inplace=True)
        contacts.sort("raw_score", reverse=True, inplace=True)
        return contacts[: contacts.sequence.seq_len].match(truth).precision

    # The first run imports more modules.
    print(best_seconds(long_range_precision, 2))


if __name__ == "__main__":
    globals()[sys.argv[1]](*sys.argv[2:])
