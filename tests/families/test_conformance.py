"""What every family must satisfy: definition, listing, encoding and notation all describe one class."""

import json
import random
from functools import cache

import numpy as np
import pytest

import verifier
from tests.brute.families import by_definition, modules
from tests.brute.learning import fitting
from tests.brute.symmetry import OPERATIONS, orbit
from tests.helpers import labels, rows_of
from verifier.certificates.checking import read_family
from verifier.checker.audit import AboutClass, Audit
from verifier.encodings.formula import Formula, signed
from verifier.families.registry import FAMILIES
from verifier.formats.inputs import read_class, read_function
from verifier.formats.question import question_to_data
from verifier.model.errors import Rejected
from verifier.model.matrix import Matrix
from verifier.model.sample import Sample
from verifier.oracles import models
from verifier.oracles.automatic import ENGINES
from verifier.solvers.sat import Solver

CLASSES = [text for module in modules() for text in module.EXAMPLES]
CANONICAL_CORNERS = [
    f"{name}:n={n},{bound}={size}{more}"
    for name, bound, more in [
        ("conjunction", "literals", ""),
        ("disjunction", "literals", ",monotone=true"),
        ("dnf", "terms", ""),
        ("cnf", "clauses", ",width=2"),
        ("dnf", "terms", ",monotone=true"),
        ("parity", "degree", ""),
        ("junta", "variables", ""),
        ("decision-list", "length", ""),
    ]
    for n in range(4)
    for size in range(4)
]
defined = cache(by_definition)
every_class = pytest.mark.parametrize("text", CLASSES)


def samples(text, domain, count=5):
    """Parts of members, and labels at random."""
    rng = random.Random(text)
    members = sorted(defined(text))
    for turn in range(count):
        source = rng.choice(members) if members and turn % 2 == 0 else rng.choices((0, 1), k=domain.width)
        points = rng.sample(range(domain.width), rng.randint(0, domain.width) if turn else domain.width)
        yield Sample((point, bool(source[point])) for point in points)


@cache
def listed(text):
    return set(rows_of(read_class(text).listing().matrix))


def test_every_family_has_examples():
    assert set(FAMILIES) <= {text.partition(":")[0] for text in CLASSES}


@every_class
def test_listing_is_the_definition(text):
    family = read_class(text)
    listing = family.listing()
    rows = rows_of(listing.matrix)
    assert sorted(rows) == sorted(defined(text))
    members = [listing.representation(row) for row in range(len(listing))]
    assert [labels(member, family.table_domain) for member in members] == rows
    assert [member.table(family.table_domain) for member in members] == listing.matrix.tables()
    if listing.smallest_first:
        sizes = [family.size_of(member) for member in members]
        assert sizes == [defined(text)[row] for row in rows] == sorted(sizes)
    assert all(size <= family.enough_size() for size in defined(text).values())


@every_class
@pytest.mark.parametrize("break_symmetry", [True, False])
def test_encoding_is_the_definition(text, break_symmetry):
    family = read_class(text)
    solver = Solver(Formula(break_symmetry=break_symmetry))
    member = family.encode(solver.formula)
    literals = [member.label(point) for point in range(family.table_domain.width)]
    found = []
    while (assignment := solver.solve()) is not None:
        decoded = member.decode(assignment)
        found.append(labels(decoded, family.table_domain))
        assert found[-1] == tuple(map(assignment, literals))
        assert labels(family.from_data(decoded.to_data()), family.table_domain) == found[-1]
        solver.formula.add(*(signed(literal, not assignment(literal)) for literal in literals))
    assert sorted(found) == sorted(defined(text))


@pytest.mark.parametrize("text", [text for text in CLASSES + CANONICAL_CORNERS if read_class(text).canonical_encoder])
def test_a_canonical_encoding_has_one_model_for_each_concept(text):
    family = read_class(text)
    domain = family.table_domain
    for sample in Sample(), *samples(text, domain, 3):
        expected = fitting(defined(text), sample)
        solver = Solver(Formula())
        member = models.encode_canonically(family, sample, solver.formula)
        literals = [member.label(point) for point in range(domain.width)]
        found = []
        for _, assignment in solver.solutions(range(1, solver.formula.variables + 1)):
            found.append(labels(family.from_data(member.decode(assignment).to_data()), domain))
            assert found[-1] == tuple(map(assignment, literals))
        assert sorted(found) == sorted(expected)
        assert models.count_by_diagram(family, sample, models.FEW_NODES) == len(expected)


@every_class
def test_declared_symmetries_keep_the_definition(text):
    family, concepts = read_class(text), set(defined(text))
    n, operations = getattr(family.domain, "n", None), [operation.name for operation in family.symmetries]
    assert all(OPERATIONS[name](concept, n) <= concepts for name in operations for concept in concepts)
    if (chosen := family.one_per_orbit()) is not None:
        tables = [labels(family.from_data(member.to_data()), family.domain) for member in chosen]
        members = [member for concept in tables for member in orbit(concept, n, operations)]
        assert sorted(members) == sorted(concepts)


@every_class
def test_declared_hardest_halfspaces_are_the_hardest(text):
    family = read_class(text)
    if (chosen := family.hardest_halfspaces()) is not None:
        hardest = {labels(member, family.domain) for member in chosen}
        assert hardest <= set(defined(text))
        few, every = (Matrix.from_labels(family.domain, np.array([*rows], bool)) for rows in (hardest, defined(text)))
        for ask in verifier.margin, verifier.weight:
            assert ask(few).value == ask(every).value


@every_class
def test_declared_containments_hold(text):
    family = read_class(text)
    for name, bound in family.contained_in.items():
        key = "width" if name in ("dnf", "cnf", "decision-list") else FAMILIES[name].measure
        bound = family.domain.n if bound is None and key == "width" else bound
        larger = f"{name}:n={family.domain.n}" + ("" if bound is None else f",{key}={bound}")
        assert set(defined(text)) <= listed(larger)
    assert not family.holds_every_function or len(defined(text)) == 2**family.domain.width


@every_class
def test_what_is_printed_or_stored_reads_back(text):
    family = read_class(text)
    listing, domain = family.listing(), family.table_domain
    stored = Audit({}, read_family).read_question(AboutClass, json.loads(json.dumps(question_to_data(family)))).concepts
    read = stored.rows.tables if family.domain.size is not None else stored.family.listing().matrix.tables()
    assert sorted(read) == sorted(listing.matrix.tables())
    for row, table in enumerate(listing.matrix.tables()):
        member = listing.representation(row)
        assert read_function(str(member), family.domain, "target").table(domain) == table
        assert family.from_data(json.loads(json.dumps(member.to_data()))).table(domain) == table


@every_class
def test_stored_members_of_a_larger_class_are_rejected(text):
    family = read_class(text)
    for garbage in (None, "x", [["x"]], {"rules": 1}, [[[99]]], 1.5):
        with pytest.raises(Rejected):
            family.from_data(garbage)
    listing = family.listing()
    largest = listing.representation(len(listing) - 1) if len(listing) else None
    if largest and family.size_of(largest):
        with pytest.raises(Rejected):
            family.resized(largest.size - 1).from_data(largest.to_data())


@every_class
@pytest.mark.parametrize("engine", ENGINES)
def test_oracles_agree_with_the_definition(text, engine):
    family = read_class(text)
    domain = family.table_domain
    for sample in samples(text, domain):
        expected = fitting(defined(text), sample)
        assert ENGINES[engine](family).count(sample) == len(expected)
        assert sorted(rows_of(ENGINES[engine](family).listing(sample).matrix)) == sorted(expected)

        found, smallest = ENGINES[engine](family).consistent(sample), ENGINES[engine](family).smallest(sample)
        if expected:
            assert labels(family.from_data(found.to_data()), domain) in expected
            assert labels(smallest, domain) in expected
            assert family.size_of(smallest) == min(defined(text)[concept] for concept in expected)
            assert family.size_of(smallest) <= family.enough_size(sample)
        else:
            assert found is None
            assert smallest is None

        split = ENGINES[engine](family).split(sample)
        assert (split is not None) == (len(expected) > 1)
        if split:
            point, one, other = split
            assert {labels(one, domain), labels(other, domain)} <= set(expected)
            assert one.label(point) != other.label(point)
