"""Smallest DNFs and decision trees for random samples, and for the data sets that scikit-learn ships."""

import json
import os
import subprocess
from functools import partial
from pathlib import Path

from harness import Case, Job

REAL_SAMPLES = [
    ("wine", 1, 15, 5),
    ("breast_cancer", 1, 2, 5),
    ("breast_cancer", 1, 3, 5),
    ("digits", 0, 1, 5),
    ("digits", 6, 2, 5),
]
"""A data set, the class that is true, the cuts of each feature, and the depth."""


def pla(file, n, labels):
    """Write labelled points, and return the file."""
    rows = "".join(f"{point:0{n}b} {label:d}\n" for point, label in labels.items())
    file.write_text(f".i {n}\n.o 1\n.type fr\n{rows}.e\n")
    return file


def covers(solver, n, points, density, rng, folder):
    """So many random points, with random labels."""
    for number in range(5):
        labels = {point: rng.random() < density for point in rng.sample(range(2**n), points)}
        file = pla(folder / f"{number}.pla", n, labels)
        yield Case(str(number), ["consistent", "dnf", "--sample", file, "--smallest"], ["prime_cover.py", file, solver])


def tree_case(label, file, depth):
    """Both sides get the same bound on depth."""
    ours = ["consistent", f"decision-tree:depth={depth}", "--sample", file, "--smallest"]
    return Case(label, ours, ["streed_tree.py", file, depth])


def random_trees(rng, folder):
    """Random points, with random labels."""
    for number, (n, points, depth) in enumerate([(40, 80, 6), (50, 70, 6), (70, 60, 5), (80, 70, 5), (30, 90, 7)]):
        labels = {rng.getrandbits(n): rng.random() < 0.5 for _ in range(points)}
        yield tree_case(f"{points} points on {n} variables", pla(folder / f"{number}.pla", n, labels), depth)


def real_trees(_, folder):
    """Each feature is cut at a few quantiles, and one class is set against the rest."""
    for name, label, cuts, depth in REAL_SAMPLES:
        command = [
            os.environ["PEERS"],
            Path(__file__).parent.parent / "peers" / "data_sets.py",
            name,
            str(label),
            str(cuts),
        ]
        n, rows = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
        yield tree_case(f"{name}, {n} variables", pla(folder / f"{name}-{label}-{cuts}.pla", n, dict(rows)), depth)


JOBS = [
    *(
        Job(f"Smallest DNF, {inputs}", f"All primes, and a cover by {peer}", 2, partial(covers, solver, *sizes))
        for inputs, sizes in [
            ("270 points on 13 variables", (13, 270, 0.5)),
            ("tables on 10 variables", (10, 1024, 0.67)),
        ]
        for peer, solver in [("HiGHS", "highs"), ("CP-SAT", "cpsat")]
    ),
    Job("Smallest tree, random samples", "STreeD", 2, random_trees),
    Job("Smallest tree, real samples", "STreeD", 2, real_trees),
]
