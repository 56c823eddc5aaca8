"""The solver's view of a claim, against the sweep and against brute force."""

from itertools import product
from random import Random

import numpy as np
import pytest

from tests.brute import conjectures as brute
from tests.brute.parameters import DEFINITIONS, classes_up_to_symmetry
from tests.conjectures.test_kernels import masks_on, on_five_points
from verifier import BadInput, refute
from verifier.checker.compression import COMPRESSION_RULES
from verifier.checker.unknowns.arithmetic import CONDITIONS, NoValue, TooClose, interval_of, read_claim
from verifier.checker.unknowns.circuits import Circuit
from verifier.checker.unknowns.formula import ClaimFormula, any_class
from verifier.checker.unknowns.recursions import RECURSIONS
from verifier.conjectures import hunt, spans
from verifier.conjectures.claims import Outcome, parse
from verifier.conjectures.judges import TextJudge
from verifier.conjectures.kernels import KERNELS, kernel_of
from verifier.conjectures.rows import rows_of_mask
from verifier.conjectures.solving import exclusion
from verifier.conjectures.solving.lemmas import LEARNERS
from verifier.conjectures.solving.problem import Problem
from verifier.conjectures.solving.proposals import Proposer
from verifier.conjectures.solving.symmetric import proposer_under
from verifier.quantities.registry import PARAMETERS
from verifier.symmetry.class_orbits import GROUPS
from verifier.symmetry.signed_groups import read_group

ENCODED = [name for name, recursion in RECURSIONS.items() if recursion.at_least or recursion.lemma]
slow = pytest.mark.slow


def true_values(name, points, masks):
    if kernel := kernel_of(name):
        return kernel(np.array(masks, np.uint32), points).tolist()
    return [int(TextJudge(f"{name} >= 0").values_of(rows_of_mask(points, mask))[name].low) for mask in masks]


def solver_values(name, points, masks):
    """For each class, all values that the clauses and their lemmas allow."""
    values, circuit = RECURSIONS[name].values(points), Circuit()
    formula = ClaimFormula(circuit, points, any_class(circuit, points))
    for k in values[1:]:  # true anyway, but it ties both sides of the threshold to the class
        formula.require(f"{name} >= {k} or {name} < {k}", True, [name])
    proposer = Proposer(formula, None)
    work = 5000 if name in COMPRESSION_RULES else 10**6  # too small a scheme may pose a pigeonhole problem
    for mask in masks:
        members = [member if mask >> f & 1 else -member for f, member in enumerate(formula.unknown.members)]
        allowed = []
        for value in values:
            sides = [formula.thresholds[name, k] * (1 if k <= value else -1) for k in values[1:]]
            proposer.found = ()
            if proposer.search(work, (*members, *sides)):
                allowed.append(value)
        yield allowed


@pytest.mark.parametrize(("most", "sample"), [(3, 0), pytest.param(4, 60, marks=slow)])
@pytest.mark.parametrize("name", ENCODED)
def test_the_clauses_leave_each_class_just_its_value(name, most, sample):
    sample = 0 if name in COMPRESSION_RULES else sample
    cases = [(points, masks_on(name, points)) for points in range(1, most + 1)] + [(5, on_five_points(sample))] * bool(
        sample
    )
    for points, masks in cases:
        assert list(solver_values(name, points, masks)) == [[value] for value in true_values(name, points, masks)]


def test_the_table_agrees_with_the_registry():
    assert {name for name, parameter in PARAMETERS.items() if parameter.is_condition} == CONDITIONS
    for name, recursion in RECURSIONS.items():
        assert PARAMETERS[name].invariant_under == ("full" if recursion.kept_by_flips else "permutations")


@pytest.mark.parametrize("name", [name for name in RECURSIONS if name not in KERNELS])
def test_a_range_holds_every_value(name):
    for points in (1, 2):
        assert set(true_values(name, points, range(1, 2**2**points))) <= set(RECURSIONS[name].values(points))


@pytest.mark.parametrize("name", ["teaching", "consistency", "rtd", "nctd"])
def test_projected_is_the_most_over_restrictions(name):
    for concepts in classes_up_to_symmetry(3):
        kept_sets = [[x for x in range(3) if kept >> x & 1] for kept in range(1, 8)]
        parts = [sorted({tuple(row[x] for x in kept) for row in concepts}) for kept in kept_sets]
        most = max(DEFINITIONS[name](part, len(part[0])) for part in parts)
        mask = sum(1 << sum(label << x for x, label in enumerate(row)) for row in concepts)
        assert true_values(f"projected({name})", 3, [mask]) == [most]
        assert (
            TextJudge(f"projected({name}) == {most}").by_searches_alone(rows_of_mask(3, mask)).outcome == Outcome.HOLDS
        )


def random_number(random, names, depth):
    if not depth or random.random() < 0.35:
        return random.choice([*names, *names, "0", "1", "2", "3", "1/2"])
    shapes = [
        "({} + {})",
        "({} - {})",
        "({} * {})",
        "({} / {})",
        "({} // {})",
        "({} % {})",
        "min({}, {})",
        "max({}, {})",
    ]
    shapes += ["binom({}, {})", "sqrt({})", "log2({})", "ceil(ln({}))", "floor({})", "({})**2", "2**min(9, {})", "-{}"]
    return random.choice(shapes).format(*(random_number(random, names, depth - 1) for _ in range(2)))


def random_claim(random, names, depth=2):
    if depth and random.random() < 0.6:
        shape = random.choice(["({} and {})", "({} or {})", "({} or {})", "implies({}, {})", "(not {})"])
        return shape.format(*(random_claim(random, names, depth - 1) for _ in range(2)))
    left, right = random.sample(names, 2)
    test = random.choice(["<=", "<=", "<", "!=", ">=", "=="])
    return f"{random_number(random, [left], 1)} {test} {random_number(random, [left, right], 2)}"


def test_plain_arithmetic_never_contradicts_the_exact():
    random, decided = Random(0), 0
    for _ in range(120):
        claim = random_claim(random, ["vc", "rtd"])
        for vc, rtd in product((0, 1, 4), (0, 3)):
            try:
                outcome = (
                    Outcome.HOLDS if interval_of(read_claim(claim), {"vc": vc, "rtd": rtd})[0] else Outcome.REFUTED
                )
            except NoValue:
                outcome = Outcome.SKIPPED
            except TooClose:
                continue
            decided += 1
            assert parse(claim).decide({"vc": spans.point(vc), "rtd": spans.point(rtd)}) == outcome, claim
    assert decided > 600


@pytest.mark.parametrize(
    ("claim", "outcome"),
    [
        ("binom(5, 2) == 10 and binom(2, 3) == 0 and binom(2, -1) == 0", Outcome.HOLDS),
        ("sqrt(9/4) == 3/2 and sqrt(2) * sqrt(8) == 4 and sqrt(2) < 1.415", Outcome.HOLDS),
        ("implies(maximum, 1 < 0)", Outcome.REFUTED),
        ("implies(not maximum, 1/0 < 0) and maximum + 1 == 2", Outcome.HOLDS),
        ("maximum", Outcome.HOLDS),
        ("sqrt(-1) < 1", Outcome.SKIPPED),
        ("binom(1/2, 1) < 1 or 0 < 1", Outcome.SKIPPED),
    ],
)
def test_functions_and_conditions(claim, outcome):
    assert parse(claim).decide({"maximum": spans.point(1)}) == outcome


@pytest.mark.parametrize("claim", ["binom(1) < 1", "implies(vc, 0 < 1)", "projected(vc + 1) < 1", "projected(maximum)"])
def test_a_function_that_is_misused_is_refused(claim):
    with pytest.raises(BadInput, match=r"takes|neither true nor false"):
        parse(claim)


def smallest(answer):
    return answer.counterexample and (len(answer.counterexample[0]), len(answer.counterexample), answer.smallest)


@pytest.mark.parametrize("seeds", [range(8), pytest.param(range(8, 200), marks=slow)])
def test_the_solver_and_the_sweep_agree_on_random_claims(seeds, monkeypatch):
    """Most claims fail on tiny classes, so those are let off."""
    for seed in seeds:
        random = Random(seed)
        guard = random.choice(["", "points < 4 or ", "size < 5 or ", "vc < 2 or ", "teaching < 3 or "])
        claim = guard + random_claim(random, random.sample([*ENCODED, "projected(teaching)"], 3))
        options = {"jobs": 1, "inequalities": bool(seed % 2)}
        swept = refute(claim, 4, **options)
        with monkeypatch.context() as patch:
            patch.setattr(hunt, "MOST_POINTS", 0)
            solved = refute(claim, 4, **options)
        assert (smallest(solved), solved.settled) == (smallest(swept), swept.settled), claim


@pytest.mark.parametrize("symmetry", GROUPS)
def test_symmetry_breaking_keeps_a_class_of_every_orbit(symmetry):
    group = GROUPS[symmetry]
    proposer, kept = Proposer(Problem(symmetry=symmetry).on_any_class(3), None), set()
    while proposer.search(10**6):
        kept.add(frozenset(tuple(map(int, row)) for row in proposer.found))
        members = proposer.formula.unknown.members
        tables = {int(row[::-1], 2) for row in proposer.found}
        proposer.formula.circuit.require(*(-each if f in tables else each for f, each in enumerate(members)))
        proposer.found = ()
    assert all(orbit & kept for orbit in brute.orbits(3, group.permutes, group.flips))
    assert (len(kept) == 255) == (symmetry == "none")


@pytest.mark.parametrize(("claim", "refuted"), [("rtd <= vc", True), ("vc != 2 or rtd < 4", False)])
def test_cubes_cover_all_classes(claim, refuted, monkeypatch):
    monkeypatch.setattr(exclusion, "WORK_PER_PROBE", 20)
    judge = TextJudge(claim)
    cubes, found = [""], ()
    while cubes and not found:
        result = exclusion.conquer(judge, judge.problem("full"), 5, 1, cubes.pop(0), split=True)
        cubes, found = [*cubes, *result.open_cubes], result.found
    assert bool(found) == refuted


@pytest.mark.parametrize("name", [name for name in ENCODED if name != "points"])
def test_under_a_group_the_solver_reaches_just_the_values_of_its_classes(name):
    group = read_group("(1 2 -1 -2); (3 4)", 4)
    leaders = group.orbits_of_functions().tolist()
    parts = [sum(1 << f for f in range(16) if leaders[f] == leader) for leader in set(leaders)]
    masks = [
        sum(part for place, part in enumerate(parts) if chosen >> place & 1) for chosen in range(1, 2 ** len(parts))
    ]
    reached = set()
    for k in RECURSIONS[name].values(4):
        judge = TextJudge(f"{name} != {k}", inequalities=False)
        proposer = proposer_under(group, judge, judge.problem("full"))
        if RECURSIONS[name].at_least:
            proposer.judge = None  # the clauses alone must be right
        if proposer.search(10**6):
            reached.add(k)
    assert reached == set(true_values(name, 4, masks))


def test_the_look_for_a_teacher_gives_up_where_a_solver_would_take_hours():
    """Three points each cannot teach the 7-cube, which only counting shows soon. Nor can two teach most of it."""
    _, learn = LEARNERS["nctd"]
    assert learn(list(range(128)), 7, 4) is None
    assert learn([f for f in range(128) if f.bit_count() % 2], 7, 3) is None


@pytest.mark.slow
def test_a_hard_proposal_on_seven_points_does_not_hold_up_six():
    assert refute("nctd <= vc", points=7).settled == 6
