"""What a certificate on a family holds, and what its check rests on."""

import json
from dataclasses import dataclass

import pytest

import verifier
from tests.checker.altering import FOLDER, altered, check, issued, read_stored, rechecked
from tests.families.test_conformance import CLASSES, defined
from verifier.certificates.definitions import by_definition
from verifier.extend import NO_SAMPLE, ConceptClass, Cube, Table, list_members
from verifier.formats.inputs import read_class
from verifier.model.errors import Rejected


def test_the_plain_enumerations_are_the_definitions():
    compared = set()
    for text in CLASSES:
        family = read_class(text)
        if family.domain.size is not None and (tables := by_definition(family)) is not None:
            compared.add(family.name)
            assert {tuple(t >> x & 1 for x in range(family.domain.size)) for t in tables} == set(defined(text)), text
    assert len(compared) == 9


def test_what_is_trusted_is_measured():
    def trusted(name):
        return set(verifier.recheck(FOLDER / f"format-2/{name}.json").trusted["modules"])

    assert {"families.dfa.encoding", "checker.refutation"} <= trusted("smallest-dfa")
    assert not trusted("smallest-dfa") & {"families.dfa.clique", "families.dfa.merging", "formats.strings"}
    assert "families.normal_form" in trusted("consistent")
    assert not trusted("consistent") & {"families.closure", "checker.refutation"}
    assert "certificates.definitions" in trusted("queries")
    assert "families.closure" not in trusted("queries")


def test_recheck_says_what_it_does_not_show(tmp_path):
    assert rechecked(read_stored("run"), tmp_path).not_shown == ("how the queries were chosen",)
    assert "own listing of threshold:n=2" in rechecked(issued(verifier.queries, "threshold:n=2"), tmp_path).not_shown[0]
    sorted_weights = rechecked(read_stored("format-2/margin-sorted"), tmp_path)
    assert (sorted_weights.not_shown, sorted_weights.worked_out_again) == ((), ("the number of regular functions",))


@pytest.mark.parametrize(
    ("name", "floor", "message"),
    [
        ("dfa", ["ε", "0", "1"], "nothing tells"),
        ("dfa", ["0", "0"], "nothing tells"),
        ("circuit", ["x1", "x2", "x3", "x4"], "tells no two points apart"),
        ("circuit", ["x1", "x1", "x1", "x1", "x1"], "not in its formula|proves at least"),
    ],
)
def test_a_floor_is_verified(name, floor, message):
    with pytest.raises(Rejected, match=message):
        check(altered(read_stored(f"format-2/smallest-{name}"), ("evidence", "floor"), floor))


@dataclass(frozen=True)
class Dictators(ConceptClass):
    domain: Cube
    name = "dictators"

    def listing(self, sample=NO_SAMPLE):
        return list_members(self, (Table(self.domain, table) for table in self.domain.variable_tables), sample)


@pytest.mark.parametrize(
    ("ask", "options"),
    [
        (verifier.queries, {}),
        (verifier.margin, {}),
        (verifier.learn, {"target": "formula:x2"}),
        (verifier.consistent, {"sample": {"00": 1}}),
    ],
)
def test_a_users_class_is_written_as_rows(ask, options, tmp_path):
    ask(Dictators(Cube(2)), certificate=(file := tmp_path / "c.json"), **options)
    assert json.loads(file.read_bytes())["question"]["class"] == ["0011", "0101"]
    answer = verifier.recheck(file)
    assert "that the rows given as class are those of dictators:n=2" in answer.not_shown
    assert all(module.startswith("checker.") for module in answer.trusted["modules"])


def test_a_class_that_only_a_solver_lists_is_written_as_rows(tmp_path, monkeypatch):
    monkeypatch.setenv("VERIFIER_MAX_LISTING_WORK", "0")
    certificate = issued(verifier.queries, "decision-tree:n=2,leaves=2", engine="sat")
    assert (len(certificate["question"]["class"]), certificate["question"]["rows_of"]["class"]) == (
        6,
        "decision-tree:n=2,leaves=2",
    )
    assert rechecked(certificate, tmp_path).value == 4


def test_format_1_gets_the_clique_that_its_proofs_were_made_for_whatever_the_search_now_finds(monkeypatch):
    monkeypatch.setattr("verifier.families.dfa.definition.distinct_prefixes", lambda words, sample: (0,))
    assert verifier.recheck(FOLDER.with_name("format-1-clique.json")).status == "exact"
