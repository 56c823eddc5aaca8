"""How Cons votes, by the cheapest way that has a guarantee: a listing, uniform draws, or hash cells."""

from __future__ import annotations

import math
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from itertools import islice
from random import Random

import numpy as np

from verifier.families.base import Listing, Ranking, Representation
from verifier.families.urns import CONCEPTS, Urn
from verifier.model import limits
from verifier.model.domain import Domain
from verifier.model.errors import TooLarge
from verifier.model.run import Spent
from verifier.model.sample import Sample
from verifier.oracles import guarantees, sampling
from verifier.oracles.automatic import AS_CHEAP_AS_A_PROBE, Automatic
from verifier.oracles.differences import distinct_functions, is_wide
from verifier.oracles.tally import EXACT, PANEL_VOTES, URN, Jury, Tally
from verifier.solvers.calls import conflicts_within

CONFLICTS_PER_CALL = 3000
"""For a solver call whose answer is welcome but not needed."""

_ERRORS = (2**8, Fraction(1, 25)), (2**12, Fraction(1, 16))
"""The error of uniform draws on up to so many points. A draw costs more on more points, so fewer are made."""
_COARSE_ERROR, _WIDE_ERROR, _CELL_ERROR = Fraction(1, 10), Fraction(1, 8), Fraction(1, 4)
_BLANKS_OF_A_CHEAP_DRAW = 10
_LEEWAY = Fraction(1, 40)
"""The part of the error that is left to the search for a weakest point, whose proof is then far shorter."""
_MOST_HASHED_LABELS = 32
_FEW_VOTERS, _FEW_CONCEPTS = 12, 24
_WORTH_LISTING, _FALL_BETWEEN_TRIES = 2**16, 8


def tally_of(
    jury: Jury, domain: Domain, sample: Sample, *, leeway: Fraction = Fraction(0), strict: bool = False, **facts: object
) -> Tally:
    """The jury's tally: in a table, or on a wide domain a `Poll`. `facts` are its other fields."""
    tally = replace(Tally(domain, jury.total, np.zeros(0, np.int64)), **facts)  # type: ignore[arg-type]
    if is_wide(domain) and not any(voter.needs_table for voter in jury.voters):
        from verifier.oracles.poll import Poll

        near = [point for point in sample if point in domain]
        return Poll(tally, jury, math.floor(leeway * jury.total), near, strict=strict)
    voters = Listing.of(jury.voters, domain)
    return replace(
        tally, ones=jury.count(voters.matrix.rows, domain.width), members=voters.take(np.concatenate(jury.panels))
    )


def exact_tally(members: list[Representation], domain: Domain, sample: Sample, *, strict: bool = False) -> Tally:
    """The tally of all the concepts that fit the sample, of which there is at least one."""
    return tally_of(Jury([members]), domain, sample, strict=strict, population=len(members))


class Surveyor:
    """The tallies of one class, for samples that mostly grow."""

    def __init__(self, engine: Automatic) -> None:
        self._engine, self._concepts = engine, engine.concepts
        self._domain = engine.concepts.table_domain
        self._few: tuple[Sample, list[Representation]] | None = None
        """All the concepts that fit a sample, as the solver found them."""
        self._may_list = self._may_solve = True
        """False once that has been tried in vain."""
        self._list_below: float = math.inf
        self._level = 0
        self._urn: tuple[Sample, Urn] | None = None

    def tally(self, sample: Sample, rng: Random, risk: Fraction) -> Tally:
        """How Cons votes, which must not be empty. It is within its error except with probability `risk`."""
        if self._list_below == math.inf:
            self._list_below = _WORTH_LISTING
            self._engine.lists_within(AS_CHEAP_AS_A_PROBE, sample)
        if known := self._known(sample):
            return known
        drawn = self._drawn(sample, rng, risk)
        if drawn is None:
            if self._may_list and self._engine.lists_within(limits.LISTING_WORK.value, sample):
                return self._engine.tally(sample)
            self._may_list = False
            drawn = self.hashed(sample, rng, risk, prefer_whole=not is_wide(self._domain))
        if drawn.guarantee == EXACT:
            return drawn
        self._try_to_list(sample, drawn)
        return self._known(sample) or drawn

    def _known(self, sample: Sample) -> Tally | None:
        if self._engine.has_listed(sample):
            return self._engine.tally(sample)
        if self._few and self._few[0].items() <= sample.items():
            return exact_tally([concept for concept in self._few[1] if concept.fits(sample)], self._domain, sample)
        return None

    def _try_to_list(self, sample: Sample, drawn: Tally) -> None:
        """List Cons if the draws suggest that it is small."""
        if (drawn.population or 0) <= self._list_below:
            self._list_below = (drawn.population or 0) // _FALL_BETWEEN_TRIES
            if self._engine.lists_within(AS_CHEAP_AS_A_PROBE, sample):
                return
        if self._may_solve and drawn.distinct_voters <= _FEW_VOTERS:
            self._may_solve = False
            with suppress(Spent, TooLarge), conflicts_within(CONFLICTS_PER_CALL):
                found = self._engine.solver_answer(lambda s: [*islice(s.concepts_fitting(sample), _FEW_CONCEPTS + 1)])
                if len(found) <= _FEW_CONCEPTS:
                    self._keep(sample, found)

    def _keep(self, sample: Sample, concepts: list[Representation]) -> None:
        if is_wide(self._domain):
            self._few = sample, concepts
        else:
            self._engine.keep_listing(sample, Listing.of(concepts, self._domain).distinct())

    def _urn_of(self, sample: Sample) -> Urn | None:
        """That of the round before if it can be narrowed, since it has been rid of most blanks."""
        urn = None
        if self._urn and self._urn[0].items() <= sample.items():
            known, urn = self._urn
            urn = urn if urn.narrow(Sample(pair for pair in sample.items() if pair[0] not in known)) else None
        urn = urn or sampling.urn_of(self._concepts, sample)
        self._urn = None if urn is None else (sample, urn)
        return urn

    def _affine(self, ranking: Ranking, sample: Sample) -> Tally | None:
        from verifier.oracles.affine import AffinePoll

        if not is_wide(self._domain) or (first := ranking.concept(0)) is None or first.needs_table:
            return None
        if ranking.size == 1:
            return exact_tally([first], self._domain, sample)
        return AffinePoll(ranking, self._domain, [*sample])

    def _drawn(self, sample: Sample, rng: Random, risk: Fraction) -> Tally | None:
        """From uniform draws. Whether they give up does not depend on which members come, so it costs no risk."""
        with suppress(TooLarge):
            if (urn := self._urn_of(sample)) is None:
                return None
            if isinstance(urn, Ranking) and urn.affine and (exact := self._affine(urn, sample)):
                return exact
            points, error, leeway = self._domain.size or 1, _WIDE_ERROR, _LEEWAY
            if not is_wide(self._domain):
                errors = _ERRORS if urn.blanks_per_member <= _BLANKS_OF_A_CHEAP_DRAW else ()
                error, leeway = next((error for most, error in errors if points <= most), _COARSE_ERROR), Fraction(0)
            if drawn := sampling.uniform_draws(urn, guarantees.draws_needed(points, error - leeway, risk), rng):
                return tally_of(
                    Jury([drawn[0]]),
                    self._domain,
                    sample,
                    leeway=leeway,
                    error=error,
                    guarantee=guarantees.worded(error, risk),
                    population=drawn[1] if urn.gaps else urn.size,
                    counted=not urn.gaps,
                    ceiling=urn.size,
                    measure=urn.measure,
                    source=URN,
                )
        return None

    def hashed(
        self,
        sample: Sample,
        rng: Random,
        risk: Fraction,
        q: Fraction | None = None,
        listing: Listing | None = None,
        *,
        prefer_whole: bool = False,
    ) -> Tally:
        """From hash cells of Cons, which the solver lists unless there is a `listing`. With `q` they decide line 15."""
        from verifier.oracles import hashing

        cells: hashing.Cells[Representation]
        cells = (
            hashing.ListedCells(listing)
            if listing
            else hashing.solved_cells(self._concepts, sample, _MOST_HASHED_LABELS)
        )
        # With q the weakest point must be found exactly, since the test against 1/(4q) has no room to spare.
        leeway = _LEEWAY * (is_wide(self._domain) and q is None)
        error, points = _CELL_ERROR - leeway - Fraction(1, PANEL_VOTES), self._domain.size or 0
        plans = (guarantees.cells_needed(max(1, points), error, part, q) for part in guarantees.halves(risk))
        level, panels = cells.independent_cells(plans, rng, 0 if q else self._level, prefer_whole=prefer_whole)
        self._level = level
        self._engine.calls += cells.calls
        if not level:
            if is_wide(self._domain):
                concepts = panels[0] if cells.measure == CONCEPTS else distinct_functions(panels[0], self._domain)
                self._few = sample, concepts
                return exact_tally(concepts, self._domain, sample, strict=q is not None)
            found = Listing.of(panels[0], self._domain).distinct()
            if q is None:
                self._engine.keep_listing(sample, found)
            return Tally.of_listing(found)
        jury = Jury(panels)
        jury.total *= math.ceil(q or 1)  # rounding must be fine beside 1/(4q)
        return tally_of(
            jury,
            self._domain,
            sample,
            leeway=leeway,
            strict=q is not None,
            error=_CELL_ERROR,
            guarantee=guarantees.worded(_CELL_ERROR, risk),
            population=sorted(map(len, panels))[len(panels) // 2] << level,
            counted=False,
            ceiling=1 << cells.width,
            measure=cells.measure,
        )
