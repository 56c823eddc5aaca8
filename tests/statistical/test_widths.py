import pytest

import verifier
from tests.brute.families import by_definition, cube
from verifier.classes import cube as points
from verifier.classes import define
from verifier.formats.inputs import read_class
from verifier.statistical.widths import least_width


@pytest.mark.parametrize("form", ["dnf", "cnf"])
def test_least_width_of_every_small_function(form):
    by_width = [by_definition(f"{form}:n=2,width={width}") for width in range(3)]
    for labels in cube(4):
        expected = next(width for width, concepts in enumerate(by_width) if labels in concepts)
        assert least_width(read_class([labels]).matrix, form == "dnf") == expected


def test_a_defined_class_gets_the_learner_of_its_width():
    pairs = define(lambda pair, x: x[pair[0]] and x[pair[1]], [(0, 1), (1, 2)], points(3))
    assert [least_width(pairs.matrix, label) for label in (True, False)] == [2, 1]
    as_cnf, as_conjunction = (verifier.evolve(pairs, epsilon="1/2", learner=name) for name in ("cnf", "conjunction"))
    assert as_cnf.value == as_conjunction.value > 0
