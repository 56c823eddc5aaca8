"""No quantity changes when points and concepts are padded, repeated and permuted across the ends of machine words."""

import random
from fractions import Fraction
from functools import cache
from itertools import cycle

import pytest

import verifier
from tests.brute import games as brute
from tests.brute.parameters import DEFINITIONS
from tests.helpers import as_rows
from tests.layouts import LENGTHS, Layout, with_constants
from tests.matrices import WARMUTH
from tests.speed_ups import set_speed_ups
from verifier.equivalence.game.kernel import Kernel
from verifier.equivalence.game.table import SampleTable
from verifier.quantities.profile import parameter_names

FILLS = ("zeros", "ones", "copies")
every_width = pytest.mark.parametrize("width", LENGTHS)


def random_class(seed, concepts, points):
    return with_constants(random.Random(seed).sample(brute.functions(points), concepts))


def one_layout(rows, width):
    """The fills take turns from width to width."""
    return Layout(len(rows[0]), width, FILLS[(LENGTHS.index(width) + width // 64) % 3])


def value(answer):
    assert answer.status == "exact"
    return answer.value


def profile(rows, names):
    answer = verifier.profile(as_rows(rows), only=names).to_json()
    assert answer["status"] == "exact"
    return {name: Fraction(answer["parameters"][name]["value"]) for name in names}


narrow_profile = cache(profile)

SMALL = [tuple(rows) for rows in (with_constants(WARMUTH), *(random_class(seed, 5 + seed, 5) for seed in range(5)))]
TINY = tuple(random_class(1, 5, 3))
MANY = tuple(random_class(0, 130, 8))
"""Its sets of distinct concepts cross the boundaries."""

# `sq_dim` weighs every point alike, so padding changes it, and has a test of its own.
CSQ = ("csq_dim", "boolean_csq_dim")
# These count the points, or see constant or repeated ones. tests/dimensions/test_wide.py has them.
SEE_PADDING = ("points", "maximum", "extremal", "graph_degree", "graph_density", "dual_vc")
COMBINATORIAL = tuple(name for name in parameter_names(None) if name not in ("sq_dim", *SEE_PADDING, *CSQ))


@every_width
def test_combinatorial_parameters(width):
    for rows, fill in zip(SMALL, cycle(FILLS)):
        wide = Layout(len(rows[0]), width, fill, seed=rows).rows(rows)
        assert profile(wide, COMBINATORIAL) == narrow_profile(rows, COMBINATORIAL)


@every_width
def test_parameters_of_many_concepts(width):
    names = tuple(name for name in COMBINATORIAL if name not in ("nctd", "eq", "eq_mq"))
    rows = MANY[:width]
    assert profile(one_layout(rows, width).rows(rows), names) == narrow_profile(rows, names)


HARD_TO_TEACH = "000101 010000 111101 100000 011111 011001 110010 110101 010011 011110 010110"
HARD_TO_PEEL = "111011 011100 100000 110110 100101 001100 001011 110011 111101 011110 101000 100111 110010"


@every_width
@pytest.mark.parametrize(
    ("text", "right"),
    [(HARD_TO_TEACH, {"teaching": 3, "extended_teaching": 3}), (HARD_TO_PEEL, {"min_teaching": 2, "rtd": 2})],
    ids=["teaching", "peeling"],
)
def test_teaching_sets_that_need_a_point_far_below_the_others(width, text, right):
    """A mask that passes through a float loses the first point, and each value comes out one too high."""
    rows = [tuple(map(int, row)) for row in text.split()]
    assert {name: DEFINITIONS[name](rows, 6) for name in right} == right
    assert profile([(row[0], *[0] * (width - 6), *row[1:]) for row in rows], list(right)) == right


@pytest.mark.parametrize("copies", [11, 13, 26])
def test_sq_dimension_with_every_point_repeated_alike(copies):
    for rows in SMALL:
        sources = random.Random(copies).sample([*range(5)] * copies, 5 * copies)
        wide = [tuple(row[source] for source in sources) for row in rows]
        assert profile(wide, ["sq_dim"]) == {"sq_dim": DEFINITIONS["sq_dim"]([row[:5] for row in rows], 5)}


@pytest.fixture
def reached(monkeypatch):
    """The fast searches that have been asked something."""
    asked = set()
    for search in Kernel, SampleTable:

        def enough(self, alive, queries, plain=search.enough):
            asked.add(type(self))
            return plain(self, alive, queries)

        monkeypatch.setattr(search, "enough", enough)
    return asked


@cache
def fewest_queries(rows, hypotheses, membership):
    return brute.queries(rows, hypotheses, len(rows[0]), membership)


@every_width
@pytest.mark.parametrize("membership", [False, True])
@pytest.mark.parametrize("forced", ["", "symmetry", "compiled"])
def test_queries(width, membership, forced, monkeypatch, reached, tmp_path):
    set_speed_ups(monkeypatch, forced)
    for rows, hypotheses in (SMALL[0], SMALL[0]), (SMALL[5], SMALL[5]), (MANY[:14], MANY[:width]):
        layout = one_layout(rows, width)
        answer = verifier.queries(
            as_rows(layout.rows(rows)),
            hypotheses=as_rows(layout.rows(hypotheses)),
            membership=membership,
            certificate=tmp_path / f"{len(rows)}-{hash(rows)}.json",
        )
        assert value(answer) == fewest_queries(rows, hypotheses, membership)
    assert reached == ({Kernel} if forced == "compiled" and width <= 64 else set())


@pytest.mark.parametrize("concepts", LENGTHS)
def test_queries_on_many_concepts_by_every_search(concepts, monkeypatch, reached):
    rows = [row[:8] for row in MANY[:concepts]]
    set_speed_ups(monkeypatch)
    plain = value(verifier.queries(as_rows(rows)))
    for forced in "symmetry", "table", "compiled":
        set_speed_ups(monkeypatch, forced)
        assert value(verifier.queries(as_rows(random.Random(forced).sample(rows, concepts)))) == plain
    assert reached == {Kernel, SampleTable}


@every_width
@pytest.mark.parametrize("engine", ["enumerate", "sat"])
def test_count_and_fingerprint(width, engine):
    for rows in SMALL[0], MANY[:width]:
        layout = one_layout(rows, width)
        wide = as_rows(layout.rows(rows))
        for sample in [], [(layout.sources[-1], 1)], [(layout.sources[0], 1), (layout.sources[-1], 0)]:
            named = {str(layout.place(point) + 1): label for point, label in sample}
            fitting = brute.fitting(rows, sample)
            assert value(verifier.count(wide, sample=named, engine=engine)) == len(fitting)
            if len(fitting) > 1:
                assert value(verifier.fingerprint(wide, sample=named, engine=engine)) == brute.share(fitting, rows)


@every_width
def test_worst_subclass(width):
    rows, hypotheses = SMALL[2][:5], SMALL[2]
    for fill in FILLS:
        layout = Layout(len(rows[0]), width, fill)
        wide, allowed = as_rows(layout.rows(rows)), as_rows(layout.rows(hypotheses))
        answer = verifier.fingerprint(wide, hypotheses=allowed, worst_subclass=True)
        assert value(answer) == brute.worst_share(rows, hypotheses)


@every_width
@pytest.mark.parametrize("quantity", [verifier.margin, verifier.weight])
@pytest.mark.parametrize("repeated", [True, False])
def test_margin_and_weight(width, quantity, repeated, tmp_path):
    rows, basis = MANY[:3], (MANY[3:] + MANY[:3])[: 14 if repeated else width]
    layout = one_layout(rows, width)
    narrow = value(quantity(as_rows(rows), basis=as_rows(basis)))
    assert 0 < narrow < 100
    wide = quantity(as_rows(layout.rows(rows)), basis=as_rows(layout.rows(basis)), certificate=tmp_path / "proof.json")
    assert value(wide) == narrow


@every_width
def test_csq_dimensions_and_tradeoff(width, tmp_path):
    wide = one_layout(TINY, width).rows(TINY)
    assert profile(wide, CSQ) == narrow_profile(TINY, CSQ)
    for boolean, name in enumerate(CSQ):
        answer = verifier.csq_dim(as_rows(wide), boolean=bool(boolean), certificate=tmp_path / f"{name}.json")
        assert value(answer) == narrow_profile(TINY, CSQ)[name]
    answer = verifier.tradeoff(as_rows(wide), certificate=tmp_path / "tradeoff.json")
    assert value(answer) == value(verifier.tradeoff(as_rows(TINY)))


@every_width
def test_csq_dimension_with_long_masses_shared_among_copies(width):
    """A real function can take the mean of its values on the copies of a point, so sharing changes nothing."""
    layout = Layout(len(TINY[0]), width, "copies")
    masses = {str(layout.sources.index(point) + 1): 1 for point in range(3)}
    masses |= {str(layout.place(point) + 1): 2 ** (width - 1) - 1 for point in range(3)}
    narrow = verifier.csq_dim(as_rows(TINY), distribution=dict.fromkeys("123", 1))
    assert value(verifier.csq_dim(as_rows(layout.rows(TINY)), distribution=masses)) == value(narrow)


@every_width
@pytest.mark.parametrize("learner", ["best-share", "halving", "soa", "any"])
def test_learning_a_target(width, learner):
    """Learners and teachers break ties by order, so the narrow class has the order of the wide one."""
    rows = MANY[:width]
    layout = one_layout(rows, width)
    wide = list(map(layout.row, rows))
    narrow = [tuple(row[point] for point in dict.fromkeys(layout.sources)) for row in rows]
    for target, teacher in (0, "first"), (52, "adversary"), (-1, "first"):
        runs = (
            verifier.learn(as_rows(concepts), target=as_rows([concepts[target]]), learner=learner, teacher=teacher)
            for concepts in (wide, narrow)
        )
        assert value(next(runs)) == value(next(runs))
