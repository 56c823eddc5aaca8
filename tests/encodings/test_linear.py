from itertools import product

from hypothesis import given
from hypothesis import strategies as st

from verifier.checker.clauses import sum_at_least
from verifier.encodings.formula import Formula
from verifier.solvers.sat import Solver


@given(st.lists(st.integers(-6, 6), max_size=5), st.integers(-12, 12))
def test_the_literal_is_the_comparison(weights, bound):
    solver = Solver(formula := Formula())
    variables = formula.group(len(weights))
    literal = sum_at_least(formula, zip(weights, variables, strict=True), bound)
    for signs in product((-1, 1), repeat=len(weights)):
        wrong = -literal if sum(w * s for w, s in zip(weights, signs, strict=True)) >= bound else literal
        fixed = [sign * variable for sign, variable in zip(signs, variables, strict=True)]
        assert solver.solve([*fixed, wrong]) is None
        assert solver.solve([*fixed, -wrong]) is not None
