"""What `refute` and `find` should answer, by trying every class. The claims are the tests' own, so Python runs them."""

import math
from functools import cache
from itertools import product

from tests.brute.games import subsets
from tests.brute.parameters import DEFINITIONS, classes_up_to_symmetry
from tests.brute.parameters_compression import compression

MOST_POINTS = 3


class Parameters(dict):
    def __init__(self, concepts):
        self.concepts = concepts

    def __missing__(self, name):
        if name == "compression":
            return compression(self.concepts, len(self.concepts[0]), "labelled")
        return DEFINITIONS[name](self.concepts, len(self.concepts[0]))


def every_class(most_points):
    functions = (list(product((0, 1), repeat=points)) for points in range(1, most_points + 1))
    return [list(rows) for every in functions for rows in subsets(every) if rows]


@cache
def _on_every_class(text, points):
    every = (concepts for size in range(1, min(points, MOST_POINTS) + 1) for concepts in classes_up_to_symmetry(size))
    return [_value(text, concepts) for concepts in every]


def _value(text, concepts):
    """None where the text is undefined, and the class is skipped."""
    try:
        return eval(text, {}, Parameters(concepts))
    except ZeroDivisionError:
        return None


def refuted(question, name):
    return int(any(held is not None and not held for held in _on_every_class(question["claim"], question["points"])))


def found(question, name):
    meets = _on_every_class(question["condition"], question["points"])
    if name:
        return int(any(meets))
    values = _on_every_class(question.get("maximize") or question["minimize"], question["points"])
    reached = [value for value, kept in zip(values, meets, strict=True) if kept and value is not None]
    return max(reached, default=-math.inf) if question.get("maximize") else min(reached, default=math.inf)


def gap(question, name):
    return max(_on_every_class(name, question["points"]))
