"""The prime implicants of a sample, which may label only some points."""

from __future__ import annotations

from collections.abc import Iterator

from verifier.families.minimising.sides import Sides
from verifier.families.terms import Term
from verifier.model.run import spend


def prime_implicants(sides: Sides) -> Iterator[tuple[int, Term]]:
    """Each prime that holds at some needed point, after the set of those points.

    A term is grown by one of the literals that rule out some spared point which is still `wrong`. It can become prime
    only while each of its literals has a `reason`: a spared point that no other rules out (Murakami and Uno, 2014).
    """
    needed_at, spared_at = sides.needed_at, sides.spared_at
    literals = [sign * variable for variable in range(1, sides.n + 1) for sign in sides.signs]
    stack: list[tuple[Term, int, int, list[int], list[int]]] = [((), needed_at[0], spared_at[0], [], literals)]
    while stack:
        term, covered, wrong, reasons, allowed = stack.pop()
        spend(20 + len(allowed) * (2 + len(term)), len(sides.needed) + len(sides.spared))
        if not wrong:
            yield covered, tuple(sorted(term, key=abs))
        elif len(term) < sides.width:
            point = sides.spared[wrong.bit_length() - 1]
            helpful = [x for x in allowed if (x > 0) != point >> sides.n - abs(x) & 1]
            later = [x for x in allowed if x not in helpful]
            for x in helpful:
                if (kept := covered & needed_at[x]) and all(still := [part & spared_at[x] for part in reasons]):
                    stack.append(((*term, x), kept, wrong & spared_at[x], [*still, wrong & ~spared_at[x]], [*later]))
                    later.append(x)
