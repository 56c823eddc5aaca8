"""Exact answers, with evidence, to questions of query-learning theory on small instances.

Each command is a function here. `verifier.classes` makes new classes from old, `verifier.extend` has what you need for
your own parameter, family, learner or landscape, and `verifier.strategies` draws classes for Hypothesis.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from verifier.model.catalogue import Catalogue

if TYPE_CHECKING:
    from verifier import classes as classes
    from verifier import extend as extend
    from verifier import strategies as strategies
    from verifier.api.certificates import recheck as recheck
    from verifier.api.consistency import consistent as consistent
    from verifier.api.counting import count as count
    from verifier.api.csq import csq_dim as csq_dim
    from verifier.api.degrees import threshold_degree as threshold_degree
    from verifier.api.evolution import evolve as evolve
    from verifier.api.fingerprints import fingerprint as fingerprint
    from verifier.api.games import queries as queries
    from verifier.api.learning import learn as learn
    from verifier.api.listing import list as list
    from verifier.api.margins import margin as margin
    from verifier.api.playing import angluin_adversary as angluin_adversary
    from verifier.api.playing import play as play
    from verifier.api.profiles import profile as profile
    from verifier.api.refuting import find as find
    from verifier.api.refuting import refute as refute
    from verifier.api.relations import relations as relations
    from verifier.api.showing import latex as latex
    from verifier.api.showing import plot as plot
    from verifier.api.sign_rank import sign_rank as sign_rank
    from verifier.api.statements import check as check
    from verifier.api.tables import table as table
    from verifier.api.tradeoffs import tradeoff as tradeoff
    from verifier.api.weights import weight as weight
    from verifier.equivalence.game.turns import Membership as Membership
    from verifier.formats.source import File as File
    from verifier.model.errors import BadInput as BadInput
    from verifier.model.errors import Fault as Fault
    from verifier.model.errors import TooLarge as TooLarge
    from verifier.model.errors import VerifierError as VerifierError
    from verifier.questions.answer import Answer as Answer
    from verifier.questions.settling import Interrupted as Interrupted

_NAMES: Catalogue[Any] = Catalogue(
    "verifier",
    {
        "Answer": "questions.answer:Answer",
        "BadInput": "model.errors:BadInput",
        "Fault": "model.errors:Fault",
        "File": "formats.source:File",
        "Interrupted": "questions.settling:Interrupted",
        "Membership": "equivalence.game.turns:Membership",
        "TooLarge": "model.errors:TooLarge",
        "VerifierError": "model.errors:VerifierError",
        "angluin_adversary": "api.playing:angluin_adversary",
        "check": "api.statements:check",
        "consistent": "api.consistency:consistent",
        "count": "api.counting:count",
        "csq_dim": "api.csq:csq_dim",
        "evolve": "api.evolution:evolve",
        "find": "api.refuting:find",
        "fingerprint": "api.fingerprints:fingerprint",
        "latex": "api.showing:latex",
        "learn": "api.learning:learn",
        "list": "api.listing:list",
        "margin": "api.margins:margin",
        "play": "api.playing:play",
        "plot": "api.showing:plot",
        "profile": "api.profiles:profile",
        "queries": "api.games:queries",
        "recheck": "api.certificates:recheck",
        "refute": "api.refuting:refute",
        "relations": "api.relations:relations",
        "table": "api.tables:table",
        "sign_rank": "api.sign_rank:sign_rank",
        "threshold_degree": "api.degrees:threshold_degree",
        "tradeoff": "api.tradeoffs:tradeoff",
        "weight": "api.weights:weight",
    },
)

__all__ = sorted(set(_NAMES) - {"list"})  # a star import must not hide the built-in


if not TYPE_CHECKING:  # a type checker that saw this would accept any misspelt name

    def __getattr__(name: str) -> Any:
        if name in ("classes", "extend", "strategies"):
            return import_module(f"verifier.{name}")
        if name not in _NAMES:
            raise AttributeError(f"module 'verifier' has no attribute {name!r}")
        return _NAMES[name]


def __dir__() -> tuple[str, ...]:
    return tuple(_NAMES)
