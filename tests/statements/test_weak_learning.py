import pytest

from tests.statements.trying import failure, outcome, written
from verifier.margins.weak import boolean_set, correlating_set
from verifier.statistical.protocol import Correlation, Hypothesis
from verifier.statistical.weak import Correlating

NAMES = ["feldman/theorem-5.2", "feldman/theorem-5.3"]


class Unsigned(Correlating):
    def step(self, state):
        return Hypothesis(self.functions[state[0]]) if state[1] else super().step(state)


class Credulous(Correlating):
    def step(self, state):
        step = super().step(state)
        if isinstance(step, Hypothesis):
            return step
        return Correlation(step.function, step.tolerance, [-step.tolerance, step.tolerance])


@pytest.mark.parametrize("name", NAMES)
def test_the_real_construction_holds(name):
    assert outcome(name).verdict == "holds"


@pytest.mark.parametrize(
    ("name", "broken", "expected"),
    [
        (NAMES[0], {"build": Unsigned}, "correlation below"),
        (NAMES[0], {"build": Credulous}, "correlation below"),
        (NAMES[0], {"build": lambda functions, d: Correlating(functions, 2 * d)}, "tolerance below"),
        (NAMES[0], {"build": lambda functions, d: Correlating(functions * 2, d)}, "more than d queries"),
        (NAMES[1], {"extract": lambda *given: correlating_set(*given)[:-1]}, "no function of W"),
        (NAMES[1], {"extract": lambda *given: correlating_set(*given)[-1:]}, "no function of W"),
        (NAMES[1], {"extract": lambda *given: correlating_set(*given) * 9}, "W has more than"),
        (NAMES[1], {"make_boolean": lambda *given: boolean_set(*given).take(slice(1))}, "of the Boolean form"),
    ],
)
def test_a_broken_construction_is_refuted(name, broken, expected):
    assert expected in failure(name, **broken)


def test_theorem_5_3_is_right_as_printed():
    assert outcome(NAMES[1], as_printed=True).verdict == "holds"


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize("text", ['rows = ["1"]', 'class = "conjunction:n=0"', 'class = "conjunction:n=3"'])
def test_other_instances(tmp_path, name, text):
    assert outcome(name, written(tmp_path, text)).verdict == "holds"
