"""Reading JSON into dataclasses, by the annotations of their fields.

| Annotation | JSON |
|---|---|
| `int`, `str`, `Literal` | Exactly that: `true` and `1.0` are no integers |
| `bool` | 0 or 1 |
| `Whole`, `Fraction` | Text. So is `Value`, which may be `inf` |
| `tuple`, `dict` | A list, an object |
| A dataclass | An object. A field that may be None may be `null` or left out |
| A union | The first member that `_fits` |
"""

from __future__ import annotations

import math
import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import fields
from decimal import Decimal
from fractions import Fraction
from functools import cache, lru_cache, partial, reduce
from itertools import count, repeat
from operator import or_
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, NamedTuple, TypeAlias, Union, get_args, get_origin, get_type_hints

from verifier.checker.errors import Rejected, require
from verifier.checker.limits import tick

Whole: TypeAlias = Annotated[int, "as text"]
Value: TypeAlias = Fraction | float
"""The only float is `math.inf`."""
Reader: TypeAlias = Callable[[Any], Any]


class Misfit(Rejected):
    """A part that has not the right type. `path` leads to it."""

    def __init__(self, problem: str, path: tuple[Any, ...]) -> None:
        self.problem, self.path = problem, path
        place = "".join(f".{key:.40}" if isinstance(key, str) else f"[{key}]" for key in path)
        super().__init__(f"at {place.removeprefix('.')}, {problem}")


class Key(NamedTuple):
    """A field of a dataclass, as JSON has it. Its `shape` is without None."""

    name: str
    field: str
    shape: Any
    is_optional: bool
    read: Reader


@cache
def keys_of(record: Any) -> list[Key]:
    """One for each field of the dataclass."""
    hints, keys = get_type_hints(record, include_extras=True), []
    for part in fields(record):
        shape = hints[part.name]
        if is_optional := NoneType in get_args(shape):
            shape = reduce(or_, (member for member in get_args(shape) if member is not NoneType))
        keys.append(Key(part.metadata.get("key", part.name), part.name, shape, is_optional, reader(shape)))
    return keys


@cache
def reader(shape: Any) -> Reader:
    """The function that reads JSON as this annotation says, or raises `Rejected`."""
    origin, members = get_origin(shape), get_args(shape)
    if shape in _LEAVES:
        return _LEAVES[shape]
    if origin is Literal:
        return partial(_read_choice, members)
    if origin is tuple and members[-1] is ...:
        return partial(_read_list, members[0], reader(members[0]))
    if origin is tuple:
        return partial(_read_tuple, list(map(reader, members)))
    if origin is dict:
        return partial(_read_mapping, reader(members[1]))
    if origin in (Union, UnionType):
        return partial(_read_union, members)
    return partial(read_record, shape)


def read_record(record: Any, raw: Any, special: Mapping[Any, Reader] | None = None) -> Any:
    """The dataclass that the object holds. Other keys are ignored. `special` has readers for further annotations."""
    given = [key for key in keys_of(record) if expect(dict, raw).get(key.name) is not None or not key.is_optional]
    names = [key.name for key in given]
    for name in names:
        if name not in raw:
            raise Rejected(f"{name!r} is missing")
    readers = [special.get(key.shape, key.read) if special else key.read for key in given]
    parts = _read_each(readers, map(raw.get, names), names) if given else ()
    return record(**{key.field: part for key, part in zip(given, parts, strict=True)})


def expect(kind: type, raw: Any) -> Any:
    """The JSON, once it is seen to be of this type."""
    if type(raw) is not kind:
        name = {int: "an integer", str: "text", list: "a list", dict: "an object"}[kind]
        raise Rejected(f"expected {name}, found {raw!r:.40}")
    return raw


def as_text(value: Value) -> str:
    """A value as a certificate writes it. `Decimal` has no cap on digits, which `int` has."""
    if value == math.inf:
        return "inf"
    return "/".join(str(Decimal(part)) for part in value.as_integer_ratio()).removesuffix("/1")


@lru_cache(maxsize=2**10)  # most evidence repeats a few small numbers
def _read_fraction(text: str) -> Fraction:
    tick()
    require(re.fullmatch("-?[0-9]+(/0*[1-9][0-9]*)?", text), f"expected a fraction such as 1/3, found {text!r:.40}")
    return Fraction(*(int(Decimal(part)) for part in text.split("/")))


def _read_whole(raw: Any) -> int:
    number = _read_fraction(expect(str, raw))
    require(number.denominator == 1, f"{raw:.40} is not an integer")
    return number.numerator


def _read_choice(choices: tuple[Any, ...], raw: Any) -> Any:
    if expect(type(choices[0]), raw) not in choices:
        raise Rejected(f"expected {' or '.join(map(repr, choices))}, found {raw!r:.40}")
    return raw


_LEAVES: dict[Any, Reader] = {
    Any: lambda raw: raw,
    int: partial(expect, int),
    str: partial(expect, str),
    bool: lambda raw: bool(_read_choice((0, 1), raw)),
    Whole: _read_whole,
    Fraction: lambda raw: _read_fraction(expect(str, raw)),
    Value: lambda raw: math.inf if raw == "inf" else _read_fraction(expect(str, raw)),
}


def _read_each(readers: Iterable[Reader], items: Iterable[Any], places: Iterable[Any]) -> tuple[Any, ...]:
    found = []
    for read, item, place in zip(readers, items, places, strict=False):
        try:
            found.append(read(item))
        except Misfit as misfit:
            raise Misfit(misfit.problem, (place, *misfit.path)) from None
        except Rejected as error:
            raise Misfit(str(error), (place,)) from None
    return tuple(found)


def _read_list(shape: Any, read: Reader, raw: Any) -> tuple[Any, ...]:
    if (shape is int or shape is str) and {shape}.issuperset(map(type, expect(list, raw))):
        return tuple(raw)  # the same as below, and far faster on a large proof
    tick()
    return _read_each(repeat(read), expect(list, raw), count())


def _read_tuple(readers: list[Reader], raw: Any) -> tuple[Any, ...]:
    require(len(expect(list, raw)) == len(readers), f"expected {len(readers)} items, found {len(raw)}")
    return _read_each(readers, raw, count())


def _read_mapping(read: Reader, raw: Any) -> dict[str, Any]:
    return dict(zip(expect(dict, raw), _read_each(repeat(read), raw.values(), raw), strict=True))


def _read_union(members: tuple[Any, ...], raw: Any) -> Any:
    for member in members:
        if _fits(member, raw):
            return reader(member)(raw)
    raise Rejected(f"{raw!r:.60} has none of the forms that are allowed here")


def _fits(member: Any, raw: Any) -> bool:
    """A dataclass is known by its `Literal` field, or else by its first key. Any other member is known by its type."""
    if not hasattr(member, "__dataclass_fields__"):
        return type(raw) is (list if get_origin(member) is tuple else member)
    tag = next((key for key in keys_of(member) if get_origin(key.shape) is Literal), None)
    return type(raw) is dict and (raw.get(tag.name) in get_args(tag.shape) if tag else keys_of(member)[0].name in raw)
