"""A data set of scikit-learn as JSON: the number of variables, and pairs of a point and a label.

The arguments are its name, the class that is true, and the number of quantiles at which each feature is cut.
"""

import json
import sys

import numpy as np
from sklearn import datasets

name, label, cuts = sys.argv[1], int(sys.argv[2]), int(sys.argv[3])
features, classes = getattr(datasets, f"load_{name}")(return_X_y=True)
table = np.hstack([features > cut for cut in np.quantile(features, np.arange(1, cuts + 1) / (cuts + 1), axis=0)])
points = [int("".join("01"[bit] for bit in row), 2) for row in table.tolist()]
print(json.dumps([table.shape[1], list(zip(points, (classes == label).tolist(), strict=True))]))
