"""Prints the seconds of a first prediction by our own package, after its import."""

import sys
import time

import contactrules

start = time.perf_counter()
prediction = contactrules.predict(sys.argv[1], "alignment")
assert prediction.matrix.any() and prediction.contacts
print(time.perf_counter() - start)
