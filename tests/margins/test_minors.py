"""Refutations through minors: they must close where no matrix exists, and never where one does."""

import math
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from itertools import combinations, product
from random import Random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import verifier
from tests.brute import csq as brute
from verifier.checker.errors import Rejected
from verifier.checker.evidence.csq import ByCounting, ByMinors
from verifier.checker.minors import LOG_SCALE, check_minors, log_of_means, minor_relations
from verifier.checker.obstacles import fewest_functions
from verifier.formats.inputs import read_class
from verifier.margins.csq import obstacles
from verifier.margins.csq.hard_parts import by_minors, symmetries_of
from verifier.margins.csq.problem import Problem, rows_of
from verifier.margins.minors.search import refute
from verifier.model.run import Budget, Spent

IDENTITY = np.arange(1, 17)[None, :]


def problem_of(text):
    return Problem(read_class(text).listing().matrix, boolean=False)


def refuted(signs, rank, d, work=10**10, symmetric=True):
    symmetries = symmetries_of(signs) if symmetric else IDENTITY[:, : signs.shape[1]]
    return refute(rows_of(signs), rank, d, symmetries, Budget(work))


def planted(seed, rank, points, d):
    """A W, and all the rows that some small weights give a margin of 1/d over it. With no d, any margin.

    Its columns are near corners of the cube where there are enough of those, since that gives many rows.
    """
    rng, corners = np.random.default_rng(seed), np.array(list(product((40, -40), repeat=rank)))[: 1 << rank - 1]
    values = rng.integers(-40, 41, (rank, points))
    values[:, : len(corners)] = rng.permutation(corners)[:points].T + values[:, : len(corners)] // 16
    sums = np.array(list(product(range(-4, 5), repeat=rank))) @ values
    sizes = np.abs(sums)
    kept = sums[(sizes.min(axis=1) > 0) & (sizes.min(axis=1) * (d or 10**6) >= sizes.max(axis=1))]
    return values, np.unique(np.sign(kept), axis=0).astype(np.int8)


def minors_of(values):
    return [round(np.linalg.det(values[:, chosen])) for chosen in combinations(range(values.shape[1]), len(values))]


@pytest.mark.parametrize(
    ("text", "rank", "d"),
    [
        ("half-intervals:points=3", 2, 2),
        ("parity:n=2", 3, 3),
        ("singletons:points=6", 3, 7),
        ("threshold:n=3", 4, 5),
        pytest.param("decision-list:n=3", 4, 5, marks=pytest.mark.slow),
        pytest.param("conjunction:n=3", 4, 5, marks=pytest.mark.slow),
        pytest.param("parity:n=3", 5, 6, marks=pytest.mark.slow),
    ],
)
def test_a_margin_that_is_reached_with_little_or_nothing_to_spare_is_not_refuted(text, rank, d):
    """Regular polygons and the cube reach exactly 1/d, and some minors of the cube are 0."""
    assert refuted(problem_of(text).signs, rank, d, 10**11) is None


@settings(max_examples=25)
@given(st.integers(0, 10**6), st.integers(2, 4), st.integers(1, 3), st.sampled_from([2, 3, 5, None]), st.booleans())
def test_a_planted_matrix_is_never_refuted(seed, rank, more_points, d, symmetric):
    _, signs = planted(seed, rank, rank + more_points, d)
    with suppress(Spent):
        assert not len(signs) or refuted(signs, rank, d, 10**8, symmetric) is None


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(8))
def test_a_perturbed_cube_is_not_refuted_at_its_margin_though_it_is_at_a_larger_one(seed):
    _, signs = planted(seed, 4, 7 + seed % 2, 6)
    assert refuted(signs, 4, 6, 10**11) is None
    assert refuted(signs, 4, 3, 10**11) is not None


@pytest.mark.parametrize(("points", "d"), [(4, 2), (5, 3), (6, 3), (7, 4), (7, 5)])
def test_half_intervals_in_the_plane_are_refuted_just_beyond_the_regular_polygon(points, d):
    best = math.tan(math.pi / 2 / points) if points % 2 == 0 else math.sin(math.pi / 2 / points)
    signs = problem_of(f"half-intervals:points={points}").signs
    for symmetric in (False, True):
        assert (refuted(signs, 2, d, symmetric=symmetric) is not None) == (best < 1 / d)


@given(st.integers(0, 10**6), st.integers(2, 4))
def test_the_relations_hold_among_true_minors(seed, rank):
    values, signs = planted(seed, rank, rank + 2, None)
    minors = [0, *minors_of(values)]
    for relation in minor_relations(rows_of(np.ones((1, rank + 2))), rank, 1):
        if len(relation.terms[0]) == 2:
            first, second, third = (minors[a] * minors[b] for a, b in relation.terms)
            assert first - second + third == 0
    for relation in minor_relations(rows_of(signs), rank, None) if len(signs) and all(minors[1:]) else ():
        negatives = sum((math.prod(minors[k] for k in term) < 0) << i for i, term in enumerate(relation.terms))
        assert negatives not in relation.patterns


@given(st.lists(st.integers(1, 50), min_size=4, max_size=4), st.integers(0, 16), st.integers(0, 16), st.integers(0, 9))
def test_the_means_bound_every_choice_of_sizes(sizes, above, below, room):
    a, b, c, e = sizes
    d, weights = -(-(c + e) // (a + b)), (above, 16 - above, below, 16 - below)
    bound = log_of_means(d, 0b11, weights, [(a, b + room), (a + room, b)])
    ratio = Fraction(a**above * b ** (16 - above), c**below * e ** (16 - below))
    assert bound <= LOG_SCALE * math.log2(ratio) + 1e-6


def is_accepted(lines, signs, rank, symmetries=()):
    bound = ByMinors(rank=rank, transposed=False, symmetries=symmetries, comparisons=(), proof=tuple(lines))
    with pytest.raises(Rejected) as rejection:
        check_minors(bound, rows_of(signs))
    return "empty clause" in str(rejection.value)


def test_each_clause_that_a_relation_or_a_symmetry_gives_is_true_of_a_real_matrix():
    angles = 2 * np.pi * np.arange(5) / 5
    minors = minors_of(100 * np.array([np.ones(5), np.cos(angles), np.sin(angles)]))
    true, flips = {k if minor > 0 else -k for k, minor in enumerate(minors, 1)}, np.array([1, -1, 1, 1, -1])
    subsets = combinations(range(5), 3)
    true = {k * int(flips[list(chosen)].prod()) for k, chosen in zip(sorted(true, key=abs), subsets, strict=True)}
    signs, accepted = problem_of("singletons:points=5").signs * flips, 0
    for number, relation in enumerate(minor_relations(rows_of(signs), 3, None)[:6]):
        variables = [minor for term in relation.terms for minor in term]
        for choice in product((1, -1), repeat=len(variables)):
            clause = [sign * variable for sign, variable in zip(choice, variables, strict=True)]
            if is_accepted([f"{' '.join(map(str, clause))} 0 relation {number}"], signs, 3):
                accepted += 1
                assert true.intersection(clause)
    assert accepted == 5 * 10 + 16


@pytest.mark.parametrize(("text", "rank", "d"), [("singletons:points=6", 3, 6), ("threshold:n=3", 4, 4)])
def test_a_proof_is_rejected_for_a_margin_that_is_reached_and_when_it_is_damaged(text, rank, d):
    signs, rng = problem_of(text).signs, Random(0)
    proof, part = refuted(signs, rank, d), rows_of(signs)
    check_minors(proof, part)
    for forged in replace(proof, d=d + 1), replace(proof, d=None), replace(proof, proof=proof.proof[:-1]):
        with pytest.raises(Rejected):
            check_minors(forged, part)
    with pytest.raises(Rejected):
        check_minors(proof, rows_of(signs[:-1]))
    for rule in "relation", "image", "product":
        place = rng.choice([k for k, line in enumerate(proof.proof) if rule in line])
        first, rest = proof.proof[place].split(" ", 1)
        damaged = [f"{-int(first)} {rest}", proof.proof[place].replace(f"{rule} ", f"{rule} 9")]
        for line in damaged:
            with pytest.raises(Rejected, match=f"line {place}"):
                check_minors(replace(proof, proof=(*proof.proof[:place], line, *proof.proof[place + 1 :])), part)


def test_few_concepts_on_many_points_are_refuted_through_the_transpose():
    columns = problem_of("threshold:n=3").signs.T
    problem = problem_of("rows:" + ",".join("".join("01"[int(label > 0)] for label in row) for row in columns))
    found = by_minors(problem, 4, 4, Budget(10**10))
    assert (found.bound.transposed, found.fewest(4), found.fewest(5)) == (True, 5, 1)


@pytest.mark.parametrize(
    ("text", "boolean", "value"),
    [
        ("singletons:points=6", False, 4),
        ("threshold:n=3", False, 5),
        pytest.param("decision-list:n=3", False, 5, marks=pytest.mark.slow),
        pytest.param("conjunction:n=3", False, 5, marks=pytest.mark.slow),
        pytest.param("parity:n=3", False, 6, marks=pytest.mark.slow),
        pytest.param("conjunction:n=4", True, 6, marks=pytest.mark.slow),
    ],
)
def test_exact_dimensions_with_certificates(text, boolean, value, tmp_path):
    assert verifier.csq_dim(text, boolean=boolean, certificate=tmp_path / "proof.json").value == value
    assert verifier.recheck(tmp_path / "proof.json").value == value


@pytest.mark.parametrize("size", [3, 4, 5])
def test_neighbours_on_a_whole_cube_need_more_weight_from_four_functions_on(size):
    """By trying all the votes. Up to five functions, whole weights of total 9 reach every best margin."""
    cube = np.array([(1, *rest) for rest in product((1, -1), repeat=size - 1)]).T
    weights = np.array([w for w in product(range(-3, 4), repeat=size) if 0 < sum(map(abs, w)) <= 9])
    sums = weights @ cube
    votes = np.unique(np.sign(sums[size * np.abs(sums).min(axis=1) >= np.abs(weights).sum(axis=1)]), axis=0)
    assert ((votes @ votes.T == cube.shape[1] - 2).any()) == (size == 3)
    assert fewest_functions(ByCounting(by="neighbours"), rows_of(votes))(size) == size
    more = np.vstack([votes, votes[0] * np.array([-1] + [1] * (cube.shape[1] - 1))])
    fewest = fewest_functions(ByCounting(by="neighbours"), rows_of(more))
    assert (fewest(size), fewest(size + 1)) == (size + (size > 3), size)


@given(st.integers(0, 10**6), st.integers(2, 4), st.sampled_from([2, 3, 5]))
def test_the_bounds_by_the_norm_allow_a_planted_matrix(seed, rank, d):
    if len(signs := planted(seed, rank, 6, d)[1]):
        problem = problem_of("rows:" + ",".join("".join("01"[int(label > 0)] for label in row) for row in signs))
        assert max(found.fewest(d) for by in ("angle", "forster") for found in obstacles.by_norm(problem, by)) <= rank


def test_the_bounds_by_the_norm_on_parities():
    (angle,), (forster,) = (obstacles.by_norm(problem_of("parity:n=4"), by) for by in ("angle", "forster"))
    assert ([angle.fewest(d) for d in (1, 6, 7)], forster.fewest(100)) == ([16, 8, 7], 4)


def test_every_class_on_four_points_is_refuted_just_below_its_sign_rank():
    for concepts in brute.classes(4)[::7]:
        for rank in 2, 3:
            assert (refuted(np.array(concepts), rank, None) is not None) == (rank < brute.sign_rank(concepts))
