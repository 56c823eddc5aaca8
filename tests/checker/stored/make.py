"""Writes the certificates that every later release must accept: `python tests/checker/stored/make.py`.

Those of format 1 are in this folder, and no release writes them any more. A file that exists is left alone.
Once its format is released, it must never be written again.
"""

from functools import partial
from pathlib import Path
from unittest.mock import patch

import verifier
from verifier.margins.csq import hard_parts, obstacles
from verifier.model.limits import LISTING_WORK
from verifier.model.run import Budget

FOLDER = Path(__file__).with_name("format-2")
ROWS = "rows:0001,0010,0100,1000,0111"
TEN_ROWS = "rows:10001,10010,10100,10101,11000,11010,11011,11100,11101,11110"
FORK = {
    "start": "zero",
    "representations": {
        "zero": {"values": [0, 0, 0], "tolerance": "1/4", "neighbours": {"zero": "1/2", "up": "1/3", "trap": "1/6"}},
        "up": {"values": [1, 1, "1/2"], "tolerance": "1/4", "neighbours": {"up": 1}},
        "trap": {"values": [1, 0, 0], "tolerance": "1/2", "neighbours": {"trap": "1/2", "up": "1/2"}},
    },
}
EVOLVING = {"epsilon": "3/4", "landscape": FORK, "generations": 2}
IN_A_PROFILE = (
    "vc,littlestone,teaching,min_teaching,rtd,nctd,extended_teaching,star,hollow_star,consistency,strong_consistency,"
    "maximum,extremal,intersection_closed,graph_degree,graph_density,dual_vc,self_directed,eluder,threshold_dim,"
    "randomized_littlestone,eq,mq,eq_mq,fingerprint,sq_dim,boolean_csq_dim,"
    "compression,unlabelled_compression,proper_compression,stable_compression"
)


def profiles(texts, certificate, only):
    return verifier.table(*texts, only=only, jobs=1, certificate=certificate)


def by_solver(text, certificate, sample):
    """As for a family that is too large to list."""
    with LISTING_WORK.lowered(0):
        return verifier.count(text, sample=sample, engine="sat", certificate=certificate)


def by_cells(text, certificate):
    """Against two functions, where such a proof is short, and in place of the bound that would come first."""
    with patch.object(obstacles, "by_rank", lambda problem: hard_parts.by_cells(problem, 2, Budget(10**9), side=4)):
        return verifier.csq_dim(text, certificate=certificate)


KINDS = {
    "consistent": (verifier.consistent, "dnf:n=3,terms=3", {"sample": "hex:e8"}),
    "fingerprint": (verifier.fingerprint, "conjunction:n=2", {}),
    "worst-subclass": (verifier.fingerprint, ROWS, {"worst_subclass": True}),
    "queries": (verifier.queries, "conjunction:n=2", {}),
    "queries-membership": (verifier.queries, ROWS, {"hypotheses": "all", "membership": True}),
    "run": (verifier.learn, "conjunction:n=2", {"target": "table:0010", "hypotheses": "all"}),
    "outside": (verifier.learn, "conjunction:n=2", {"target": "table:0110"}),
    "margin": (verifier.margin, "conjunction:n=2", {}),
    "margin-basis": (verifier.margin, ROWS, {"basis": "rows:1111,0011,0101,0110"}),
    "margin-sorted": (verifier.margin, "threshold:n=2", {}),
    "weight": (verifier.weight, "decision-list:n=2", {}),
    "weight-basis": (verifier.weight, ROWS, {"basis": "rows:1111,0011,0101,0110"}),
    "margin-orbits": (verifier.margin, "conjunction:n=5,literals=2", {}),
    "weight-hardest": (verifier.weight, "decision-list:n=5,length=2", {}),
    "threshold-degree": (verifier.threshold_degree, "table:0110100110011000", {}),
    "csq-dim": (verifier.csq_dim, "conjunction:n=2", {"boolean": True}),
    "csq-dim-boolean-cover": (verifier.csq_dim, "rows:111,110,101", {"boolean": True, "distribution": "uniform"}),
    "csq-dim-real-cover": (verifier.csq_dim, TEN_ROWS, {"distribution": "uniform"}),
    "csq-dim-cells": (by_cells, "rows:111,110,101,100", {}),
    "tradeoff": (verifier.tradeoff, "parity:n=2", {}),
    "evolve-all": (verifier.evolve, "rows:111", EVOLVING | {"distribution": "all"}),
    "evolve-all-farkas": (verifier.evolve, "rows:111", EVOLVING | {"distribution": "all", "epsilon": "7/8"}),
    "evolve-adversarial": (
        verifier.evolve,
        "rows:111,110",
        EVOLVING | {"error": "1/8", "distribution": [2, 1, 1], "epsilon": "1/2"},
    ),
    "evolve-sampled": (verifier.evolve, "rows:111,110", EVOLVING | {"samples": 1, "ever": True}),
    "refute": (verifier.refute, "nctd <= vc", {"points": 2}),
    "find": (verifier.find, "vc == 1", {"points": 2, "maximize": "size"}),
    "refute-example": (verifier.refute, "rtd >= teaching", {"points": 3}),
    "refute-judged": (verifier.refute, "graph_density < 3/2", {"points": 2}),
    "refute-scheme": (verifier.refute, "compression == vc", {"points": 2, "inequalities": False}),
    "relations": (verifier.relations, "vc,teaching", {"points": 2}),
    "consistent-rows": (verifier.consistent, ROWS, {"sample": {"4": 1, "3": 1}}),
    "fingerprint-rows": (verifier.fingerprint, ROWS, {"hypotheses": "singletons"}),
    "run-rows": (verifier.learn, ROWS, {"target": "table:0111"}),
    "sign-rank": (verifier.sign_rank, "rows:11111,10000,01000,00100,00010,00001", {}),
    "tradeoff-rows": (verifier.tradeoff, ROWS, {"effort": 0}),
    "profile": (verifier.profile, "rows:000,100,010,110,011,101", {"only": IN_A_PROFILE}),
    "profiles": (profiles, [ROWS, "rows:00,01,11"], {"only": ["vc", "rtd"]}),
    "worst-subclass-worked-out": (
        verifier.fingerprint,
        "rows:0000,1000,0100,1100,0011",
        {"worst_subclass": True, "hypotheses": "rows:0000,1000,0100,1100,0011,0001,0010"},
    ),
    "count": (verifier.count, ROWS, {"sample": {"4": 0}}),
    "unique": (verifier.consistent, ROWS, {"sample": {"4": 1, "3": 1}, "unique": True}),
    "unique-not": (verifier.consistent, "dnf:n=2,terms=1", {"sample": {"00": 0, "11": 1}, "unique": True}),
    "count-refuted": (by_solver, "dnf:n=2,terms=1", {"sample": {"11": 1, "00": 0}}),
    "table": (
        partial(verifier.table, "rows:00,01,11"),
        "rows:01,10",
        {"claim": "projected(rtd) < size - 1", "jobs": 1},
    ),
    "worst-run": (verifier.learn, "rows:0001,0010,0100,1000,0111,0011", {}),
    "worst-run-any": (verifier.learn, ROWS, {"learner": "any", "teacher": "adversary"}),
    "worst-run-soa": (verifier.learn, ROWS, {"learner": "soa"}),
    "smallest-language": (
        verifier.consistent,
        "dfa:states=2",
        {"sample": "automaton:a* 0>a 1>b; b 0>b 1>a", "smallest": True},
    ),
}
REFUTED = {
    "conjunction:n=2": "table:0001",
    "disjunction:n=2": "table:0111",
    "parity:n=2": "table:1001",
    "junta:n=2": "table:0110",
    "symmetric:n=2": "table:0100",
    "dnf:n=2": "table:0110",
    "cnf:n=2": "table:0110",
    "decision-list:n=2": "table:0001",
    "decision-tree:n=2": "table:0110",
    "threshold:n=2": "table:0001",
    "circuit:n=3": "hex:e8",
    "oddmaxbit:n=2": "table:1001",
    "ghr:m=1": "table:1001",
    "dfa:states=3,length=2": {"": 0, "01": 0, "1": 0, "00": 1, "10": 0},
    "nfa:states=2,length=2": {"": 0, "0": 1},
    "cfg:variables=2,rules=2,length=2": {"0": 0, "00": 1},
    "singletons:points=3": {"1": 1, "2": 1},
    "half-intervals:points=3": {"1": 0, "2": 1},
    "boxes:side=3,dimensions=1": "table:101",
    "rows:011,110": {"2": 0},
}
"""A sample for each family whose least size takes a refutation. `all` fits every sample."""

QUESTIONS = KINDS | {
    f"smallest-{text.partition(':')[0]}": (verifier.consistent, text, {"sample": sample, "smallest": True})
    for text, sample in REFUTED.items()
}

if __name__ == "__main__":
    for name, (ask, concepts, options) in QUESTIONS.items():
        if not (file := FOLDER / f"{name}.json").exists():
            ask(concepts, certificate=file, **options)
