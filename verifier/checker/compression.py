"""The rules for the four forms of sample compression, which are as those for the other parameters."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import combinations
from math import comb
from typing import Any

from verifier.checker.clauses import Clauses
from verifier.checker.dimensions import Profiled, edges_of
from verifier.checker.errors import needed, require
from verifier.checker.evidence.profile import NoSolution, Numbers
from verifier.checker.limits import ticking
from verifier.checker.typed_json import Value


def _key(form: str, kept: Numbers) -> Numbers:
    """What the decoder sees."""
    return tuple(sorted(map(abs, kept) if form == "unlabelled_compression" else kept))


def _scheme(c: Profiled, bound: int, evidence: tuple[tuple[Numbers, Numbers], ...]) -> int:
    """A rule is some labels that are kept, and others. It serves the samples with all the first and any of the rest.

    Only `splitting` points matter: a compressor keeps the first copy that it has of one, which decodes alike.
    """
    decoder: dict[Numbers, set[int]] = defaultdict(set)
    with_key: dict[Numbers, int] = defaultdict(int)
    keeping, allowing = defaultdict[int, int](int), defaultdict[int, int](int)
    for number, (kept, others) in enumerate(ticking(evidence)):
        require(c.splitting.keys() >= set(map(abs, c.sample(kept + others))), "a rule has a constant or repeated point")
        decoder[key := _key(c.parameter, kept)].update(kept + others)
        with_key[key] |= 1 << number
        for literal in kept + others:
            allowing[literal] |= 1 << number
            keeping[abs(literal)] |= (literal in kept) << number
    for labels in ticking(decoder.values()):
        c.sample(tuple(labels))
        require(c.parameter != "proper_compression" or c.rows.fitting(labels), "a key's function is no concept")
    for serving in _rules_for_each_sample(c, (1 << len(evidence)) - 1, keeping, allowing):
        require(serving, "no rule serves some sample")
        if c.parameter == "stable_compression":  # then a sample's parts that hold its key have the same rule
            key = _key(c.parameter, evidence[serving.bit_length() - 1][0])
            require(not serving & ~with_key[key], "a sample has two keys")
    return max(map(len, decoder), default=0)


def _rules_for_each_sample(c: Profiled, rules: int, keeping: dict[int, int], allowing: dict[int, int]) -> Iterator[int]:
    """For each sample that fits a concept, the set of rules that serve it. Point by point, it has a label or none."""
    choices = [
        [(c.rows.everything, rules ^ keeping[x]), (ones, allowing[x]), (c.rows.having(-x), allowing[-x])]
        for x, ones in c.splitting.items()
    ]
    seen, pending = set(), [(0, c.rows.everything, rules)] if len(c.rows) else []
    while pending:
        done, alive, serving = state = pending.pop()
        if done == len(choices):
            yield serving
        elif state not in seen:
            if done < len(choices) - 4:  # nearer the end, to remember would cost more than it saves
                seen.add(state)
                c.work(plain=(1000 + rules.bit_length() // 8) if done == len(choices) - 5 else 20)
            pending += [(done + 1, alive & fit, serving & serve) for fit, serve in choices[done] if alive & fit]


SchemeVariables = dict[tuple[Any, ...], int]
"""They say what is kept, and what a key decodes to. Each is made when it is first asked for."""


def decodes_to(variable: SchemeVariables, key: Numbers, literal: int) -> int:
    """That the key's function has this label."""
    return variable["label", key, abs(literal)] * (1 if literal > 0 else -1)


def serving_clauses(form: str, variable: SchemeVariables, size: int, sample: Numbers) -> Iterator[Numbers]:
    """The clauses that say that a scheme of this size serves a sorted sample, whether or not it decodes to concepts."""
    parts = [part for count in range(size + 1) for part in combinations(sample, count)]
    yield (keeping := tuple(variable["keeps", sample, part] for part in parts))
    for part, keeps in zip(parts, keeping, strict=True):
        for literal in sample:
            yield -keeps, decodes_to(variable, _key(form, part), literal)
            if form == "stable_compression" and literal not in part:
                yield -keeps, variable["keeps", tuple(each for each in sample if each != literal), part]
    if form == "stable_compression" and len(sample) <= 2 * size:  # two keys of any sample meet in such a one
        yield from combinations((-keeps for keeps in keeping), 2)


def scheme_formula(c: Profiled, formula: Clauses, size: int, samples: Sequence[Numbers]) -> None:
    """Add that a scheme of this size serves the samples."""
    variable: SchemeVariables = defaultdict(formula.variable)
    for sample in samples:
        parts = sum(comb(len(sample), count) for count in range(size + 1))
        has_pairs = c.parameter == "stable_compression" and len(sample) <= 2 * size
        c.work(plain=30 * len(sample) * parts + 10 * parts**2 * has_pairs)
        for clause in serving_clauses(c.parameter, variable, size, tuple(sorted(sample))):
            formula.add(*clause)
    keys = dict.fromkeys(name[2] for name in variable if name[0] == "keeps")
    for key in keys if c.parameter == "proper_compression" else ():
        c.work(plain=30 * len(c.rows) * len(c.splitting))
        formula.add(*(variable["is", key, table] for table in sorted(c.rows.tables)))
        for table in sorted(c.rows.tables):
            for literal in c.labels(table, c.splitting):
                formula.add(-variable["is", key, table], decodes_to(variable, key, literal))


def _no_smaller_scheme(c: Profiled, bound: int, evidence: NoSolution) -> int:
    """By a refutation, or by counting: each labelling of some points needs a key of its own among them.

    Also, of two labellings that differ at one point, a stable compressor keeps that point in one.
    """
    if evidence.points is None:
        samples = list(map(c.sample, needed(evidence.samples, "samples")))
        require(all(map(c.rows.fitting, ticking(samples))), "a sample fits no concept")
        scheme_formula(c, formula := Clauses(), bound - 1, samples)
        c.refute(formula, evidence)
        return bound
    rows, keys = c.rows.at(c.sample(evidence.points)), 0
    labellings = set(rows.tables)
    for chosen in (each for count in range(bound) for each in combinations(range(rows.width), count)):
        c.work(plain=len(labellings))
        mask = sum(1 << x for x in chosen)
        keys += 1 if c.parameter == "unlabelled_compression" else len({table & mask for table in labellings})
    is_unstable = c.parameter == "stable_compression" and len(edges_of(c, rows)) > (bound - 1) * len(labellings)
    return bound if keys < len(labellings) or is_unstable else 0


COMPRESSION_RULES: dict[str, tuple[Callable[..., Value], Callable[..., Value]]] = {
    f"{form}compression": (_no_smaller_scheme, _scheme) for form in ("", "unlabelled_", "proper_", "stable_")
}
