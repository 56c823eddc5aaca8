"""The fewest leaves of a tree within a depth that fits a PLA file of labelled points, by STreeD.

It minimises the errors plus a cost for each test, which is so small that all the tests together cost less than one
error.
"""

import json
import sys
import time

import numpy as np
from prime_cover import read
from pystreed import STreeDClassifier

true, false = read(sys.argv[1])
inputs, labels = np.array([list(map(int, point)) for point in true + false]), [1] * len(true) + [0] * len(false)
depth = int(sys.argv[2])
solver = STreeDClassifier("cost-complex-accuracy", max_depth=depth, cost_complexity=0.5**depth / len(labels))
start = time.perf_counter()
solver.fit(inputs, labels)
seconds = time.perf_counter() - start
fits = solver.predict(inputs).tolist() == labels
print(json.dumps({"value": solver.get_n_leaves() if fits else "inf", "seconds": seconds}))
