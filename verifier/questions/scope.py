"""Sentences on the choices that change what an answer means. They follow its headline."""

from __future__ import annotations

from collections.abc import Iterator

from verifier.families.base import ConceptClass
from verifier.formats.examples import TableSample
from verifier.model.domain import Domain, Words
from verifier.model.numbers import counted
from verifier.model.sample import Sample
from verifier.present.wording import shortened


def of_words(domain: Domain) -> Iterator[str]:
    """The length at which languages are cut, if they are."""
    if isinstance(domain, Words) and domain.length is not None:
        yield f"Only words of at most {counted(domain.length, 'letters')} count."


def of_hypotheses(hypotheses: ConceptClass | None) -> Iterator[str]:
    """What the learner may ask, unless that is the class itself."""
    if hypotheses is not None and hypotheses.holds_every_function:
        yield "Any function may be a hypothesis."
    elif hypotheses is not None:
        yield f"The hypotheses come from {shortened(hypotheses)}."


def of_sample(sample: Sample) -> Iterator[str]:
    """That a sample has thinned the class, if there is one."""
    if sample:
        yield f"Only the concepts that fit the sample of {counted(len(sample), 'labelled points')} count."
    yield from of_labels(sample)


def of_labels(sample: Sample) -> Iterator[str]:
    """The column that a table's labels were taken from."""
    if isinstance(sample, TableSample):
        yield f"The labels are those in column {shortened(sample.label_column)}."


def distribution_named(name: str | None) -> str:
    """Such as `the uniform distribution`, from what the user called it."""
    if name in (None, "uniform"):
        return f"the {name or 'given'} distribution"
    return f"the distribution {shortened(name)}"
