"""The questions of whether some member fits a sample or a whole language, and how small one can be."""

from __future__ import annotations

import math
from abc import abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass, replace

from verifier.families.automata import Automaton
from verifier.families.base import ConceptClass, Representation
from verifier.formats.examples import WrittenSample
from verifier.formats.inputs import SampleLike, as_sample, read_labels
from verifier.model.bounds import UNBOUNDED, Bound, Ground, Result
from verifier.model.certificate import Certificate
from verifier.model.data import Json
from verifier.model.domain import Words
from verifier.model.numbers import Value, counted, show
from verifier.model.run import Run
from verifier.model.sample import NO_SAMPLE, Sample
from verifier.oracles.automatic import engine_named
from verifier.oracles.fitting import written_member
from verifier.oracles.question import SampleQuestion


@dataclass(frozen=True)
class Fit:
    """What a search for a member that fits has found."""

    member: Representation | None = None
    """The smallest found so far."""
    words: Sample = NO_SAMPLE
    """For a whole language, the labelled words that rule out the smaller members."""
    unique: bool | None = None
    """Whether no other concept fits, once that is known."""
    another: tuple[int, Representation] | None = None
    """Another that fits, and a point at which the two differ."""


def consistency_question(
    concepts: ConceptClass, source: SampleLike, engine: str, *, smallest: bool, unique: bool
) -> Consistency:
    """The question that suits the labels. An automaton stands for its whole language, if the class can hold one."""
    narrow = concepts.ignores_idle_inputs and not unique  # another concept may well read the other inputs
    labels = read_labels(source, concepts.domain, narrow=narrow)
    if isinstance(labels, Automaton) and concepts.domain.size is None and concepts.language_fitter:
        return AcceptingLanguage(concepts, NO_SAMPLE, engine, smallest, unique, language=labels)
    cut = not isinstance(labels, Sample) and labels.domain.size is None
    return FittingSample(concepts, as_sample(labels, concepts.domain, narrow=narrow), engine, smallest, unique, cut)


@dataclass(frozen=True)
class Consistency(SampleQuestion[Fit]):
    """The size of some member that fits, or with `smallest` the least. It is infinite if none does."""

    smallest: bool = False
    unique: bool = False
    """Whether to decide if exactly one concept fits."""

    @abstractmethod
    def _sizes(self) -> Iterator[Result[Fit]]: ...

    @abstractmethod
    def _with_uniqueness(self, fit: Fit) -> Fit: ...

    @abstractmethod
    def _prove_size(self, result: Result[Fit]) -> Iterator[Certificate[object]]: ...

    @abstractmethod
    def _wording(self, member: Representation | None) -> tuple[str, str]:
        """The subject of a sentence about the member, and what it is to fit."""

    def narrow(self, run: Run) -> Iterator[Result[Fit]]:
        for result in self._sizes():
            yield replace(result, verdict="unknown") if self.unique and not result.no else result
        if self.unique and result.found and not result.no:
            yield replace(result, found=self._with_uniqueness(result.found))

    def headline(self, result: Result[Fit]) -> str:
        fit, lower = result.found or Fit(), show(result.lower.value)
        subject, fits = self._wording(fit.member)
        if result.found is None:
            return f"It is not decided yet whether a concept {fits}."
        if fit.member is None and not result.no:
            excluded = f", but none of size below {lower} does" if result.lower.value else ""
            return f"It is not decided yet whether a concept {fits}{excluded}."
        if fit.member is None:
            return f"{subject} of the class {fits}."
        least = ", and none is smaller"
        if result.value is None:
            least = f", and none has size below {lower}" if result.lower.value else ", and may not be the smallest"
        undecided = " It is not decided yet whether another does." if self.unique else ""
        others = {None: undecided, True: " No other concept fits.", False: " So does another."}[fit.unique]
        return f"{subject} {fits}{least if self.smallest else ''}.{others}"

    def details(self, result: Result[Fit]) -> Json:
        fit = result.found or Fit()
        details: Json = {"found": True if fit.member else False if result.no else None, "representation": fit.member}
        if fit.unique is not None:
            details["unique"] = fit.unique
        if fit.another:
            details |= {"another": fit.another[1], "they_differ_at": self.concepts.domain.name(fit.another[0])}
        return details

    def witnesses(self, result: Result[Fit], run: Run) -> Iterator[Certificate[object]]:
        fit = result.found or Fit()
        for member in filter(None, (fit.member, fit.another and fit.another[1])):
            from verifier.oracles.refutations import consistent_certificate

            yield (fitting := self._about_the_labels(consistent_certificate(self.concepts, self.sample, member)))
        if fit.another:
            yield self._with_census(fitting, fit)

    def prove(self, result: Result[Fit], run: Run) -> Iterator[Certificate[object]]:
        strongest = None
        for strongest in map(self._about_the_labels, self._prove_size(result)):
            yield strongest
        if strongest and result.found and result.found.unique is not None:
            yield self._with_census(strongest, result.found)

    def left_unproved(self, result: Result[Fit], certificate: Certificate[object]) -> list[str]:
        return ["unique"] if result.found and result.found.unique is not None and not certificate.values else []

    def _with_census(self, fitting: Certificate[object], fit: Fit) -> Certificate[object]:
        from verifier.oracles.census import with_uniqueness

        assert fit.member is not None
        return with_uniqueness(fitting, self.concepts, self.sample, fit.member, fit.another)

    @abstractmethod
    def _about_the_labels(self, on_sample: Certificate[object]) -> Certificate[object]:
        """The certificate, with what its question must say of the function that the sample stands for."""

    def _certificates(
        self, result: Result[Fit], sample: Sample, checked: Value | None = None
    ) -> Iterator[Certificate[object]]:
        """`checked` is a lower bound that the checker finds by itself, so that no refutation is needed."""
        from verifier.checker.evidence.samples import SmallestEvidence
        from verifier.oracles.refutations import consistent_certificate, lower_evidence, smallest_certificate

        member = result.found.member if result.found else None
        if member and not self.smallest:
            yield consistent_certificate(self.concepts, sample, member)
        elif result.found and (self.smallest or result.no):
            steps = lower_evidence(self.concepts, sample, result.lower.value)
            for lower, evidence in steps if checked is None else [(checked, SmallestEvidence())]:
                yield smallest_certificate(self.concepts, sample, member, lower, evidence)


@dataclass(frozen=True)
class FittingSample(Consistency):
    """Consistency with finitely many labelled points."""

    cut: bool = False
    """Whether the sample is a language that the length of the class has cut short."""

    def _sizes(self) -> Iterator[Result[Fit]]:
        concepts, sample = self.concepts, self.sample
        best = written_member(concepts, sample)
        if self.smallest:
            if best:
                yield self._between(Bound(concepts.least_size, Ground.ARGUMENT), best)
            floor, seen = concepts.size_floor(sample), None
            for least, member in self.oracle.shrink(sample):
                if member and member is not seen:
                    seen, member = member, concepts.simplified(member, sample)
                    best = min(member, best or member, key=concepts.size_of)
                ground = self.oracle.ground if least > floor else Ground.ARGUMENT
                yield self._between(Bound(max(least, floor), ground), best)
        elif best := best or self.oracle.some_member(sample):
            best = concepts.simplified(best, sample)
            yield Result.exactly(concepts.size_of(best), Ground.WITNESS, Fit(best))
        if best is None:
            yield replace(Result.exactly(math.inf, self.oracle.ground, Fit()), no=True)

    def _between(self, lower: Bound, member: Representation | None) -> Result[Fit]:
        return Result(lower, Bound(self.concepts.size_of(member), Ground.WITNESS) if member else UNBOUNDED, Fit(member))

    def _with_uniqueness(self, fit: Fit) -> Fit:
        if (split := self.oracle.split(self.sample)) is None or fit.member is None:
            return replace(fit, unique=True)
        point, *pair = split
        other = next(concept for concept in pair if concept.label(point) != fit.member.label(point))
        other = self.concepts.simplified(other, self.sample.plus(point, other.label(point)))
        return replace(fit, unique=False, another=(point, other))

    def _prove_size(self, result: Result[Fit]) -> Iterator[Certificate[object]]:
        return self._certificates(result, self.sample)

    @property
    def _inputs_in_use(self) -> list[int] | None:
        return self.sample.inputs if isinstance(self.sample, WrittenSample) else None

    def _about_the_labels(self, on_sample: Certificate[object]) -> Certificate[object]:
        # A member that fits the sample is the user's formula only if it too ignores the other inputs.
        inputs = {} if self._inputs_in_use is None else {"inputs": self._inputs_in_use}
        return replace(on_sample, question=on_sample.question | inputs)

    def _wording(self, member: Representation | None) -> tuple[str, str]:
        measure = self.concepts.measure
        if member is None or not measure:
            return "A concept" if member else "No concept", "fits the sample"
        size = self.concepts.size_of(member)
        sized = f"with {counted(size, measure)}" if measure.endswith("s") else f"of {measure} {size}"
        return f"A concept {sized}", "fits the sample"

    def scope(self, run: Run) -> Iterator[str]:
        if self.cut and isinstance(domain := self.concepts.domain, Words) and domain.length is not None:
            yield f"The sample is only the words of at most {counted(domain.length, 'letters')}."
        else:
            yield from super().scope(run)

    def echo(self, run: Run) -> dict[str, object]:
        if (in_use := self._inputs_in_use) is not None:
            points, inputs = counted(len(self.sample), "labelled points"), counted(len(in_use), "inputs")
            return super().echo(run) | {"sample": f"{points}, on the {inputs} in use"}
        return super().echo(run) | {"sample": self.sample}


@dataclass(frozen=True, kw_only=True)
class AcceptingLanguage(Consistency):
    """Consistency with the whole language of an automaton."""

    language: Automaton

    def _sizes(self) -> Iterator[Result[Fit]]:
        from verifier.oracles.whole_language import shrink_language

        for stage in shrink_language(self.concepts, self.language, engine_named(self.engine)):
            fit = Fit(stage.best, stage.sample)
            if stage.best and not self.smallest:
                yield Result.exactly(stage.best.size, Ground.WITNESS, fit)
                return
            lower = Bound(stage.lower, stage.ground)
            upper = Bound(stage.best.size, Ground.WITNESS) if stage.best else UNBOUNDED
            yield Result(lower, lower, fit, no=True) if stage.lower == math.inf else Result(lower, upper, fit)

    def _with_uniqueness(self, fit: Fit) -> Fit:
        return replace(fit, unique=True)  # a whole language is one concept

    def _prove_size(self, result: Result[Fit]) -> Iterator[Certificate[object]]:
        # The checker minimises a DFA itself. For an NFA it needs refutations.
        fitter = self.concepts.language_fitter
        checked = result.lower.value if fitter and fitter.is_smallest else None
        return self._certificates(result, result.found.words if result.found else NO_SAMPLE, checked)

    def _about_the_labels(self, on_sample: Certificate[object]) -> Certificate[object]:
        return replace(on_sample, question=on_sample.question | {"language": str(self.language)})

    def _wording(self, member: Representation | None) -> tuple[str, str]:
        if member is None:
            return "No automaton", "accepts the whole language"
        return f"An automaton with {counted(member.size, 'states')}", "accepts exactly the whole language"

    def echo(self, run: Run) -> dict[str, object]:
        states = counted(self.language.size, "states")
        return super().echo(run) | {"sample": f"the whole language of an automaton with {states}"}
