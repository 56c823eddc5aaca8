from itertools import product
from random import Random

import pytest

import verifier
from tests.helpers import memory_limit, run_json
from verifier.formats.inputs import read_class
from verifier.model.errors import Fault, OutOfTime
from verifier.model.run import Run
from verifier.model.sample import NO_SAMPLE, Sample
from verifier.oracles import models
from verifier.oracles.solving import Solving
from verifier.solvers.diagrams import count_models


def part_of_a_member(listing, size):
    rng = Random(size)
    member = listing.representation(rng.randrange(len(listing)))
    return Sample((point, member.label(point)) for point in rng.sample(range(listing.matrix.domain.width), size))


@pytest.mark.parametrize("seed", range(20))
def test_models_are_counted_as_by_trying_every_assignment(seed):
    rng = Random(seed)
    n = seed % 7
    clauses = [[(place, rng.random() < 0.5) for place in rng.sample(range(n), min(n, 3))] for _ in range(seed // 2)]

    def write(formula):
        variables = formula.group(n)
        for clause in clauses:
            formula.add(*(variables[place] if sign else -variables[place] for place, sign in clause))

    rows = product((False, True), repeat=n)
    assert count_models(write, 1024) == sum(all(any(row[p] == sign for p, sign in c) for c in clauses) for row in rows)


@pytest.mark.parametrize(
    "text",
    [
        "conjunction:n=9,literals=4",
        "dnf:n=6,terms=2",
        "cnf:n=6,clauses=2,width=3",
        "cnf:n=5,clauses=4,monotone=true",
        "decision-list:n=6,length=5",
        "junta:n=7,variables=3",
        "parity:n=10,degree=4",
        "dfa:states=4",
        "dfa:states=3,letters=3",
        "boxes:side=7,dimensions=3,empty=true",
        "oddmaxbit:n=9",
    ],
)
def test_diagrams_agree_with_larger_listings(text):
    family = read_class(text)
    listing = family.listing()
    for size in 0, 4, 30:
        sample = part_of_a_member(listing, size)
        assert models.count_by_diagram(family, sample, models.FEW_NODES) == len(listing.agreeing(sample))


@pytest.mark.parametrize("engine", ["auto", "sat"])
def test_a_class_with_no_table_is_counted(engine):
    # Of the 2^50 conjunctions of plain variables, those that are false at 0 and at 1 are all but two.
    answer = verifier.count("conjunction:n=50", sample={"1" * 50: 1, "0" * 50: 0, "0" * 49 + "1": 0}, engine=engine)
    assert answer.value == 2**50 - 2


@pytest.mark.slow
def test_a_count_by_diagram_has_a_certificate_where_the_class_can_be_listed(tmp_path):
    (sample := tmp_path / "sample.csv").write_text("point,label\n0000000,0\n")
    code, data = run_json("count", "dnf:n=7,terms=2", "--sample", sample, "--certificate", tmp_path / "proof.json")
    assert (code, data["value"]) == (0, str(len(read_class("dnf:n=7,terms=2").listing(Sample({0: False})))))
    assert (tmp_path / "proof.json").exists()


def test_a_diagram_that_outgrows_its_nodes_or_its_time_gives_no_count():
    family = read_class("decision-list:n=9")
    assert models.count_by_diagram(family, NO_SAMPLE, 2**12) is None
    with Run.start(0).active(), pytest.raises(OutOfTime):
        models.count_by_diagram(family, NO_SAMPLE, models.MANY_NODES)


def test_with_no_room_for_a_diagram_the_models_are_found_singly():
    engine = Solving(read_class("conjunction:n=30,literals=2"))
    with memory_limit(2**20):
        assert engine.count(NO_SAMPLE) == 1 + 60 + 4 * 435 + 1 < engine.calls


def test_a_diagram_that_holds_too_few_is_a_fault(monkeypatch):
    totals = iter([None, 7])
    monkeypatch.setattr(models, "count_by_diagram", lambda *_: next(totals))
    with pytest.raises(Fault):
        list(models.with_diagrams(read_class("conjunction:n=9"), NO_SAMPLE, iter(range(1, 10**4))))


@pytest.mark.parametrize(
    ("text", "size"), [("circuit:n=9,gates=1", 0), ("dnf:n=9,terms=3,width=1", 2), ("nfa:states=2,length=8", 0)]
)
def test_a_wide_class_with_no_canonical_form_is_told_apart_on_a_few_points(text, size):
    family = read_class(text)
    listing = family.listing()
    sample, engine = part_of_a_member(listing, size), Solving(family)
    tables = [concept.table(family.table_domain) for concept in engine.concepts_fitting(sample)]
    assert sorted(tables) == sorted(listing.agreeing(sample).matrix.tables())
    assert engine.calls < 2 * len(tables)
