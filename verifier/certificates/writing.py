"""A certificate as JSON, in the form that `checker.typed_json` reads."""

from __future__ import annotations

from collections.abc import Callable
from fractions import Fraction
from functools import cache, lru_cache
from types import UnionType
from typing import Any, Literal, Union, get_args, get_origin

from verifier.checker.certificate import FORMAT
from verifier.checker.typed_json import Value, Whole, keys_of
from verifier.model.certificate import Certificate
from verifier.model.data import Json
from verifier.model.numbers import show

_Writer = Callable[[Any], Any]
_number = lru_cache(maxsize=2**10)(show)  # most evidence repeats a few small numbers
_LEAVES: dict[Any, _Writer] = {
    Any: lambda raw: raw,
    int: int,
    bool: int,
    str: str,
    Whole: _number,
    Fraction: _number,
    Value: _number,
}


def to_data(certificate: Certificate[object]) -> Json:
    """The JSON object that a file holds."""
    stored: Json = {"format": FORMAT, "kind": certificate.kind, "question": certificate.question}
    if certificate.lower is not None and certificate.upper is not None:
        lower, upper = show(certificate.lower), show(certificate.upper)
        stored |= {"value": lower} if lower == upper else {"lower": lower, "upper": upper}
    if certificate.values is not None:
        named = certificate.values.items()
        stored["values"] = {name: {"lower": show(low), "upper": show(high)} for name, (low, high) in named}
    return stored | {"evidence": to_json(certificate.evidence)}


def to_json(record: Any) -> Json:
    """The object for a dataclass of evidence. A field that is None is left out."""
    parts = ((name, write, getattr(record, field)) for name, field, write in _writers_of(record.__class__))
    return {name: write(part) for name, write, part in parts if part is not None}


@cache
def _writers_of(record: Any) -> list[tuple[str, str, _Writer]]:
    return [(key.name, key.field, _writer(key.shape)) for key in keys_of(record)]


def _writer(shape: Any) -> _Writer:
    origin, members = get_origin(shape), get_args(shape)
    if shape in _LEAVES or origin is Literal:
        return _LEAVES[Any if origin is Literal else shape]
    if origin is tuple and members[-1] is ...:
        write = _writer(members[0])
        return lambda items: list(map(write, items))
    if origin is tuple:
        writers = list(map(_writer, members))
        return lambda items: [write(item) for write, item in zip(writers, items, strict=True)]
    if origin is dict:
        write = _writer(members[1])
        return lambda items: {key: write(item) for key, item in items.items()}
    if origin in (Union, UnionType):
        by_type = {get_origin(member) or member: _writer(member) for member in members}
        return lambda item: by_type[type(item)](item)
    return to_json
