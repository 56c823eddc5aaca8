"""The kinds `profile` and `profiles`: bounds on named parameters, each proved by a step."""

from __future__ import annotations

import math
import re
from collections.abc import Callable
from dataclasses import dataclass, fields, replace
from fractions import Fraction
from typing import Any, get_type_hints

from verifier.checker.audit import THE_VALUE, AboutClass, Audit, Bounds
from verifier.checker.certificate import rule_for
from verifier.checker.classes import Concepts
from verifier.checker.compression import COMPRESSION_RULES
from verifier.checker.dimensions import DIMENSION_RULES, Profiled
from verifier.checker.domain import Domain
from verifier.checker.errors import needed, require, step
from verifier.checker.evidence.profile import ProfileEvidence, ProfilesEvidence, Step
from verifier.checker.typed_json import Value, as_text, reader

PARAMETER_RULES = DIMENSION_RULES | COMPRESSION_RULES
PARAMETER_KINDS: dict[str, tuple[str, dict[str, Any]]] = {
    "eq": ("queries", {"membership": False}),
    "eq_mq": ("queries", {"membership": True}),
    "fingerprint": ("worst-subclass", {}),
    "best_share": ("fingerprint", {}),
    "learner": ("worst-run", {"learner": "best-share", "teacher": "worst"}),
    "csq_dim": ("csq-dim", {"boolean": False}),
    "boolean_csq_dim": ("csq-dim", {"boolean": True}),
    "sign_rank": ("sign-rank", {}),
    "margin": ("margin", {}),
    "weight": ("weight", {}),
    "threshold_degree": ("threshold-degree", {}),
}
"""The parameters that are the value of another kind, with the class as its own hypotheses and no sample."""

_THEOREMS = """
vc <= littlestone; 2**littlestone <= size; vc <= star; min_teaching <= rtd; nctd <= rtd; 2**rtd <= size;
rtd <= teaching; teaching <= extended_teaching; extended_teaching <= mq; size <= 2**mq; mq <= points; mq + 1 <= size;
teaching <= star; star <= points; star + 1 <= size; hollow_star <= star + 1; hollow_star <= points;
hollow_star <= strong_consistency; strong_consistency <= hollow_star; consistency <= strong_consistency;
consistency <= extended_teaching + 1; littlestone + 1 <= eq; hollow_star <= eq; eq <= size; eq <= points + 1;
eq_mq <= eq; eq_mq <= mq + 1; consistency <= eq_mq; max(2, hollow_star) <= 1/fingerprint;
1/fingerprint <= max(2, hollow_star); fingerprint <= best_share; 2**dual_vc <= points; dual_vc <= 2**(vc + 1) - 1;
vc <= 2**(dual_vc + 1) - 1; vc <= threshold_dim; dual_vc <= threshold_dim; threshold_dim <= points;
threshold_dim <= 2**(littlestone + 1) - 1; threshold_dim <= eluder + 1; star <= eluder; mq <= eluder;
eq <= eluder + 1; eluder <= points; eluder + 1 <= size; self_directed <= littlestone; rtd <= self_directed;
randomized_littlestone <= littlestone; littlestone <= 2 * randomized_littlestone; graph_degree <= teaching;
2 * graph_density <= graph_degree; graph_density <= nctd; graph_density <= vc; compression <= unlabelled_compression;
compression <= proper_compression; compression <= stable_compression; unlabelled_compression <= littlestone;
stable_compression <= littlestone; proper_compression <= star; vc <= unlabelled_compression;
nctd <= stable_compression; vc <= 2 * stable_compression; sq_dim <= size; sq_dim <= points;
csq_dim <= boolean_csq_dim; csq_dim <= points; boolean_csq_dim <= size; vc <= sign_rank; dual_vc <= sign_rank;
sign_rank <= csq_dim; sign_rank <= size; sign_rank <= points
"""
THEOREMS = [each.strip() for each in _THEOREMS.split(";")]
"""Each holds on every class with a point and a concept, and those on `fingerprint` from two concepts on.
quantities/inequalities.py has their proofs."""
_FORMS: dict[str, Callable[[Value], Value]] = {
    "?": lambda x: x,
    "? + 1": lambda x: x + 1,
    "2 * ?": lambda x: 2 * x,
    "2**?": lambda x: 2**x,
    "2**(? + 1) - 1": lambda x: 2 ** (x + 1) - 1,
    "max(2, ?)": lambda x: max(2, x),
    "1/?": lambda x: math.inf if x <= 0 else 0 if x == math.inf else 1 / Fraction(x),
}
NOT_WHOLE = ("fingerprint", "best_share", "randomized_littlestone", "graph_density")
_FROM_MINUS_ONE = ("vc", "littlestone", "dual_vc")


class ProvedBounds(dict[str, Bounds]):
    """What the steps so far have proved of one class."""

    def __init__(self, question: AboutClass, audit: Audit) -> None:
        self.question, self.audit, self.profiled = question, audit, Profiled(question, audit)
        self.size, self.points = len(self.profiled.rows), question.domain.width
        self.update(size=Bounds(self.size, self.size), points=Bounds(self.points, self.points))

    def __missing__(self, name: str) -> Bounds:
        is_from_minus_one = name.removeprefix("projected(").removesuffix(")") in _FROM_MINUS_ONE
        return Bounds(-1 if is_from_minus_one and not (self.size and self.points) else 0, math.inf)

    def take(self, given: Step) -> None:
        """Add the bounds of a step. Raises `Rejected` unless it proves them."""
        name = given.parameter
        inner = re.fullmatch(r"projected\((\w+)\)", name)
        if (inner or name in PARAMETER_KINDS) and given.theorem is None:
            claim = Bounds(needed(given.lower, "lower"), needed(given.upper, "upper"))
            proved = self._projected(inner[1], given.evidence) if inner else self._by_kind(name, claim, given.evidence)
            require(claim.lower <= proved.lower and proved.upper <= claim.upper, "its evidence proves less")
        else:
            is_upper = given.lower is None
            require(is_upper or given.upper is None, "it has two bounds")
            bound = needed(given.upper if is_upper else given.lower, "upper")
            require(-1 <= bound <= 2 * (self.size + self.points) + 1, "its bound is out of range")
            require(name in NOT_WHOLE or bound == int(bound), "its bound is not whole")
            if given.theorem is None:
                self._by_rule(name, is_upper, bound if name in NOT_WHOLE else int(bound), given.evidence)
            else:
                self._by_theorem(name, is_upper, bound, given.theorem)
            claim = Bounds(-1, bound) if is_upper else Bounds(bound, math.inf)
        self[name] = Bounds(max(claim.lower, self[name].lower), min(claim.upper, self[name].upper))

    def _by_kind(self, name: str, claim: Bounds, evidence: Any) -> Bounds:
        kind, settings = PARAMETER_KINDS[name]
        shapes, concepts = get_type_hints(rule := rule_for(kind)), self.question.concepts
        usual = {"domain": self.question.domain, "concepts": concepts, "hypotheses": concepts, "sample": ()}
        parts = {part.name: usual[part.name] for part in fields(shapes["question"]) if part.name in usual}
        self.audit.kinds.add(kind)
        audit = replace(self.audit, claims={THE_VALUE: claim})
        proved = rule(shapes["question"](**parts, **settings), reader(shapes["evidence"])(evidence), audit)
        self.audit.steps = audit.steps
        return Bounds(*proved)

    def _projected(self, name: str, evidence: Any) -> Bounds:
        """The evidence is a profile for each restriction, in the order of the bits that choose its points."""
        profiles, found = reader(tuple[ProfileEvidence, ...])(evidence), []
        require(len(profiles) + 1 == 1 << self.points, "each restriction needs one profile")
        for chosen, steps in enumerate(profiles, 1):
            rows = self.profiled.rows.at([x for x in self.profiled.points if chosen >> x - 1 & 1])
            domain = Domain(points=tuple(map(str, range(1, rows.width + 1))))
            proved = check_profile(AboutClass(domain, Concepts(domain, sorted(rows.tables))), steps, self.audit)
            if name != "fingerprint" or proved["size"].lower > 1:
                found.append(proved.get(name, Bounds(-1, math.inf)))
        require(found, "the parameter is defined on no restriction")
        return Bounds(*map(max, zip(*found, strict=True)))

    def _by_rule(self, name: str, is_upper: bool, bound: Value, evidence: Any) -> None:
        rule = needed(PARAMETER_RULES.get(name), f"a rule for {name:.40}")[is_upper]
        require(is_upper or bound <= min(self.size, self.points) + 1, "no parameter with a rule is that large")
        shape = get_type_hints(rule).get("evidence")
        self.profiled.parameter = name
        self.profiled.task = f"{'part of ' if shape else ''}the {'upper' if is_upper else 'lower'} bound on {name}"
        proved = rule(self.profiled, bound, *([reader(shape)(evidence)] if shape else []))
        require(proved <= bound if is_upper else proved >= bound, f"its rule gives {as_text(proved)}")

    def _by_theorem(self, name: str, is_upper: bool, bound: Value, theorem: str) -> None:
        """Any value beyond the bound would break the theorem, given what is proved of its other side."""
        require(theorem in THEOREMS, f"{theorem!r:.60} is no theorem that the checker knows")
        require(self.points and self.size >= (2 if "fingerprint" in theorem else 1), "the class is too small for it")
        names = re.findall(r"\b(?!max\b)[a-z_]+", theorem)
        forms = [side.replace(each, "?") for side, each in zip(theorem.split(" <= "), names, strict=True)]
        require(name in names, "its theorem is about other parameters")
        here = names.index(name)
        require(is_upper == ((here == 0) != (forms[here] == "1/?")), "its theorem bounds the other side")
        beyond = _FORMS[forms[here]](bound if name in NOT_WHOLE else bound + 1 if is_upper else bound - 1)
        others = list(map(_FORMS[forms[1 - here]], self[names[1 - here]]))
        left, right = (beyond, max(others)) if here == 0 else (min(others), beyond)
        require(left > right or (left == right and name in NOT_WHOLE), "it does not follow from the earlier steps")
        self.audit.theorems[theorem] = None


def check_profile(question: AboutClass, evidence: ProfileEvidence, audit: Audit) -> dict[str, Bounds]:
    """The closest bounds that the steps prove, for `size`, `points` and each parameter that has a step."""
    proved = ProvedBounds(question, audit)
    for number, given in enumerate(evidence.steps, 1):
        with step(f"step {number}, on {given.parameter:.40}"):
            proved.take(given)
    return dict(proved)


@dataclass(frozen=True)
class AboutClasses:
    """Questions of the kind `profile`, each under a label."""

    classes: dict[str, Any]


def check_profiles(question: AboutClasses, evidence: ProfilesEvidence, audit: Audit) -> dict[str, Bounds]:
    """The bounds for each class, named "PARAMETER of LABEL"."""
    audit.does_not_show("that the labels describe their classes")
    proved: dict[str, Bounds] = {}
    for label, raw in question.classes.items():
        with step(f"the class {label:.40}"):
            steps = needed(evidence.classes.get(label), label)
            values = check_profile(audit.read_question(AboutClass, raw), steps, audit)
        proved |= {f"{name} of {label}": bounds for name, bounds in values.items()}
    return proved
