"""The keys that an answer of `evolve` adds to the usual ones."""

from __future__ import annotations

import math
from fractions import Fraction

from verifier.evolution.arithmetic import DIGITS
from verifier.evolution.chain import CHAIN_STATES
from verifier.evolution.sampling import HALVING_WORK
from verifier.evolution.success import Chance
from verifier.evolution.traps import Trap
from verifier.evolution.worst_case import Conditions, SolvedChain, WorstCase
from verifier.model.bounds import Result
from verifier.model.data import Json
from verifier.model.domain import Domain

DECIMALS = 12
"""A fraction with a denominator above 10 to this power is shown rounded."""

_OBSTACLES = {
    "states": f"the chain has more states than {CHAIN_STATES.variable} or --memory-limit allows",
    "digits": f"the fractions have more digits than {DIGITS.variable} allows",
    "baseline": "the lower bound lets the adversary use another baseline for each neighbour",
    "halving": f"the work that {HALVING_WORK.variable} allows was spent; more would bring the bounds closer",
    "samples": "with sampled fitness the chance varies continuously with the distribution",
}


def evolves(result: Result[WorstCase], epsilon: Fraction) -> bool | None:
    """Whether the chance of success is at least 1 - ε, or None if the bounds do not say."""
    if result.lower.value >= 1 - epsilon:
        return True
    return False if result.upper.value < 1 - epsilon else None


def evolution_details(result: Result[WorstCase], runs: int, domain: Domain) -> Json:
    """The details that docs/evolution.md lists. `runs` is the size of the simulation, if the result is from one."""
    if (case := result.found) is None:
        return {"evolves": True} if result.value else {}
    conditions = case.conditions
    details = {
        "target": case.target,
        **({"distribution": case.distribution.named(domain)} if case.distribution else {}),
        "start": case.start,
        **_settings(conditions),
        "best_constant": case.best_constant,
        "worst_best_constant": conditions.worst_best_constant,
        "targets": conditions.targets,
        "constant_suffices": conditions.constant_suffices,
        "vacuous": conditions.vacuous,
    }
    if case.chain:
        return {"evolves": evolves(result, conditions.epsilon), **details, **_chain_details(case.chain)}
    assert result.estimate
    value, width = result.estimate.value, result.estimate.tolerance
    return details | {"runs": runs, "interval": [max(value - width, Fraction(0)), min(value + width, Fraction(1))]}


def _settings(conditions: Conditions) -> Json:
    settings: Json = {"generations": conditions.generations}
    if conditions.samples is not None:
        settings["samples"] = conditions.samples
    if conditions.error is not None:
        settings["error_below" if conditions.error_is_strict else "error"] = conditions.error
    if size := conditions.construction:
        settings["construction"] = {
            "comparisons": size.cost.queries,
            "coins": size.cost.coins,
            "q": size.queries,
            "tau": size.cost.tolerance,
            "delta": size.drift,
        }
    return settings


def _chain_details(chain: SolvedChain) -> Json:
    details: Json = {
        "chain_states": chain.states,
        "not_exact": _OBSTACLES[chain.obstacle] if chain.obstacle else None,
        "by_generation": [
            {"generation": generation, **_rounded_outwards(chance)._asdict()}
            for generation, chance in chain.by_generation.items()
        ],
    }
    return details if chain.traps is None else details | {"traps": list(map(_trap_row, chain.traps))}


def _trap_row(trap: Trap) -> Json:
    chance = _rounded_outwards(Chance(trap.chance, trap.chance)).lower
    return {"state": trap.name, "performance": trap.performance, "states": trap.states, "chance": chance}


def _rounded_outwards(chance: Chance) -> Chance:
    scale = 10**DECIMALS
    if max(chance.lower.denominator, chance.upper.denominator) <= scale:
        return chance
    return Chance(Fraction(math.floor(chance.lower * scale), scale), Fraction(math.ceil(chance.upper * scale), scale))
