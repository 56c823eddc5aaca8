"""Deciding whether two representations are one function."""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np

from verifier.families.automata import Automaton, Dfa
from verifier.families.base import Representation
from verifier.model import bits, limits
from verifier.model.domain import Cube, Domain
from verifier.model.errors import BadInput
from verifier.model.run import ticking

_WORK_PER_STATE = 16


def first_difference(one: Representation, other: Representation, domain: Domain) -> int | None:
    """The least point of the domain at which the two functions differ, or None if they are one function."""
    if (domain.size or 0) > limits.TABLE_POINTS.value:
        if isinstance(one, Automaton) and isinstance(other, Automaton):
            word = _search_product(one.deterministic(), other.deterministic())
            return word if word is not None and word in domain else None
        if isinstance(domain, Cube) and not (one.needs_table or other.needs_table):
            from verifier.families.diagrams import least_difference_by_diagram

            return least_difference_by_diagram(one, other, domain)
    if domain.size is not None:
        differences = one.table(domain) ^ other.table(domain)
        return bits.lowest(differences) if differences else None
    if not isinstance(one, Automaton) or not isinstance(other, Automaton):
        raise BadInput("only automata can be compared on words of any length: give the class a length")
    return _search_product(one.deterministic(), other.deterministic())


def _search_product(left: Dfa, right: Dfa) -> int | None:
    queue, seen = [(0, 0, 0)], {(0, 0)}
    for word, here, there in ticking(queue):
        if left.accepting[here] != right.accepting[there]:
            return word
        for letter, pair in enumerate(zip(left.transitions[here], right.transitions[there], strict=True)):
            if pair not in seen:
                seen.add(pair)
                queue.append((left.domain.extend(word, letter), *pair))
    return None


def telling_words(functions: list[Representation], domain: Domain) -> Iterator[list[int]] | None:
    """For automata: length by length, a word of the domain for each way in which they can all end. Otherwise None."""
    automata = [function.deterministic() for function in functions if isinstance(function, Automaton)]
    return _search_joint_states(automata, domain) if len(automata) == len(functions) else None


def _search_joint_states(automata: list[Dfa], domain: Domain) -> Iterator[list[int]]:
    starts = np.cumsum([0, *(dfa.size for dfa in automata[:-1])], dtype=np.int32)
    moves = np.concatenate(
        [np.array(dfa.transitions, np.int32) + start for dfa, start in zip(automata, starts, strict=True)]
    )
    layer, seen = {0: starts}, {starts.tobytes()}
    while layer:
        work = len(seen) * len(automata) * _WORK_PER_STATE
        limits.LISTING_WORK.check(work, f"running {len(automata)} automata side by side", "use shorter words")
        yield [*layer]
        before, layer = layer, {}
        for word, states in ticking(before.items()):
            for letter, following in enumerate(moves[states].T):
                if (longer := automata[0].domain.extend(word, letter)) in domain and following.tobytes() not in seen:
                    seen.add(following.tobytes())
                    layer[longer] = following
