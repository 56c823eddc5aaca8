from random import Random

import numpy as np
import pytest

from tests.matrices import best
from verifier.conjectures.kernels import KERNELS
from verifier.model.domain import Points
from verifier.model.matrix import Matrix
from verifier.quantities.registry import PARAMETERS
from verifier.symmetry.class_orbits import GROUPS, orbits

WARMUTH = sum(1 << (c << turn | c >> 5 - turn) % 32 for c in (0b00011, 0b01011) for turn in range(5))


def masks_on(name, points):
    group = GROUPS[PARAMETERS[name].invariant_under]
    return [mask for run in orbits(group, points) for mask in run[:, 0].tolist()]


def compare(name, points, masks):
    domain = Points.numbered(points)
    classes = (Matrix.from_tables(domain, [c for c in range(2**points) if mask >> c & 1]) for mask in masks)
    plain = [best(name, concepts).value for concepts in classes]
    assert KERNELS[name](np.array(masks, np.uint32), points).tolist() == plain


def on_five_points(number):
    random = Random(0)
    return [WARMUTH, 2**32 - 1] + [
        sum(1 << c for c in random.sample(range(32), random.randint(1, 31))) for _ in range(number)
    ]


@pytest.mark.parametrize("name", KERNELS)
def test_a_kernel_agrees_with_the_search_for_one_class(name):
    for points in range(1, 5):
        masks = masks_on(name, points)
        compare(name, points, masks if name in ("vc", "rtd") else Random(0).sample(masks, min(len(masks), 100)))
    compare(name, 5, on_five_points(30))


@pytest.mark.slow
@pytest.mark.parametrize("name", KERNELS)
def test_every_class_on_four_points_and_many_on_five(name):
    compare(name, 4, masks_on(name, 4))
    compare(name, 5, on_five_points(1500))
