"""Switches for the speed-ups of the query game and of the parameters."""

import math
from dataclasses import replace

from verifier.dimensions import cheap, no_clash, teaching
from verifier.equivalence.game import search, solvers
from verifier.equivalence.game.solvers import SOLVERS
from verifier.model import pacing


def set_speed_ups(monkeypatch, *forced):
    """Force these on from the first step, and keep the others off: `symmetry`, or the name of a solver."""
    *faster, plain = SOLVERS
    at_once = [replace(method, steps_before=lambda _: 0) for method in faster if method.name in forced]
    monkeypatch.setattr(solvers, "SOLVERS", (*at_once, plain))
    monkeypatch.setattr(search, "LEAST_QUERIES_FOR_SYMMETRY", -math.inf if "symmetry" in forced else math.inf)


def force_compiled_parameters(monkeypatch, units_per_turn=50):
    """No class is tiny, and each search that has a compiled form goes over to it at once and pauses often."""
    monkeypatch.setattr(cheap, "TINY_LABELS", 0)
    monkeypatch.setattr(pacing, "PLAIN_STEPS", 0)
    monkeypatch.setattr(pacing, "UNITS_PER_TURN", units_per_turn)
    monkeypatch.setattr(no_clash, "FEWEST_LABELS_TO_REPAIR", 1)
    monkeypatch.setattr(teaching, "QUICK_STEPS", 0)
