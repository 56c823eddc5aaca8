"""What `refute` and `find` should answer, by trying every class. The claims are the tests' own, so Python runs them."""

import math
from functools import cache

from tests.brute.parameters import DEFINITIONS, classes_up_to_symmetry

MOST_POINTS = 3


class Parameters(dict):
    def __init__(self, concepts):
        self.concepts = concepts

    def __missing__(self, name):
        return DEFINITIONS[name](self.concepts, len(self.concepts[0]))


@cache
def _on_every_class(text, points):
    every = (concepts for size in range(1, min(points, MOST_POINTS) + 1) for concepts in classes_up_to_symmetry(size))
    return [eval(text, {}, Parameters(concepts)) for concepts in every]


def refuted(question, name):
    return int(not all(_on_every_class(question["claim"], question["points"])))


def found(question, name):
    meets = _on_every_class(question["condition"], question["points"])
    if name:
        return int(any(meets))
    values = _on_every_class(question.get("maximize") or question["minimize"], question["points"])
    reached = [value for value, kept in zip(values, meets, strict=True) if kept]
    return max(reached, default=-math.inf) if question.get("maximize") else min(reached, default=math.inf)
