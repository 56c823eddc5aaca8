from fractions import Fraction as F
from itertools import product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.brute import csq as brute
from verifier.checker.csq_cover import BooleanCover
from verifier.dimensions.vc import vc_dimension
from verifier.encodings.formula import Formula, signed
from verifier.formats.inputs import read_class
from verifier.margins.csq.constructions import staircase
from verifier.margins.csq.covering import NoCover, decide
from verifier.margins.csq.descent import descend
from verifier.margins.csq.dimension import Search, csq_dim_bounds
from verifier.margins.csq.problem import Problem
from verifier.margins.csq.products import by_factors
from verifier.margins.csq.voting import find_voters
from verifier.margins.margin import margin_bounds
from verifier.margins.sums import Voters
from verifier.margins.tradeoff.bounds import tradeoff_bounds
from verifier.model.distribution import Distribution
from verifier.model.domain import Points
from verifier.model.matrix import Matrix
from verifier.model.run import Budget, Spent
from verifier.solvers.sat import Solver


def matrix(concepts):
    return Matrix.from_labels(Points.numbered(len(concepts[0])), np.array(concepts) > 0)


def problem_of(concepts, masses=None, *, boolean=True):
    return Problem(matrix(concepts), masses and Distribution(enumerate(masses)), boolean=boolean)


def bounds(concepts, masses=None, **options):
    found = csq_dim_bounds(matrix(concepts), masses and Distribution(enumerate(masses)), **options)
    lowers, uppers = zip(*((lower.value, upper.value) for lower, upper in found), strict=True)
    assert list(lowers) == sorted(lowers)
    assert list(uppers) == sorted(uppers, reverse=True)
    return lowers[-1], uppers[-1]


def ample():
    return Budget(10**12)


def classes(points, most=8):
    return st.lists(st.tuples(*[st.sampled_from((1, -1))] * points), min_size=1, max_size=most)


def masses(points):
    return st.lists(st.sampled_from((0, 1, 1, 2, 5, 10**20)), min_size=points, max_size=points).filter(any)


@pytest.mark.parametrize(
    ("points", "stride"), [(1, 1), (2, 1), (3, 1), (4, 7), pytest.param(4, 1, marks=pytest.mark.slow)]
)
def test_every_class_over_all_distributions(points, stride):
    for concepts in list(brute.classes(points))[::stride]:
        d = brute.boolean_csq_dim(concepts)
        assert bounds(concepts, boolean=True) == (d, d)
        lower, upper = bounds(concepts, effort=0)
        assert vc_dimension(matrix(concepts)) <= lower <= min(d, upper)


@pytest.mark.parametrize("points", [1, 2, 3, 4])
def test_every_class_under_the_uniform_distribution(points):
    for concepts in brute.classes(points):
        d = brute.boolean_csq_dim(concepts, [1] * points)
        assert bounds(concepts, [1] * points, boolean=True) == (d, d)


@given(classes(5), masses(5))
def test_one_distribution(concepts, masses):
    assert bounds(concepts, masses, boolean=True) == (brute.boolean_csq_dim(concepts, masses),) * 2
    assert bounds(concepts, masses) == (brute.real_csq_dim(concepts, masses),) * 2


@given(classes(4), st.none() | masses(4), st.integers(1, 4), st.booleans())
def test_the_cover_finds_exactly_the_best_boolean_margin(concepts, masses, size, break_symmetry):
    best, problem = brute.best_boolean_margin(concepts, size, masses), problem_of(concepts, masses)
    assert isinstance(decide(problem, size, best + F(1, 10**30), ample(), break_symmetry=break_symmetry), NoCover)
    if best:
        assert decide(problem, size, best, ample(), break_symmetry=break_symmetry).margin == best


@settings(max_examples=15)
@given(classes(7, most=14), st.booleans())
def test_the_real_cover_agrees_with_the_definition(concepts, break_symmetry):
    d, problem = brute.real_csq_dim(concepts, [1] * 7), problem_of(concepts, [1] * 7, boolean=False)
    assert decide(problem, d, F(1, d), ample(), break_symmetry=break_symmetry).dimension == d
    assert d == 1 or isinstance(decide(problem, d - 1, F(1, d - 1), ample(), break_symmetry=break_symmetry), NoCover)


@pytest.mark.slow
@given(classes(6, most=2), st.sampled_from([None, [1] * 6, [1, 2] * 3]), st.sampled_from([F(1, 4), F(1, 3), F(1, 2)]))
def test_symmetries_of_the_class_lose_no_solution(seeds, masses, margin):
    rotations = [seed[k:] + seed[:k] for seed in seeds for k in range(6)]
    plain, broken = (decide(problem_of(rotations, masses), 4, margin, ample(), break_symmetry=b) for b in (False, True))
    assert type(plain) is type(broken)


@pytest.mark.parametrize("text", ["parity:n=2", "conjunction:n=2", "rows:00011,00110,01100,11000,10001"])
def test_symmetry_breaking_keeps_one_pair_of_functions_from_each_orbit(text):
    problem = Problem(read_class(text).listing().matrix, boolean=True)
    points, solver = len(problem.points), Solver(Formula())
    images = [tuple(-(x // 2 + 1) if x % 2 else x // 2 + 1 for x in move[::2].tolist()) for move in problem.symmetries]
    values = BooleanCover(solver.formula, 2, points, F(1), images).values
    kept = []
    while assignment := solver.solve():
        kept.append(frozenset(tuple(map(assignment, function)) for function in values))
        solver.formula.add(*(signed(value, not assignment(value)) for function in values for value in function))

    def image(function, symmetry):
        moved = [function[literal // 2] ^ bool(literal % 2) for literal in symmetry[::2].tolist()]
        return tuple(label == moved[0] for label in moved)

    orbits = []
    for pair in kept:
        orbits.append(orbit := [pair])
        for member in orbit:
            orbit += {frozenset(image(function, g) for function in member) for g in problem.symmetries} - set(orbit)
    every = [(True, *rest) for rest in product((False, True), repeat=points - 1)]
    assert sum(map(len, orbits)) == len(every) * (len(every) + 1) // 2 == len(set().union(*orbits)) > len(kept)


@given(classes(6), classes(6, most=5))
def test_judging_agrees_with_the_margin(concepts, chosen):
    problem = problem_of(concepts)
    values = np.array(chosen)[:, problem.points]
    voters = Voters(matrix(values))
    margins = [[*margin_bounds(signs > 0, voters)][-1].lower for signs in problem.signs]
    assert problem.judge(values, 1, F(0), ample()).margin == min(margins)
    challenges = problem.judge(values, 1, F(2), ample())
    assert [failed.margin for failed in challenges] == sorted(margins)
    assert all(
        F(int(abs(values @ failed.masses).max()), sum(map(abs, failed.masses))) == failed.margin
        for failed in challenges
    )


@given(classes(7))
def test_the_staircase_gives_each_concept_exactly(concepts):
    found = staircase(problem := problem_of(concepts))
    assert (found.weights @ found.values == problem.signs).all()
    assert found.dimension == len(problem.points)


@settings(max_examples=20)
@given(classes(3, most=4), classes(4, most=5))
def test_sets_for_two_factors_multiply(firsts, seconds):
    problem = problem_of([np.kron(first, second) for first in firsts for second in seconds])
    if len(problem.points) == 12:
        found = by_factors(problem, staircase)
        assert (found.weights @ found.values * problem.signs > 0).all()
        assert problem.judge(found.values, found.scale, F(0), ample()).margin >= found.margin >= F(1, 12)


def test_parities_are_products_and_conjunctions_are_not():
    parities, conjunctions = (
        Problem(read_class(f"{name}:n=4").listing().matrix, boolean=True) for name in ("parity", "conjunction")
    )
    found = by_factors(parities, lambda factor: decide(factor, 3, F(1, 3), ample()))
    assert (len(found), found.margin, by_factors(conjunctions, staircase)) == (9, F(1, 9), None)


def test_heuristics_find_what_exists_and_stop_where_nothing_does():
    concepts, rng = read_class("parity:n=2").listing().matrix, np.random.default_rng(0)
    for boolean in (False, True):
        assert descend(Problem(concepts, boolean=boolean), 3, F(1, 3), Budget(10**10), rng).dimension == 3
        with pytest.raises(Spent):
            descend(Problem(concepts, boolean=boolean), 2, F(1, 2), Budget(10**9), rng)
    assert find_voters(Problem(concepts, boolean=True), 3, 3, Budget(10**9), rng).dimension == 3
    with pytest.raises(Spent):
        find_voters(Problem(read_class("all:n=2").listing().matrix, boolean=True), 3, 5, Budget(10**8), rng)


@settings(max_examples=10)
@given(classes(4), st.none() | masses(4))
def test_the_boolean_frontier_of_a_tiny_class_is_within_a_step_of_the_best(concepts, masses):
    for size, found in enumerate(Search(problem_of(concepts, masses), 1, 0).frontier(3), 1):
        assert 0 <= brute.best_boolean_margin(concepts, size, masses) - found.margin < F(1, 240)


@pytest.mark.parametrize("points", [1, 2, 3, 4])
def test_tradeoff_bounds_hold(points):
    for concepts in brute.classes(points)[:: 1 if points < 4 else 11]:
        *_, known = tradeoff_bounds(problem_of(concepts))
        assert max(known.alone.values()) <= known.lower <= brute.tradeoff(concepts) == known.upper


@pytest.mark.slow
def test_real_bounds_meet_on_every_class_over_four_points():
    for concepts in brute.classes(4):
        lower, upper = bounds(concepts)
        assert brute.real_csq_dim(concepts, [1] * 4) <= lower == upper <= brute.boolean_csq_dim(concepts)
