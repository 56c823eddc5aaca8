"""The proved inequalities between parameters, as data. A wrong one would give a wrong "exact", so each has its proof.

They are used only on classes with a concept and a point. There both sides of each are defined and finite.

The tests check each on every class to 4 points, with the table switched off. Those between parameters that a sweep
computes in bulk are checked on every class to 5 points, as is nctd <= rtd, and the others on a sample.
"""

from __future__ import annotations

from dataclasses import dataclass
from enum import StrEnum


class Form(StrEnum):
    """A monotone function of one parameter, as a claim writes it."""

    ITSELF = "{}"
    PLUS_ONE = "{} + 1"
    DOUBLE = "2 * {}"
    POWER = "2**{}"
    BELOW_NEXT_POWER = "2**({} + 1) - 1"
    RECIPROCAL = "1/{}"
    AT_LEAST_TWO = "max(2, {})"


@dataclass(frozen=True)
class Term:
    """One side of an inequality: a parameter, in some form."""

    name: str
    form: Form = Form.ITSELF

    def __str__(self) -> str:
        return self.form.format(self.name)


@dataclass(frozen=True)
class Inequality:
    """`left` <= `right`, on every class with a point and at least `least_size` concepts. Its `str` is a claim."""

    left: Term
    right: Term
    proof: str
    least_size: int = 1

    def __str__(self) -> str:
        return f"{self.left} <= {self.right}"


def _at_most(left: str | Term, right: str | Term, proof: str, least_size: int = 1) -> Inequality:
    left, right = (Term(side) if isinstance(side, str) else side for side in (left, right))
    return Inequality(left, right, proof, least_size)


def _plus_one(name: str) -> Term:
    return Term(name, Form.PLUS_ONE)


_SAME_SAMPLES = "The minimal samples that fit no concept are the hollow stars."

_KEEP_MISTAKES = (
    "Go through the sample in order, and learn only from mistakes. Predict the label with the greater dimension, "
    "so that each mistake lowers it. Keep the points of the mistakes: the decoder can run the same learner."
)
_BY_BITS = (
    "Number 2^d shattered {} in binary. For each bit, some {} picks out those that have it. These d are shattered."
)

INEQUALITIES: tuple[Inequality, ...] = (
    # Shattering
    _at_most("vc", "littlestone", "Asking the points of a shattered set in order is a mistake tree."),
    _at_most(Term("littlestone", Form.POWER), "size", "The paths of a mistake tree fit distinct concepts."),
    _at_most("vc", "star", "Every labelling of a shattered set is a star."),
    # Teaching and membership queries
    _at_most("min_teaching", "rtd", "The class is one of its subclasses."),
    _at_most("nctd", "rtd", "In a recursive plan no sample fits a later concept, so no two concepts clash."),
    _at_most(
        Term("rtd", Form.POWER), "size", "In a subclass, the rarer label of a disputed point leaves half or less."
    ),
    _at_most("rtd", "teaching", "A teaching set serves in every subclass."),
    _at_most("teaching", "extended_teaching", "A concept is one of the functions."),
    _at_most(
        "extended_teaching", "mq", "Answered by any function, a best learner's queries leave one concept or none."
    ),
    _at_most("size", Term("mq", Form.POWER), "Each concept has a leaf to itself in a decision tree."),
    _at_most("mq", "points", "Ask every point."),
    _at_most(_plus_one("mq"), "size", "A point on which the remaining concepts differ rules out one of them or more."),
    # Stars
    _at_most("teaching", "star", "Without any one label, a smallest teaching set fits a concept that differs there."),
    _at_most("star", "points", "A star is a sample."),
    _at_most(_plus_one("star"), "size", "The centre and its neighbours fit distinct concepts."),
    _at_most(
        "hollow_star", _plus_one("star"), "A hollow star less one point is a star, and the same neighbours show it."
    ),
    _at_most("hollow_star", "points", "A hollow star is a sample."),
    _at_most("hollow_star", "strong_consistency", _SAME_SAMPLES),
    _at_most("strong_consistency", "hollow_star", _SAME_SAMPLES),
    _at_most("consistency", "strong_consistency", "A function is one of the samples."),
    _at_most("consistency", _plus_one("extended_teaching"), "One more label rules out the concept that may be left."),
    # Equivalence queries, with the final YES
    _at_most(
        _plus_one("littlestone"),
        "eq",
        "The teacher walks down a mistake tree, contradicting each hypothesis at the node's point. Then comes the YES.",
    ),
    _at_most(
        "hollow_star",
        "eq",
        "Every hypothesis lacks a label of a hollow star of k points, and that counterexample rules out at most one "
        "of its k neighbours. So the teacher can give k - 1 counterexamples before the YES.",
    ),
    _at_most("eq", "size", "Ask each concept in turn."),
    _at_most("eq", _plus_one("points"), "Ask concepts that fit all counterexamples. Each of those is at a new point."),
    _at_most("eq_mq", "eq", "A learner need not ask membership queries."),
    _at_most("eq_mq", _plus_one("mq"), "Find the concept by membership queries, and ask it."),
    _at_most(
        "consistency",
        "eq_mq",
        "The teacher answers by a function outside the class, any k - 1 of whose labels fit a concept. "
        "Each query shows one label, so none of the first k - 1 gets a YES.",
    ),
    # Fingerprints
    _at_most(
        Term("hollow_star", Form.AT_LEAST_TWO),
        Term("fingerprint", Form.RECIPROCAL),
        "Of two concepts, a hypothesis agrees with just one at a point where they differ. "
        "Of the k neighbours of a hollow star, it agrees with just one where it lacks the star's label.",
        least_size=2,
    ),
    _at_most(
        Term("fingerprint", Form.RECIPROCAL),
        Term("hollow_star", Form.AT_LEAST_TWO),
        "Let k be the right side. Take the labels that less than 1/k of a subclass lacks. Any k of them fit a member, "
        "so they hold no hollow star, and some concept has them all. Each of its labels has a share of 1/k or more.",
        least_size=2,
    ),
    _at_most("fingerprint", "best_share", "The class is one of its subclasses.", least_size=2),
    # The transpose, and staircases
    _at_most(Term("dual_vc", Form.POWER), "points", "Each way to label the concepts takes a point."),
    _at_most("dual_vc", Term("vc", Form.BELOW_NEXT_POWER), _BY_BITS.format("concepts", "point")),
    _at_most("vc", Term("dual_vc", Form.BELOW_NEXT_POWER), _BY_BITS.format("points", "concept")),
    _at_most("vc", "threshold_dim", "The labellings of a shattered set include a staircase."),
    _at_most("dual_vc", "threshold_dim", "The labellings of shattered concepts include a staircase."),
    _at_most("threshold_dim", "points", "The points of a staircase are distinct."),
    _at_most(
        "threshold_dim",
        Term("littlestone", Form.BELOW_NEXT_POWER),
        "Binary search among 2^d concepts of a staircase is a mistake tree of depth d.",
    ),
    _at_most("threshold_dim", _plus_one("eluder"), "Each other concept of a staircase leaves the last at a new point."),
    # Sequences of labels
    _at_most("star", "eluder", "Each neighbour of a star differs from the centre at just its own point."),
    _at_most("mq", "eluder", "Ask any point that splits the concepts. Each answer rules out one that fitted so far."),
    _at_most("eq", _plus_one("eluder"), "Ask concepts that fit all counterexamples. Each is ruled out by the next."),
    _at_most("eluder", "points", "No point comes twice."),
    _at_most(_plus_one("eluder"), "size", "Each step rules out another concept, and the centre is left."),
    # Mistakes
    _at_most("self_directed", "littlestone", "One label of any point leaves a smaller dimension. Predict the other."),
    _at_most(
        "rtd",
        "self_directed",
        "A strategy serves every subclass. Contradict each prediction at a point that splits what is left: "
        "those labels are all mistakes, and leave one concept.",
    ),
    _at_most(
        "randomized_littlestone",
        "littlestone",
        "By induction: one side of any point has a smaller dimension than d, and (1 + d + d - 1) / 2 = d.",
    ),
    _at_most("littlestone", Term("randomized_littlestone", Form.DOUBLE), "Each level of a mistake tree adds one half."),
    # The one-inclusion graph
    _at_most("graph_degree", "teaching", "A teaching set has the point of each edge at its concept."),
    _at_most(Term("graph_density", Form.DOUBLE), "graph_degree", "Each edge has two ends."),
    _at_most("graph_density", "nctd", "Unless they clash, one end of each edge has its point in its sample."),
    _at_most(
        "graph_density",
        "vc",
        "By induction on the points of a subclass. Without one point it has a concepts, of which b arise twice "
        "and have a dimension below d. So it has at most d·a + (d - 1)·b + b edges, on a + b concepts.",
    ),
    # Compression
    _at_most("compression", "unlabelled_compression", "A decoder may ignore the labels."),
    _at_most("compression", "proper_compression", "A proper scheme is a scheme."),
    _at_most("compression", "stable_compression", "A stable scheme is a scheme."),
    _at_most("unlabelled_compression", "littlestone", _KEEP_MISTAKES),
    _at_most("stable_compression", "littlestone", _KEEP_MISTAKES),
    _at_most("proper_compression", "star", "Keep a minimal part that fits the same concepts. It is a star."),
    _at_most("vc", "unlabelled_compression", "The 2^d labellings of a shattered set need all its 2^d subsets."),
    _at_most(
        "nctd",
        "stable_compression",
        "Give each concept what is kept of it. Two that clash would both have the key of their common part.",
    ),
    _at_most(
        "vc",
        Term("stable_compression", Form.DOUBLE),
        "Of two labellings of a shattered set that differ at one point, one keeps it. So on average half are kept.",
    ),
    # Statistical queries
    _at_most("sq_dim", "size", "The uncorrelated concepts are distinct."),
    _at_most("sq_dim", "points", "Their correlation matrix is strictly diagonally dominant, so they are independent."),
    _at_most("csq_dim", "boolean_csq_dim", "A function into ±1 is one into [-1, 1]."),
    _at_most("csq_dim", "points", "Take the indicator of each of the m points. One has a mass of 1/m or more."),
    _at_most("boolean_csq_dim", "size", "Take the concepts themselves."),
    # Sign-rank
    _at_most("vc", "sign_rank", "More points than the rank are dependent, and no concept has a dependency's signs."),
    _at_most("dual_vc", "sign_rank", "The same for the transpose, which has the same sign-rank."),
    _at_most("sign_rank", "csq_dim", "By the minimax theorem, each concept is the sign of a weighted sum of W."),
    _at_most("sign_rank", "size", "A rank is at most the number of rows."),
    _at_most("sign_rank", "points", "A rank is at most the number of columns."),
)

RELATED = frozenset(term.name for inequality in INEQUALITIES for term in (inequality.left, inequality.right))
"""The parameters of which the table says something."""
FRACTIONAL = frozenset({"fingerprint", "best_share", "randomized_littlestone", "graph_density"})
"""The rest of them are whole numbers."""
