"""Class strings: a family with its settings, or a literal."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import get_type_hints
from urllib.parse import unquote

from verifier.families.automata import Automaton, Dfa, Nfa
from verifier.families.base import ConceptClass, Representation
from verifier.families.explicit import Explicit, Single
from verifier.families.registry import FAMILIES
from verifier.families.settings import Settings
from verifier.families.tables import Table, text_table
from verifier.formats.variables import variable_names
from verifier.formats.words import is_empty_letter
from verifier.model import bits, limits
from verifier.model.domain import Cube, Domain, Points, Words
from verifier.model.errors import BadInput, unknown_name
from verifier.model.matrix import Matrix

AUTOMATON_MOVES = limits.Limit("AUTOMATON_MOVES", 2**22, "pairs of a state and a letter")


def known_names() -> list[str]:
    """The words that a class string can start with: the families, then the literals."""
    return [*FAMILIES, *LITERALS]


def is_class_string(text: str) -> bool:
    """Whether the text starts with the name of a family or of a literal. The rest is not checked."""
    return split_class_string(text)[0] in known_names()


def parse_class(text: str, context: Domain | None = None) -> ConceptClass:
    """The class that the text names. What it leaves out is taken from `context`, but it need not be on that domain."""
    name, body = split_class_string(text)
    if name in LITERALS:
        return LITERALS[name](body.strip(), context)
    if name not in FAMILIES:
        raise unknown_name("family", name, known_names())
    settings = Settings(
        name, given_settings(name, body), cube_beside(context) if _domain_type(name) is Cube else context
    )
    family = FAMILIES[name].from_settings(settings)
    settings.finish()
    return family


def open_domain(text: str) -> type[Domain] | None:
    """The kind of domain that a class string would take from a sample or target: `Domain` itself if any will do."""
    name, body = split_class_string(text)
    if name not in FAMILIES:
        return None
    kind, given = _domain_type(name), given_settings(name, body)
    if kind is Words or (kind is Domain and given.keys() & {"length", "letters"}):
        return Words
    return kind if (kind is Cube and "n" not in given) or (kind is Domain and not given) else None


def named_cube(text: str, companion: object) -> Cube | None:
    """The cube of a sample or target that names its variables, if the class string is a family that can take them."""
    family = split_class_string(text)[0]
    if family not in FAMILIES or _domain_type(family) not in (Cube, Domain):
        return None
    names: tuple[str, ...] = ()
    if isinstance(companion, str) and split_class_string(companion)[0] == "formula":
        names = variable_names(split_class_string(companion)[1])
    elif isinstance(companion, Representation | ConceptClass) and isinstance(companion.domain, Cube):
        names = companion.domain.variables
    return Cube(len(names), names) if names else None


def cube_beside(context: Domain | None) -> Cube | None:
    """The context if it is a cube, or the cube that matches its unnamed points by position."""
    if isinstance(context, Points) and context.size.bit_count() == 1 and context.is_numbered:
        return Cube(context.size.bit_length() - 1)
    return context if isinstance(context, Cube) else None


def split_class_string(text: str) -> tuple[str, str]:
    """The name before the first colon, in lower case, and what follows it."""
    name, _, body = text.partition(":")
    return name.strip().lower(), body


def split_code_string(text: str) -> tuple[str, str, str] | None:
    """The path, name and settings of text such as `mine.py:NAME:k=2`. None for any other text."""
    parts = re.fullmatch(r"(.+?\.py)(?::\s*(\w*)\s*(?::(.*))?)?", text, re.DOTALL)
    return (parts[1], parts[2] or "", parts[3] or "") if parts and not is_class_string(text) else None


def _domain_type(family: str) -> type[Domain]:
    kind: type[Domain] = get_type_hints(FAMILIES[family])["domain"]
    return kind


def given_settings(name: str, body: str, *, keep_case: bool = False) -> dict[str, str]:
    """The text of each key=value in the body. `name` is what a message calls the class."""
    given: dict[str, str] = {}
    for setting in filter(str.strip, body.split(",")):
        key, equals, value = (part.strip() for part in setting.partition("="))
        if not equals:
            raise BadInput(f"{name}: expected key=value, found {setting!r}")
        if (key if keep_case else key.lower()) in given:
            raise BadInput(f"{name}: {key} is given twice")
        given[key if keep_case else key.lower()] = value
    return given


def single(function: Representation) -> Single:
    """The class that holds only this function."""
    return Single(function.domain, function)


def _labels(text: str, literal: str) -> int:
    if text.strip("01"):
        raise BadInput(f"{literal}: takes only the digits 0 and 1, not {text!r:.40}")
    return text_table(text)


def cube_with(points: int, what: str) -> Cube:
    """The cube of so many points, which must be a power of 2. `what` names the input in a message."""
    if points.bit_count() != 1:
        raise BadInput(f"{what}: a function on the cube has 1, 2, 4, 8, ... labels, not {points}")
    return Cube(points.bit_length() - 1)


def _rows(body: str, context: Domain | None) -> ConceptClass:
    rows = [row.strip() for row in body.split(",")]
    if not body and (context is None or context.size != 0):
        raise BadInput("rows: needs at least one row, as in rows:00011,00110")
    for number, row in enumerate(rows, 1):
        if len(row) != len(rows[0]):
            raise BadInput(f"rows: row {number} has {len(row)} labels, and row 1 has {len(rows[0])}")
    matrix = Matrix.from_tables(Points.numbered(len(rows[0])), (_labels(row, "rows") for row in rows))
    return Explicit.of(matrix, source=f"rows:{body}")


def _table(body: str, context: Domain | None) -> ConceptClass:
    domain = context if context is not None and context.size == len(body) else cube_with(len(body), "table")
    return single(Table(domain, _labels(body, "table")))


def _hex(body: str, context: Domain | None) -> ConceptClass:
    digits = body.lower().removeprefix("0x")
    if not re.fullmatch("[0-9a-f]+", digits):
        raise BadInput(f"hex: takes only hexadecimal digits, not {body!r:.40}")
    number = int(digits, 16)
    cube = hex_cube(len(digits), number, context, "hex")
    return single(Table(cube, reverse_variables(number, cube)))


def hex_cube(digits: int, largest: int, context: Domain | None, what: str) -> Cube:
    """The cube of tables with this many hexadecimal digits, none of them above `largest`."""
    cube, beside = cube_with(4 * digits, what), cube_beside(context)
    # One digit is also how tables on fewer than two variables are written.
    return beside if beside and beside.n < cube.n == 2 and not largest >> beside.size else cube


def reverse_variables(table: int, cube: Cube) -> int:
    """The table with its variables in the opposite order: from ours to ABC's, where x1 is the lowest bit, or back."""
    return bits.table_of(bits.labels_of(table, cube.width).reshape((2,) * cube.n).T.ravel())


def _formula(body: str, context: Domain | None) -> ConceptClass:
    from verifier.formats.formula import parse_formula

    cube = cube_beside(context)
    return single(parse_formula(body, cube.n, cube.variables) if cube else parse_formula(body))


def _voting(body: str, context: Domain | None) -> ConceptClass:
    from verifier.formats.voting import parse_voting_rule

    return single(parse_voting_rule(body))


def _zoo(body: str, context: Domain | None) -> ConceptClass:
    from verifier.formats.zoo import zoo_class

    return zoo_class(body)


def _grammar(body: str, context: Domain | None) -> ConceptClass:
    from verifier.formats.grammar import parse_grammar

    return single(parse_grammar(body, context))


def _automaton(body: str, context: Domain | None) -> ConceptClass:
    accepting: dict[str, bool] = {}
    edges: list[tuple[str, str, str]] = []
    for part in body.split(";"):
        state, *moves = part.split() or [""]
        name = state.removesuffix("*")
        if not name or ">" in name or name in accepting or not all(re.fullmatch("[^>]+>[^>]+", m) for m in moves):
            raise BadInput(f"automaton: expected a new state and its moves, as in 'q0* 0>q1 1>q0', found {part!r:.40}")
        accepting[name] = name != state
        for letter, to in (move.split(">") for move in moves):
            if is_empty_letter(letter, context):
                raise BadInput(f"automaton: {letter} is the empty word, and empty moves are not supported")
            edges.append((name, unquote(letter), to))
    for _, _, to in edges:
        if to not in accepting:
            raise BadInput(f"automaton: a move leads to {to!r}, which is not a state")
    return single(build_automaton(accepting, edges, context))


def build_automaton(
    accepting: dict[str, bool], edges: list[tuple[str, str, str]], context: Domain | None = None
) -> Automaton:
    """The automaton with these named states, the start first, and edges (source, letter, target).

    Missing edges lead to a new sink, and two edges with one letter make an NFA.
    """
    words = alphabet({letter for _, letter, _ in edges}, context)
    AUTOMATON_MOVES.check(len(accepting) * len(words.letters), "this automaton")
    numbers = {name: number for number, name in enumerate(accepting)}
    targets: dict[tuple[str, str], set[int]] = {}
    for source, letter, to in edges:
        targets.setdefault((source, letter), set()).add(numbers[to])
    moves = tuple(tuple(tuple(sorted(targets.get((name, a), ()))) for a in words.letters) for name in accepting)
    flags = tuple(accepting.values())
    if any(len(options) > 1 for options in targets.values()):
        return Nfa(words, moves, flags)
    sink = len(moves)
    transitions = tuple(tuple(options[0] if options else sink for options in row) for row in moves)
    if any(sink in row for row in transitions):
        return Dfa(words, (*transitions, (sink,) * len(words.letters)), (*flags, False))
    return Dfa(words, transitions, flags)


def alphabet(used: set[str], context: Domain | None = None) -> Words:
    """Words over the context's letters if they cover those used, else over the used ones in their natural order."""
    if isinstance(context, Words) and used <= set(context.letters):
        return context.cut(None)
    if not used:
        return Words.numbered(2)
    limits.LETTERS.check(len(used), "this alphabet")
    return Words(tuple(sorted(used, key=lambda letter: (len(letter) if letter.isdecimal() else 0, letter))))


def joint_alphabet(parts: list[Words]) -> Words | None:
    """Words over the letters of all the parts, or None if there are no parts."""
    letters = {letter for words in parts for letter in words.letters}
    return Words(alphabet(letters).letters, guessed=all(words.guessed for words in parts)) if parts else None


LITERALS: dict[str, Callable[[str, Domain | None], ConceptClass]] = {
    "rows": _rows,
    "zoo": _zoo,
    "table": _table,
    "hex": _hex,
    "formula": _formula,
    "voting": _voting,
    "automaton": _automaton,
    "grammar": _grammar,
}
