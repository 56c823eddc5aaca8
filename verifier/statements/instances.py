"""Instance files. docs/papers.md gives the schema, to which later releases may only add keys."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from fractions import Fraction
from pathlib import Path
from typing import Any

from verifier.evolution.hashing import HashFamily
from verifier.evolution.landscape import Landscape
from verifier.evolution.written import Written, read_landscape
from verifier.families.base import ConceptClass
from verifier.families.named_languages import BIT_STRINGS, Language, NamedLanguages
from verifier.formats.distributions import read_distribution
from verifier.formats.inputs import read_class, read_companion
from verifier.formats.shipped import instances_folder
from verifier.formats.source import Source
from verifier.formats.strings import is_class_string, known_names
from verifier.formats.toml import read_toml, refuse_unknown_keys
from verifier.model.distribution import Distribution
from verifier.model.domain import Domain
from verifier.model.errors import BadInput, unknown_name
from verifier.model.limits import VARIABLES, Limit
from verifier.model.logarithms import ceil_log2
from verifier.model.numbers import exact
from verifier.statements.catalogue import select
from verifier.statements.statement import Instance
from verifier.statistical.learners import LEARNERS

FORMAT = 1
NAME_BITS = Limit("NAME_BITS", 12, "bits")


def _text(raw: object, _: Instance) -> str:
    if not isinstance(raw, str):
        raise BadInput(f"expected text in quotes, found {raw!r:.40}")
    return raw


def _flag(raw: object, _: Instance) -> bool:
    if not isinstance(raw, bool):
        raise BadInput(f"expected true or false, found {raw!r:.40}")
    return raw


def _texts(raw: object) -> list[str]:
    if not isinstance(raw, list) or not all(isinstance(item, str) for item in raw):
        raise BadInput(f'expected a list of texts in quotes, such as ["01", "10"], found {raw!r:.40}')
    return raw


def _bits(raw: object) -> int:
    if type(raw) is not int or raw < 0:
        raise BadInput(f"expected a whole number, found {raw!r:.40}")
    NAME_BITS.check(raw, "visiting every string of this length")
    return raw


def _statements(raw: object, _: Instance) -> frozenset[str]:
    return frozenset(statement.id for statement in select(_texts(raw)))


def _source(raw: object, instance: Instance) -> str | Path:
    """A class string, or a path from the file's own folder."""
    text = _text(raw, instance)
    if is_class_string(text):
        return text
    path = instance.folder / text
    if ":" in text and not path.exists():
        raise unknown_name("class", text.partition(":")[0], known_names())
    return path


def _class(raw: object, instance: Instance) -> ConceptClass:
    return read_class(_source(raw, instance))


def _rows(raw: object, _: Instance) -> ConceptClass:
    return read_class("rows:" + ",".join(_texts(raw)))


def _domain(instance: Instance) -> Domain:
    if instance.concepts is None:
        raise BadInput("it needs 'class' or 'rows' beside it")
    return instance.concepts.domain


def _companion(raw: object, instance: Instance) -> ConceptClass:
    domain = _domain(instance)
    return read_companion(_source(raw, instance), domain, "value")


def _distributions(raw: object, instance: Instance) -> tuple[Distribution, ...]:
    domain = _domain(instance)
    if not isinstance(raw, list) or not raw or not all(isinstance(item, str | list) for item in raw):
        raise BadInput(f'expected a list such as ["uniform", "product:1/3", [1, 2, 1]], found {raw!r:.40}')
    return tuple(read_distribution(_distribution_source(item, instance), domain) for item in raw)


def _distribution_source(item: str | list[Any], instance: Instance) -> str | list[Any]:
    """A list of weights, a named distribution, or a path from the file's own folder."""
    if isinstance(item, list) or item.lower() == "uniform" or item.lower().partition(":")[0] == "product":
        return item
    return str(instance.folder / item)


def _languages(raw: object, _: Instance) -> NamedLanguages:
    if not isinstance(raw, dict):
        raise BadInput(f'expected a table such as {{ "0" = ["0", "00"] }}, found {raw!r:.40}')
    return NamedLanguages.of({name: _texts(words) for name, words in raw.items()})


def _singletons(raw: object, _: Instance) -> NamedLanguages:
    names = range(BIT_STRINGS.count_up_to(_bits(raw)))
    return NamedLanguages(BIT_STRINGS, tuple(Language(name, frozenset([name])) for name in names))


def _n(raw: object, instance: Instance) -> tuple[int, ...]:
    if instance.languages is None:
        raise BadInput("it needs 'languages' or 'singletons' beside it; a class has its n in its class string")
    return tuple(map(_bits, raw if isinstance(raw, list) else [raw]))


def _q(raw: object, instance: Instance) -> Fraction:
    q = exact(str(raw), "it")
    if q <= 0:
        raise BadInput(f"it must be positive, not {raw}")
    if instance.languages is not None and q.denominator != 1:
        raise BadInput(f"it bounds the length of a name, so it must be a whole number, not {raw}")
    return q


def _items(raw: object, example: str) -> list[Any]:
    if not isinstance(raw, list) or not raw:
        raise BadInput(f"expected a list such as {example}, found {raw!r:.40}")
    return raw


def _epsilons(raw: object, instance: Instance) -> tuple[Fraction, ...]:
    _domain(instance)
    epsilons = tuple(exact(str(item), "each") for item in _items(raw, '["1/2", "1/4"]'))
    if not all(0 < epsilon < 1 for epsilon in epsilons):
        raise BadInput("each must be above 0 and below 1")
    return epsilons


def _variables(raw: object, instance: Instance) -> tuple[int, ...]:
    least, counts = max(1, ceil_log2(_domain(instance).width)), tuple(_items(raw, "[2, 4]"))
    if not all(type(count) is int and count >= least for count in counts):
        raise BadInput(f"each must be a whole number, {least} or more, so that every point has a name")
    VARIABLES.check(max(counts), "it")
    return counts


def _learner(raw: object, instance: Instance) -> str:
    _domain(instance)
    if (name := _text(raw, instance)) not in LEARNERS:
        raise unknown_name("learner", name, LEARNERS)
    return name


def _landscape(raw: object, instance: Instance) -> Landscape:
    points = _domain(instance).width
    if isinstance(raw, dict):
        return Written(raw, points)
    return read_landscape(str(instance.folder / _text(raw, instance)), points)


def _hashes(raw: object, instance: Instance) -> tuple[HashFamily, ...]:
    n, pairs = ceil_log2(_domain(instance).width), _items(raw, "[[2, 3]]")
    if not all(isinstance(pair, list) and [type(part) for part in pair] == [int, int] for pair in pairs):
        raise BadInput(f"each is [k, bits], two whole numbers; found {raw!r:.40}")
    return tuple(HashFamily(k, n, bits) for k, bits in pairs)


def _light_points(raw: object, instance: Instance) -> int:
    _domain(instance)
    if type(raw) is not int or raw < 1:
        raise BadInput(f"expected a whole number, 1 or more, found {raw!r:.40}")
    return raw


# Each key, with the field that it fills and its reader. A reader may use the fields above its own.
_KEYS: dict[str, tuple[str, Callable[[object, Instance], object]]] = {
    "name": ("name", _text),
    "statements": ("statements", _statements),
    "thorough": ("thorough", _flag),
    "class": ("concepts", _class),
    "rows": ("concepts", _rows),
    "hypotheses": ("hypotheses", _companion),
    "basis": ("basis", _companion),
    "distributions": ("distributions", _distributions),
    "languages": ("languages", _languages),
    "singletons": ("languages", _singletons),
    "n": ("n", _n),
    "q": ("q", _q),
    "epsilons": ("epsilons", _epsilons),
    "variables": ("variables", _variables),
    "learner": ("learner", _learner),
    "landscape": ("landscape", _landscape),
    "hashes": ("hashes", _hashes),
    "light_points": ("light_points", _light_points),
}
_SUBJECTS = ("class", "rows", "languages", "singletons")


@contextmanager
def _naming(place: str) -> Iterator[None]:
    try:
        yield
    except BadInput as error:
        raise type(error)(f"{place}: {error}") from None


def _instance(table: dict[str, Any], place: str, folder: Path) -> Instance:
    with _naming(place):
        refuse_unknown_keys(table, [*_KEYS])
        subjects = [key for key in _SUBJECTS if key in table]
        if len(subjects) != 1:
            raise BadInput(f"give exactly one of {', '.join(_SUBJECTS)}; found {' and '.join(subjects) or 'none'}")
        instance = Instance(str(table.get("class", place)), place, folder)
        for key, (attribute, read) in _KEYS.items():
            if key in table:
                with _naming(f"key {key!r}"):
                    setattr(instance, attribute, read(table[key], instance))
    return instance


def read_instances(path: Path) -> list[Instance]:
    """One instance for each [[instance]] table, with the top-level keys as defaults, or else the top level alone."""
    top = read_toml(Source(str(path)))
    with _naming(str(path)):
        version = top.pop("format", 1)
        if type(version) is not int or not 1 <= version <= FORMAT:
            raise BadInput(f"key 'format': this release reads format {FORMAT}, not {version!r:.40}")
        refuse_unknown_keys(top, [*_KEYS, "format", "instance"])
        tables = top.pop("instance", None)
        if tables is not None and not (isinstance(tables, list) and all(isinstance(table, dict) for table in tables)):
            raise BadInput("key 'instance': start each instance with [[instance]], in double brackets")
    if tables is None:
        return [_instance(top, str(path), path.parent)]
    return [_instance(top | table, f"{path}, instance {number}", path.parent) for number, table in enumerate(tables, 1)]


def shipped_instances() -> list[Instance]:
    """The instances in the files that come with the package."""
    folder = instances_folder()
    return [instance for path in sorted(folder.glob("*.toml")) for instance in read_instances(path)]
