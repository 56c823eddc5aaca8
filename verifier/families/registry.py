"""The families that class strings can name. Help reads this, so it imports none of them, and no NumPy."""

from __future__ import annotations

from collections import ChainMap
from collections.abc import Mapping
from typing import TYPE_CHECKING

from verifier.model.catalogue import Catalogue

if TYPE_CHECKING:
    from verifier.families.base import ConceptClass

_BUILT_IN = {
    "conjunction": ("conjunction:Conjunctions", "n=4,literals=2,monotone=true"),
    "disjunction": ("conjunction:Disjunctions", "n=4,literals=2,monotone=true"),
    "parity": ("parity:Parities", "n=4,degree=2"),
    "junta": ("junta:Juntas", "n=4,variables=2"),
    "symmetric": ("symmetric:SymmetricFunctions", "n=4"),
    "dnf": ("normal_form:Dnfs", "n=4,terms=2,width=3,monotone=true"),
    "cnf": ("normal_form:Cnfs", "n=4,clauses=2,width=3,monotone=true"),
    "decision-list": ("decision_list:DecisionLists", "n=4,length=3,width=1"),
    "decision-tree": ("tree.definition:DecisionTrees", "n=4,leaves=5,depth=3,rank=1"),
    "threshold": ("threshold.definition:Thresholds", "n=4,weight=9"),
    "circuit": ("circuit.definition:Circuits", "n=4,gates=5,basis=aig"),
    "oddmaxbit": ("communication:OddMaxBit", "n=4"),
    "ghr": ("communication:Ghr", "m=2"),
    "dfa": ("dfa.definition:Dfas", "states=3,letters=2,length=4"),
    "nfa": ("nfa.definition:Nfas", "states=2,letters=2,length=4"),
    "cfg": ("cfg.definition:Cfgs", "variables=2,rules=4,letters=2,length=4"),
    "singletons": ("geometric:Singletons", "points=8,empty=true"),
    "half-intervals": ("geometric:HalfIntervals", "points=8,empty=true"),
    "boxes": ("geometric:Boxes", "side=4,dimensions=2,empty=true"),
    "all": ("everything:Everything", "n=3"),
}
"""Each with its place in this package, and an example of all its parameters."""

FAMILY_EXAMPLES = {name: example for name, (_, example) in _BUILT_IN.items()}
"""What help and completion show."""
REGISTERED: dict[str, type[ConceptClass]] = {}
"""The families that `register` has added."""
FAMILIES: Mapping[str, type[ConceptClass]] = ChainMap(
    REGISTERED,
    Catalogue("verifier.families", {name: home for name, (home, _) in _BUILT_IN.items()}),  # type: ignore[arg-type]
)


def register(family: type[ConceptClass]) -> type[ConceptClass]:
    """The family, after giving it a class string and with that every command. Works as a decorator."""
    REGISTERED[family.name] = family
    return family
