import math
from collections import Counter
from fractions import Fraction
from itertools import product
from random import Random

import pytest

from tests.brute.families import by_definition
from tests.brute.learning import fitting
from tests.helpers import labels
from verifier.formats.inputs import read_class
from verifier.model.sample import NO_SAMPLE, Sample
from verifier.oracles import guarantees, sampling
from verifier.oracles.automatic import Automatic
from verifier.oracles.surveying import Surveyor

CUBE = list(product((0, 1), repeat=3))
SAMPLE = Sample({1: True, 6: True, 4: False})


def terms(width):
    spelled = (term for term in product((None, 0, 1), repeat=3) if 3 - term.count(None) <= width)
    return [
        tuple(all(bit in (None, value) for bit, value in zip(term, x, strict=True)) for x in CUBE) for term in spelled
    ]


def dnfs(width):
    return [tuple(map(max, one, other)) for one, other in product(terms(width), repeat=2)] + [(False,) * 8]


def lists():
    for *rules, default in product(*[list(product(range(3), (0, 1), (0, 1)))] * 3, (0, 1)):
        yield tuple(next((label for v, bit, label in rules if x[v] == bit), default) for x in CUBE)


def thresholds(largest, weight=99):
    for first, *others in product(range(-largest, largest + 1), repeat=4):
        if (size := abs(first) + sum(map(abs, others))) % 2 and size <= weight:
            yield tuple(first + sum(w if bit else -w for w, bit in zip(others, x, strict=True)) > 0 for x in CUBE)


def trees(leaves, depth=3, free=(0, 1, 2)):
    """With exactly so many leaves, as pairs of a rank and labels. No path tests a variable twice."""
    if leaves == 1:
        return [(0, (label,) * 8) for label in (0, 1)]
    found = []
    for v, share in product(free if depth else (), range(1, leaves)):
        below = [trees(part, depth - 1, [u for u in free if u != v]) for part in (share, leaves - share)]
        for (one, then), (other, otherwise) in product(*below):
            labels = tuple((then if x[v] else otherwise)[place] for place, x in enumerate(CUBE))
            found.append((max(one, other) + (one == other), labels))
    return found


def trees_within(leaves, depth=3, rank=3):
    return [labels for size in range(1, leaves + 1) for turns, labels in trees(size, depth) if turns <= rank]


def juntas():
    for (u, v), table in product([(0, 1), (0, 2), (1, 2)], product((0, 1), repeat=4)):
        yield tuple(table[2 * x[u] + x[v]] for x in CUBE)


MEMBERS = {
    "decision-tree:n=3,leaves=4": lambda: trees_within(4),
    "decision-tree:n=3,depth=2": lambda: trees_within(4, depth=2),
    "decision-tree:n=3,leaves=4,rank=1": lambda: trees_within(4, rank=1),
    "junta:n=3,variables=2": juntas,
    "dnf:n=3,terms=2": lambda: dnfs(3),
    "dnf:n=3,terms=2,width=2": lambda: dnfs(2),
    "cnf:n=3,clauses=2": lambda: [tuple(not label for label in row) for row in dnfs(3)],
    "decision-list:n=3": lists,
    "threshold:n=3": lambda: thresholds(3),
    "threshold:n=3,weight=6": lambda: thresholds(6, 6),
    "symmetric:n=3": lambda: by_definition("symmetric:n=3"),
    "parity:n=3": lambda: by_definition("parity:n=3"),
    "disjunction:n=3": lambda: by_definition("disjunction:n=3"),
    "conjunction:n=3,literals=2,monotone=true": lambda: by_definition("conjunction:n=3,literals=2,monotone=true"),
}


def assert_in_proportion(drawn, members):
    """Pearson's statistic, which a bias of a few percent takes far past this bound."""
    assert drawn.keys() == members.keys()
    expected = {row: count * drawn.total() / members.total() for row, count in members.items()}
    statistic = sum((drawn[row] - mean) ** 2 / mean for row, mean in expected.items())
    assert statistic < len(members) + 5 * math.sqrt(2 * len(members))


@pytest.mark.parametrize("sample", [NO_SAMPLE, Sample({7: True, 0: False}), SAMPLE])
@pytest.mark.parametrize("text", MEMBERS)
def test_draws_are_uniform_however_the_urn_is_tightened(text, sample):
    family, rng = read_class(text), Random(0)
    members = Counter(tuple(map(int, row)) for row in fitting(list(MEMBERS[text]()), sample))
    urn = sampling.urn_of(family, sample)
    for _ in range(2 if members else 0):
        urn.tickets(50, rng)
        urn.tighten()
    assert urn.size >= members.total()
    if not members:
        assert sampling.uniform_draws(urn, 10, rng) is None
        return
    drawn, _ = sampling.uniform_draws(urn, min(10 * members.total(), 6000) + 300, rng)
    tables = Counter(member.table(family.domain) for member in drawn)
    assert_in_proportion(Counter({tuple(table >> x & 1 for x in range(8)): n for table, n in tables.items()}), members)
    assert 2 / 3 < sampling.estimate_size(urn, Fraction(1, 2), Fraction(99, 100), rng) / members.total() < 3 / 2


@pytest.mark.parametrize("text", ["dnf:n=3,terms=2", "dnf:n=3,terms=2,width=2", "cnf:n=3,clauses=2"])
def test_an_urn_stays_uniform_as_the_sample_grows(text):
    family, rng = read_class(text), Random(0)
    urn = family.urn(NO_SAMPLE)
    for pair in SAMPLE.items():
        assert urn.narrow(Sample([pair]))
        urn.tickets(50, rng)
        urn.tighten()
    tables = Counter(member.table(family.domain) for member in sampling.uniform_draws(urn, 3000, rng)[0])
    drawn = Counter({tuple(table >> x & 1 for x in range(8)): n for table, n in tables.items()})
    assert_in_proportion(drawn, Counter(tuple(map(int, row)) for row in fitting(list(MEMBERS[text]()), SAMPLE)))


def test_ranked_automata_are_uniform():
    family = read_class("dfa:states=2")
    drawn, _ = sampling.uniform_draws(family.urn(NO_SAMPLE), 2000, Random(0))
    rows = Counter(tuple(labels(member, family.table_domain)) for member in drawn)
    assert_in_proportion(rows, Counter(map(tuple, by_definition("dfa:states=2"))))


def worst_error(tally, rows):
    truth = [Fraction(sum(column), len(rows)) for column in zip(*rows, strict=True)]
    return max(abs(Fraction(int(ones), tally.total) - share) for ones, share in zip(tally.ones, truth, strict=True))


def test_the_stated_error_of_draws_holds_and_would_show_a_bias(monkeypatch):
    text, sample = "dnf:n=3,terms=2", Sample({7: True})
    family, representations, concepts = read_class(text), fitting(dnfs(3), sample), fitting(by_definition(text), sample)
    monkeypatch.setenv("VERIFIER_MAX_LISTING_WORK", "1")
    for seed in range(12):
        tally = Surveyor(Automatic(family)).tally(sample, Random(seed), Fraction(1, 100))
        assert (tally.guarantee, tally.measure) == ("±1/25 with confidence 99/100", "representations")
        assert worst_error(tally, representations) <= tally.error < worst_error(tally, concepts)


@pytest.mark.parametrize(("by_solver", "seeds"), [(False, 10), pytest.param(True, 10, marks=pytest.mark.slow)])
def test_the_stated_error_of_hash_cells_holds(by_solver, seeds):
    text, sample = "dnf:n=4,terms=2", Sample({3: True})
    family, rows = read_class(text), fitting(by_definition(text), sample)
    listing = None if by_solver else family.listing(sample)
    for seed in range(seeds):
        tally = Surveyor(Automatic(family)).hashed(sample, Random(seed), Fraction(1, 100), listing=listing)
        assert (tally.guarantee, tally.measure) == ("±1/4 with confidence 99/100", "concepts")
        assert 0 < worst_error(tally, rows) <= tally.error / 4  # the bound is far from tight, so a bias would show
        assert len(rows) / 2 <= tally.population <= 2 * len(rows)


def test_cells_guarantee_a_share_even_within_their_error():
    error = Fraction(1, 4)
    for root in (Fraction(k, 20) for k in range(1, 21)):
        least = guarantees.least_share_in_cells(root**2 + 2 * error * root, error)
        assert root**2 - Fraction(1, 10**5) < least <= root**2


@pytest.mark.parametrize("q", [Fraction(1, 3), Fraction(2), Fraction(5000)])
def test_the_cells_are_large_enough_for_a_rounded_test(q):
    """Cantelli's bound on both sides of line 15, with the threshold moved by the rounding."""
    members = guarantees.cells_needed(1, Fraction(1, 4), Fraction(1, 100), q).members
    mean = next(mean for mean in range(members, 0, -1) if mean + math.isqrt(11 * mean) + 1 <= members)
    for share, moved in (1 / (16 * q), Fraction(2047, 2048)), (1 / q, Fraction(2049, 2048)):
        threshold = moved / (4 * q)
        assert (share - threshold) ** 2 * mean >= 11 * (share + threshold**2)


def test_the_risks_of_all_rounds_add_up_to_less_than_that_of_the_run():
    assert sum(map(guarantees.round_risk, range(500))) == guarantees.RUN_RISK * Fraction(500, 501)


@pytest.mark.parametrize("share", [Fraction(1, 50), Fraction(1, 3), Fraction(1, 2), Fraction(9, 10), Fraction(1)])
def test_no_run_of_counterexamples_passes_its_bound(share):
    for members in 1, 2, 3, 100, 2**50:
        left, longest = members, 0
        while (left := left - math.ceil(share * left)) >= 1:
            longest += 1
        assert longest <= guarantees.most_counterexamples(members, share)
