"""Counting the concepts of a family that has a canonical encoding, as the models of that encoding.

A diagram can double with each label of a sample. So under `--engine sat` ever larger diagrams, of up to 2^25 nodes and
4096 variables, take turns with CaDiCaL, which finds the models one by one. The first to finish answers.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from verifier.encodings.formula import Formula
from verifier.families.base import CanonicalEncoding, ConceptClass
from verifier.model import limits
from verifier.model.errors import Fault
from verifier.model.run import current_run
from verifier.model.sample import Sample

FEW_NODES = 2**17
"""A diagram of this size takes some hundredths of a second."""
MANY_NODES = 2**21
"""And one of this size about a second."""
_MOST_NODES = 2**25
_GROWTH = 4
_BYTES_PER_NODE = 100
_NODES_PER_CONCEPT = 2**8
"""They take about as long as the SAT solver does to find one concept."""


def is_canonical(concepts: ConceptClass) -> bool:
    """Whether the class has a canonical encoding."""
    return concepts.canonical_encoder is not None


def encode_canonically(concepts: ConceptClass, sample: Sample, formula: Formula) -> CanonicalEncoding:
    """An unknown member of a canonical class, with one solution for each concept that fits the sample."""
    assert concepts.canonical_encoder is not None
    member = concepts.canonical_encoder(formula)
    for point, label in sample.items():
        member.require(point, label)
    return member


def count_by_diagram(concepts: ConceptClass, sample: Sample, nodes: int) -> int | None:
    """The count, if the class is canonical and a decision diagram of so many nodes gives it."""
    if not is_canonical(concepts) or not limits.fits_in_memory(_BYTES_PER_NODE * nodes):
        return None
    from verifier.solvers.diagrams import count_models

    return count_models(partial(encode_canonically, concepts, sample), nodes)


def with_diagrams(concepts: ConceptClass, sample: Sample, singly: Iterator[int]) -> Iterator[int]:
    """The rising counts of `singly`, until they end or a diagram gives the total. Ever larger ones take turns with it.

    A diagram can hold any number of concepts, but may be large where a long sample leaves only a few.
    """
    found, nodes = 0, FEW_NODES
    # A step on a diagram cannot be interrupted, so none is begun that could run far past the time limit.
    while nodes <= min(_MOST_NODES, MANY_NODES * max(1, current_run().seconds_left)):
        if (total := count_by_diagram(concepts, sample, nodes)) is not None:
            if total < found:
                raise Fault("the diagram holds fewer concepts than were found singly")
            yield total
            return
        for found in singly:
            yield found
            if found >= nodes // _NODES_PER_CONCEPT:
                break
        else:
            return
        nodes *= _GROWTH
    yield from singly
