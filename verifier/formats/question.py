"""Classes and samples as a certificate stores them: in full, never as a path."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from verifier.families.base import ConceptClass, Listing, Representation
from verifier.families.registry import FAMILY_EXAMPLES, REGISTERED
from verifier.families.tables import table_text
from verifier.model.data import Json
from verifier.model.domain import Cube, Domain, Words
from verifier.model.errors import TooLarge
from verifier.model.limits import Limit
from verifier.model.matrix import Matrix
from verifier.model.run import ticking
from verifier.model.sample import Sample

NOTATIONS = ("formula", "voting", "automaton", "grammar")
"""The class strings of one function that a certificate may hold. Any other function is a table."""
WRITTEN_LABELS = Limit("WRITTEN_LABELS", 2**26, "labels")


def domain_to_data(domain: Domain) -> Json:
    """The domain as a certificate writes it."""
    if isinstance(domain, Cube):
        return {"n": domain.n} | ({"variables": list(domain.variables)} if domain.variables else {})
    if isinstance(domain, Words):
        return {"letters": list(domain.letters), "length": domain.length}
    return {"points": domain.names()}


def class_to_data(concepts: ConceptClass) -> Any:
    """A list of tables, `all`, or a class string."""
    if concepts.domain.size is None:
        return str(concepts)
    if concepts.is_listed or (concepts.only_member and str(concepts).partition(":")[0] not in NOTATIONS):
        return _rows(concepts.listing().matrix)
    return "all" if concepts.name == "all" and concepts.holds_every_function else str(concepts)


def question_to_data(
    concepts: ConceptClass, *, listing: Listing | None = None, by_name: bool = False, **others: Any
) -> Json:
    """The question of a certificate. Further classes and samples are on the same domain; the rest is JSON already.

    A class is written as rows, if they are few enough, where its reader would not have it otherwise: it is defined by
    a user's code, or only a solver gave its `listing`, or it stands beside a listed class, which needs no families.
    `by_name` keeps the class string of `concepts`, for evidence that is about more than its rows, such as sizes.
    """
    question: Json = {"domain": domain_to_data(concepts.domain)}
    rows_of = {}
    for key, part in ({"class": concepts} | others).items():
        if not isinstance(part, ConceptClass):
            question[key] = part.named(concepts.domain) if isinstance(part, Sample) else part
            continue
        question[key] = written = class_to_data(part)
        if isinstance(written, list) or written == "all" or part.domain.size is None or (by_name and part is concepts):
            continue
        matrix = None
        if part is concepts and listing is not None and listing.by_solver and _listed(part) is None:
            matrix = listing.matrix
        elif isinstance(question["class"], list) or not _is_built_in(part):
            matrix = _listed(part)
        if matrix is not None and len(matrix) * matrix.width <= WRITTEN_LABELS.value:
            question[key], rows_of[key] = _rows(matrix), written
    return question | ({"rows_of": rows_of} if rows_of else {})


def member_writer(written_class: Any, domain: Domain) -> Callable[[Representation], Any]:
    """How evidence writes a member of a class that the question has written so: as a table, or in its own JSON."""
    if isinstance(written_class, list) or written_class == "all":
        return lambda member: table_text(member.table(domain), domain.width)
    return lambda member: member.to_data()


def _is_built_in(concepts: ConceptClass) -> bool:
    is_ours = type(concepts).__module__.startswith("verifier.families.") and concepts.name not in REGISTERED
    return is_ours and (concepts.name in FAMILY_EXAMPLES or concepts.only_member is not None)


def _listed(concepts: ConceptClass) -> Matrix | None:
    with suppress(TooLarge):
        return concepts.listing().matrix
    return None


def _rows(matrix: Matrix) -> list[str]:
    return [table_text(table, matrix.width) for table in ticking(matrix.tables())]
