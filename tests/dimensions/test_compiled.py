"""The compiled searches of the parameters, against brute force and against the searches in plain Python."""

import math
from random import Random

import pytest

from tests.dimensions.witnesses import UP_TO_FOUR, check
from tests.equivalence.test_game_solvers import with_images
from tests.matrices import best, matrix
from tests.speed_ups import force_compiled_parameters
from verifier.dimensions import cheap, forks
from verifier.formats.inputs import read_class
from verifier.model import pacing

NAMES = ["vc", "littlestone", "mq", "star", "teaching", "min_teaching", "nctd", "sq_dim"]


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize("stride", [17, pytest.param(1, marks=pytest.mark.slow)])
def test_small_classes(name, stride, monkeypatch):
    force_compiled_parameters(monkeypatch)
    for place, (rows, points) in enumerate(UP_TO_FOUR):
        if points < 4 or place % stride == 0:
            check(name, rows, points)


def larger_classes(seeds):
    for seed in seeds:
        rng = Random(seed)
        points, density = rng.choice([9, 14, 65, 70]), rng.choice([0.1, 0.3, 0.5])
        rows = [tuple(int(rng.random() < density) for _ in range(points)) for _ in range(70 if points < 20 else 12)]
        yield matrix(sorted(set(with_images(rng, [rows[:8]], points)[0] if seed % 2 else rows)), points)
    for text in "conjunction:n=3", "threshold:n=3", "boxes:side=4":
        yield read_class(text).listing().matrix


@pytest.mark.parametrize("name", [name for name in NAMES if name != "nctd"])
@pytest.mark.parametrize("seeds", [range(8), pytest.param(range(8, 120), marks=pytest.mark.slow)])
def test_larger_classes_with_and_without_symmetry(name, seeds, monkeypatch):
    for place, concepts in enumerate(larger_classes(seeds)):
        monkeypatch.undo()
        monkeypatch.setattr(pacing, "PLAIN_STEPS", math.inf)
        monkeypatch.setattr(cheap, "TINY_LABELS", math.inf)
        plain = best(name, concepts)
        force_compiled_parameters(monkeypatch, 5000)
        monkeypatch.setattr(forks, "MOST_ENTRIES", 3 if place % 3 == 0 else 1000)
        found = best(name, concepts)
        assert plain.lower.value <= found.value <= plain.upper.value
