"""Why no small member of a family fits a sample."""

from __future__ import annotations

import math

from verifier.certificates.trust import relying_on, trusted
from verifier.checker.audit import Audit
from verifier.checker.errors import Rejected, require, step
from verifier.checker.evidence.samples import LeastWeight, RefutedSize, SmallestEvidence
from verifier.checker.limits import RECHECK_STEPS
from verifier.checker.refutation import check_refutation
from verifier.encodings.formula import Formula
from verifier.families.base import ConceptClass, Representation
from verifier.model.numbers import Value, show
from verifier.model.pacing import Patience
from verifier.model.run import ticking
from verifier.model.sample import Sample


def least_size(family: ConceptClass, sample: Sample, evidence: SmallestEvidence, audit: Audit) -> Value:
    """A lower bound on the size of a member that fits. It is infinite once it passes a size that is enough."""
    reason = evidence.floor or ()
    with step("the floor"):
        lower: Value = trusted(family.checked_floor)(sample, reason)
    enough = trusted(family.enough_size)(sample)
    for refuted in ticking(evidence.refutations or ()):
        require(family.least_size <= refuted.size <= enough, f"the size {show(refuted.size):.40} is out of range")
        clauses = _clauses(family, sample, reason, refuted, least=refuted.size == lower)
        relying_on(check_refutation)(f"size-{refuted.size}", clauses, refuted.clauses, refuted.proof, audit)
        audit.does_not_show(f"that the encoding of {family.name} has a solution whenever a member fits")
        lower = max(lower, refuted.size + 1)
    if evidence.ruled_out is not None:
        require(family.least_size <= evidence.ruled_out <= enough, "the size that is ruled out is out of range")
        require(search_again(family, sample, evidence.ruled_out, audit), "a plain search does not rule the size out")
        lower = max(lower, evidence.ruled_out + 1)
    if evidence.weight:
        lower = max(lower, _least_weight(family, sample, evidence.weight))
    return math.inf if lower > enough else lower


def search_again(family: ConceptClass, sample: Sample, size: int, audit: Audit) -> bool:
    """Whether the family's plain search rules the size out. Past the checker's limit on steps it raises `TooLarge`."""
    is_ruled_out = False
    with (patience := Patience(RECHECK_STEPS.value - audit.steps)).lasting():
        is_ruled_out = trusted(family.plainly_rules_out)(sample, size)
    audit.work_out(f"that no member of size {size} fits", patience.steps_taken)
    return is_ruled_out


@trusted
def _clauses(
    family: ConceptClass, sample: Sample, reason: tuple[str, ...], refuted: RefutedSize, *, least: bool
) -> list[list[int]]:
    """The formula is built from the question. The evidence only chooses which points of the sample it holds."""
    member = family.resized(refuted.size).encode_checked(formula := Formula(), sample, reason, least=least)
    for name in refuted.points:
        point = family.domain.point(name)
        require(point in sample, f"{name:.40} is not in the sample")
        member.require(point, sample[point])
    return formula.clauses


def _least_weight(family: ConceptClass, sample: Sample, least: LeastWeight) -> Value:
    """The weight of the sample as one concept on its own points 1, 2, ..., over the constant and the variables."""
    from verifier.checker.basis import Basis
    from verifier.checker.classes import Concepts
    from verifier.checker.domain import Domain
    from verifier.checker.margin import least_weight
    from verifier.families.threshold.definition import Thresholds

    if not isinstance(family, Thresholds):  # the rule is about halfspaces, whatever a family declares
        raise Rejected("only a threshold function has a weight")
    points = Domain(points=tuple(map(str, range(1, len(sample) + 1))))
    labels, voters = (Concepts(points, part.matrix.tables()) for part in trusted(family.on_sample)(sample))
    proved = relying_on(least_weight)(least.lower, labels, Basis(points, voters))
    require(proved == least.value, f"the tree proves at least {show(proved)}, not {show(least.value)}")
    return proved


@trusted
def fewest_states(family: ConceptClass, language: Representation, audit: Audit) -> Value:
    """A lower bound on the size of a member that accepts the language: for DFAs, Myhill and Nerode's."""
    from verifier.families.automata import Automaton

    if not isinstance(language, Automaton):
        raise Rejected("the language must be an automaton")
    if not (family.language_fitter and family.language_fitter.is_smallest):
        return family.least_size
    audit.work_out("the minimal automaton of the language", language.size)
    states = language.deterministic().minimal().size
    return states if family.within_bound(states) == states else math.inf
