"""A bug in a search gives no wrong answer that is shown, and no wrong certificate."""

from dataclasses import replace
from fractions import Fraction
from itertools import islice
from pkgutil import resolve_name

import pytest

import verifier
from tests.checker.stored.make import EVOLVING
from verifier.checker.certificate import KINDS
from verifier.conjectures.claims import Outcome
from verifier.equivalence.game.queries import Queries
from verifier.families.dfa.clique import distinct_prefixes
from verifier.model.sample import NO_SAMPLE

ROWS = "rows:0001,0010,0100,1000,0111"
WORDS = {"": 0, "01": 0, "1": 0, "00": 1, "10": 0}


def each(change):
    """The bug that changes all that a search yields."""
    return lambda search: lambda *arguments, **options: map(change, search(*arguments, **options))


def returned(change):
    return lambda search: lambda *arguments, **options: change(search(*arguments, **options))


# The function with the bug, the bug, a question that meets it, and whether the witness alone gives it away.
BUGS = {
    "consistent: the sample is lost": (
        "oracles.automatic:Automatic.consistent",
        lambda search: lambda engine, sample: search(engine, NO_SAMPLE),
        (verifier.consistent, "dnf:n=3,terms=3", {"sample": "hex:e8"}),
        True,
    ),
    "smallest: small sizes are skipped": (
        "oracles.fitting:fit",
        lambda search: (
            lambda family, *rest, **options: None if family.size_bound < 5 else search(family, *rest, **options)
        ),
        (verifier.consistent, "circuit:n=3", {"sample": "hex:e8", "smallest": True, "engine": "sat"}),
        False,
    ),
    "smallest: the clique is none": (
        "families.dfa.definition:distinct_prefixes",
        lambda _: lambda words, sample: tuple(sorted({*distinct_prefixes(words, sample), 2})),
        (verifier.consistent, "dfa", {"sample": WORDS, "smallest": True}),
        False,
    ),
    "fingerprint: a share is too high": (
        "equivalence.oracles:EngineOracles.choices",
        each(lambda choice: replace(choice, share=Fraction(9, 10))),
        (verifier.fingerprint, "conjunction:n=2", {}),
        True,
    ),
    "fingerprint: the listing loses a concept": (
        "families.conjunction:list_unions",
        returned(lambda listing: listing.take(slice(1, None))),
        (verifier.fingerprint, "conjunction:n=2", {}),
        False,
    ),
    "worst-subclass: a fingerprint is lost": (
        "equivalence.worst_subclass:harder_subclasses",
        each(lambda subclass: replace(subclass, literals=subclass.literals[1:])),
        (verifier.fingerprint, ROWS, {"worst_subclass": True}),
        True,
    ),
    "worst-subclass: the search ends early": (
        "equivalence.worst_subclass:harder_subclasses",
        lambda search: lambda board: islice(search(board), 1),
        (verifier.fingerprint, ROWS, {"worst_subclass": True}),
        False,
    ),
    "count: one is missed": (
        "oracles.automatic:Automatic.counts",
        each(lambda count: count - 1),
        (verifier.count, ROWS, {}),
        True,
    ),
    "unique: the other is missed": (
        "oracles.automatic:Automatic.split",
        returned(lambda split: None),
        (verifier.consistent, "dnf:n=14,terms=3", {"sample": {"0" * 14: 1}, "unique": True}),
        False,
    ),
    "unique: the other is the same": (
        "oracles.consistency:replace",
        lambda _: lambda old, **new: replace(old, **new | ({"another": (0, old.member)} if "another" in new else {})),
        (verifier.consistent, "dnf:n=2,terms=1", {"sample": {"11": 1}, "unique": True}),
        True,
    ),
    "table: the claim is misjudged": (
        "tables.rows:Row.outcome",
        returned(lambda outcome: Outcome.HOLDS),
        (verifier.table, ROWS, {"claim": "vc > 5"}),
        False,
    ),
    "worst-run: a bound cuts the search short": (
        "equivalence.oracles:EngineOracles.most_queries",
        returned(lambda most: min(most, 6)),
        (verifier.learn, "decision-list:n=3", {}),
        False,
    ),
    "worst-run: ties go the other way": (
        "oracles.engine:best_of",
        lambda best: lambda listing, *rest: best(listing.take(slice(None, None, -1)), *rest),
        (verifier.learn, ROWS, {"q": 1}),
        True,
    ),
    "queries: a bound by counting is too low": (
        "equivalence.game.board:Board.plain_bound",
        returned(lambda bound: min(4, bound)),
        (verifier.queries, "conjunction:n=3", {}),
        False,
    ),
    "run: a counterexample is misnamed": (
        "model.domain:Cube.name",
        lambda name: lambda cube, point: name(cube, point ^ 1),
        (verifier.learn, "conjunction:n=2", {"target": "table:0010", "hypotheses": "all"}),
        True,
    ),
    "margin: weights are misplaced": (
        "margins.votes:solve_margin",
        each(lambda margin: replace(margin, weights={(place + 1) % 3: w for place, w in margin.weights.items()})),
        (verifier.margin, "formula:x1 & ~x2 ^ 0", {}),
        True,
    ),
    "margin: an orbit is lost": (
        "margins.orbits:first_of_each_orbit",
        returned(lambda firsts: firsts[:-1]),
        (verifier.margin, "rows:0011,0101,0001", {"basis": "rows:1111,0011,0101"}),
        False,
    ),
    "weight: a sign is lost": (
        "margins.votes:solve_weight",
        each(lambda weight: replace(weight, weights={place: abs(w) for place, w in weight.weights.items()})),
        (verifier.weight, "table:0001", {}),
        True,
    ),
    "margin: no path is violated": (
        "margins.paths:Paths.violated",
        lambda search: (
            lambda paths, weights: (weights.denominator, []) if any(weights.numerators) else search(paths, weights)
        ),
        (verifier.margin, f"voting:[40; {' '.join(map(str, range(1, 26)))}]", {}),
        True,
    ),
    "threshold-degree: the uniform distribution is overrated": (
        "margins.degree.polynomials:Signs.lowest_degree",
        lambda _: 3,
        (verifier.threshold_degree, "table:01111110", {}),
        True,
    ),
    "evolve: the worst target is skipped": (
        "evolution.question:worst_target",
        lambda search: lambda experiment, targets: search(experiment, targets[:1]),
        (verifier.evolve, "rows:111,000", EVOLVING),
        False,
    ),
    "evolve: a region is taken for empty": (
        "evolution.distributions.cases:common_distribution",
        lambda _: lambda sides: {sides[-1]: 1},
        (verifier.evolve, "rows:111", EVOLVING | {"distribution": "all"}),
        False,
    ),
    "evolve: performances are too low": (
        "evolution.landscape:Target.performance",
        returned(lambda performance: performance / 4),
        (verifier.evolve, "rows:111", EVOLVING | {"distribution": "all"}),
        True,
    ),
    "refute: the sweep takes one parameter for another": (
        "conjectures.judges:kernel_of",
        lambda kernel_of: lambda name: kernel_of("vc"),
        (verifier.refute, "littlestone <= vc", {"points": 3, "jobs": 1}),
        False,
    ),
    "csq-dim: a margin is too high": (
        "margins.csq.problem:Correlators.dimension",
        lambda _: property(lambda found: 1),
        (verifier.csq_dim, "rows:01,11", {"effort": 0}),
        True,
    ),
    "sign-rank: a function is not counted": (
        "margins.sign_rank.question:Factorisation.upper",
        lambda _: property(lambda known: 1),
        (verifier.sign_rank, "rows:01,11", {}),
        True,
    ),
    "sign-rank: a lower bound is too high": (
        "margins.sign_rank.question:Factorisation.lower",
        lambda _: property(lambda known: known.upper),
        (verifier.sign_rank, "rows:1111,1100,1010,1001,0111", {"effort": 0}),
        False,
    ),
    "profile: a set is not shattered": (
        "dimensions.vc:shattered_sets",
        each(lambda points: tuple(range(len(points)))),
        (verifier.profile, "rows:000,001,010,011", {"only": "vc"}),
        False,
    ),
    "profiles: a set is not shattered": (
        "dimensions.vc:shattered_sets",
        each(lambda points: tuple(range(len(points)))),
        (verifier.table, "rows:000,001,010,011", {"only": "vc", "jobs": 1}),
        False,
    ),
    "refute: the sweep misses every class": (
        "conjectures.judges:TextJudge.outcomes",
        returned(lambda outcomes: outcomes * 0),
        (verifier.refute, "vc < size - 1", {"points": 2, "jobs": 1}),
        False,
    ),
    "find: the sweep misses every class": (
        "conjectures.judges:TextJudge.outcomes",
        returned(lambda outcomes: outcomes * 0),
        (verifier.find, "vc == 1", {"points": 2, "jobs": 1}),
        False,
    ),
    "relations: a set is not shattered": (
        "dimensions.vc:VcDimension.evidence",
        returned(lambda evidence: {"lower": [1, 1]}),
        (verifier.relations, ["vc", "points"], {"points": 2, "jobs": 1}),
        False,
    ),
    "tradeoff: a product is too low": (
        "margins.tradeoff.bounds:product_of",
        returned(lambda product: product - 1),
        (verifier.tradeoff, "decision-list:n=3", {"effort": 0}),
        True,
    ),
}


def test_every_kind_has_a_bug():
    assert {name.partition(":")[0] for name in BUGS} >= set(KINDS)


@pytest.mark.parametrize("name", BUGS)
def test_the_checker_catches_it(name, monkeypatch, tmp_path):
    place, bug, (ask, concepts, options), is_in_witness = BUGS[name]
    monkeypatch.setattr(f"verifier.{place.replace(':', '.')}", bug(resolve_name(f"verifier.{place}")))
    with pytest.raises(verifier.Fault, match=r"our own .* was rejected|a second search found"):
        ask(concepts, certificate=tmp_path / "c.json", **options)
    assert not (tmp_path / "c.json").exists()
    if is_in_witness:
        with pytest.raises(verifier.Fault, match="our own witness was rejected") as fault:
            ask(concepts, **options)
        assert fault.value.answer.result.found == fault.value.answer.asked.unknown.found


def test_a_first_query_that_does_not_win_is_not_shown(monkeypatch):
    named = Queries.hypothesis
    monkeypatch.setattr(Queries, "hypothesis", lambda question, table: named(question, 0b1111))
    with pytest.raises(verifier.Fault) as fault:
        verifier.queries(ROWS, hypotheses="all")
    assert "first_query" not in fault.value.answer.details
