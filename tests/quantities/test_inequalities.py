"""The table against values that owe nothing to it: those of the kernels, the searches and brute force."""

import re
from functools import cache
from itertools import combinations
from pathlib import Path
from random import Random

import numpy as np
import pytest

from tests.brute.parameters import DEFINITIONS, classes_up_to_symmetry
from verifier import Fault, refute
from verifier.conjectures import spans
from verifier.conjectures.claims import Outcome, parse
from verifier.conjectures.judges import TextJudge
from verifier.conjectures.kernels import KERNELS
from verifier.conjectures.rows import rows_of
from verifier.quantities.deducing import can_tighten, deduce
from verifier.quantities.inequalities import INEQUALITIES, RELATED
from verifier.quantities.profile import parameter_names
from verifier.quantities.registry import PARAMETERS
from verifier.symmetry.class_orbits import GROUPS, orbits

WITH_KERNELS = [each for each in INEQUALITIES if {each.left.name, each.right.name} <= KERNELS.keys()]
WITH_SEARCHES = [each for each in INEQUALITIES if each not in WITH_KERNELS]


def all_of(inequalities):
    return " and ".join(f"(size < {each.least_size} or {each})" for each in inequalities)


def batches(points):
    masks = np.concatenate(list(orbits(GROUPS["full"], points)))[:, 0].astype(np.uint32)
    return np.array_split(masks, 1 + len(masks) // 2**14)


def check_by_kernels(points, parts):
    """How many classes there are in these batches. The inequalities hold on all of them."""
    names, seen = [name for name in KERNELS if name in RELATED], set()
    for masks in parts:
        by_kernel = {kernel: kernel(masks, points) for kernel in {KERNELS[name] for name in names}}
        values = np.column_stack([by_kernel[KERNELS[name]] for name in names])
        seen.update(values.view(f"V{len(names)}").ravel().tolist())  # a row's values as bytes
    for values in seen:
        known = dict(zip(names, map(spans.point, values), strict=True))
        assert [str(each) for each in WITH_KERNELS if parse(str(each)).decide(known) != Outcome.HOLDS] == []
    return sum(map(len, parts))


@pytest.mark.parametrize(
    ("points", "classes"), [(1, 2), (2, 5), (3, 21), (4, 401), pytest.param(5, 1228157, marks=pytest.mark.slow)]
)
def test_those_with_kernels_hold_on_every_class(points, classes):
    assert check_by_kernels(points, batches(points)) == classes


def test_those_with_kernels_hold_on_a_sample_of_five_points():
    random = Random(0)
    masks = [sum(1 << row for row in random.sample(range(32), random.randint(1, 32))) for _ in range(500)]
    assert check_by_kernels(5, [np.array(masks, np.uint32)]) == 500


def names_in(inequality):
    return {inequality.left.name, inequality.right.name}


@pytest.mark.parametrize(
    ("on_request", "points"), [(False, 3), *(pytest.param(each, 4, marks=pytest.mark.slow) for each in (False, True))]
)
def test_the_rest_hold_on_every_small_class(on_request, points):
    invariant = [each for each in WITH_SEARCHES if all(PARAMETERS[name].invariant for name in names_in(each))]
    usual = {*parameter_names(None), "best_share"}
    chosen = [each for each in invariant if (names_in(each) <= usual) != on_request]
    answer = refute(all_of(chosen), points, inequalities=False, jobs=1)
    assert (answer.verdict, answer.examined, answer.skipped) == ("holds", (2, 5, 21, 401)[:points], 0)


@pytest.mark.parametrize("points", [3, pytest.param(4, marks=pytest.mark.slow)])
def test_those_that_a_flip_changes_hold_on_every_small_class(points):
    chosen = [each for each in WITH_SEARCHES if not all(PARAMETERS[name].invariant for name in names_in(each))]
    answer = refute(all_of(chosen), points, inequalities=False, symmetry="permutations", jobs=1)
    assert (answer.verdict, answer.skipped) == ("holds", 0)


@pytest.mark.slow
@pytest.mark.parametrize("inequality", WITH_SEARCHES, ids=str)
def test_the_rest_hold_on_a_sample_of_five_points(inequality):
    judge, random = TextJudge(all_of([inequality]), inequalities=False), Random(0)
    for _ in range(10 if re.search("csq|compression", str(inequality)) else 300):
        rows = rows_of(5, random.sample(range(32), random.randint(1, 32)))
        assert judge.by_searches_alone(rows).outcome == Outcome.HOLDS, rows


@pytest.mark.slow
def test_a_recursive_plan_has_no_clash_on_any_class_of_five_points():
    """So nctd <= rtd. Each class gets a sample of rtd labels for each concept, which fits none that is still left."""
    fitting = {
        (concept, size): [
            sum(1 << other for other in range(32) if all((concept ^ other) >> x & 1 == 0 for x in chosen))
            for chosen in combinations(range(5), size)
        ]
        for concept in range(32)
        for size in range(6)
    }
    for batch in batches(5):
        rtd = KERNELS["rtd"](batch, 5)
        for size in np.unique(rtd).tolist():
            left = batch[rtd == size]
            fits = np.zeros((32, len(left)), np.uint32)  # for each concept, those that fit its sample
            while left.any():
                before = left.copy()
                for concept in range(32):
                    for functions in fitting[concept, size]:
                        taught = left & functions == 1 << concept
                        fits[concept, taught] = functions
                        left[taught] ^= 1 << concept
                assert (left != before)[before != 0].all()
            for one, other in combinations(range(32), 2):
                assert not (fits[one] >> other & fits[other] >> one & 1).any()


@cache
def brute_values(points):
    found = [{name: value(c, points) for name, value in DEFINITIONS.items()} for c in classes_up_to_symmetry(points)]
    return [{name: value for name, value in values.items() if value is not None} for values in found]


@pytest.mark.parametrize("points", [1, 2, 3])
def test_what_is_deduced_from_any_one_value_is_true(points):
    for values in brute_values(points):
        for given in values:
            ranges = deduce({name: (values[name],) * 2 for name in ("size", "points", given)})
            assert all(ranges[name].lower <= values[name] <= ranges[name].upper for name in RELATED & values.keys())
            assert ("fingerprint" in ranges) == ("fingerprint" in values)


def test_a_chain_is_followed_and_named():
    known = {"size": (1000, 1000), "points": (200, 200)}
    teaching = deduce(known | {"mq": (10, 11)})["teaching"]
    assert teaching.upper == 11
    assert teaching.why_upper == ("mq <= 11", "extended_teaching <= mq", "teaching <= extended_teaching")
    assert deduce(known)["mq"][:2] == (10, 200)
    assert deduce(known)["vc"].upper == 9
    assert can_tighten("hollow_star", "eq", known)
    assert not can_tighten("hollow_star", "csq_dim", known)
    with pytest.raises(Fault, match="contradict"):
        deduce(known | {"mq": (10, 11), "teaching": (12, 12)})


@pytest.mark.parametrize(("size", "points"), [(0, 3), (1, 0), (0, 0)])
def test_nothing_is_deduced_with_no_concept_or_no_point(size, points):
    assert deduce({"size": (size, size), "points": (points, points)}) == {}


def test_the_manual_lists_the_table():
    page = (Path(__file__).parents[2] / "docs/parameters.md").read_text("utf-8").partition("\n## Inequalities")[2]
    assert set(re.findall(r"`([^`\n]* <= [^`\n]*)`", page)) == set(map(str, INEQUALITIES))
    assert PARAMETERS.keys() >= RELATED
