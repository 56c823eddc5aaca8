"""Whatever a user gives as a class, a function or a sample: text, a path, or a Python object."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Iterator, Mapping, Set
from typing import Any

from verifier.families.automata import Automaton
from verifier.families.base import ConceptClass, Representation
from verifier.families.explicit import Explicit
from verifier.formats import files, objects
from verifier.formats.alignment import align
from verifier.formats.callables import arity, tabulate
from verifier.formats.examples import Example, Examples, Partial, whole_sample
from verifier.formats.source import File
from verifier.formats.strings import (
    cube_beside,
    is_class_string,
    joint_alphabet,
    named_cube,
    open_domain,
    parse_class,
    single,
    split_code_string,
)
from verifier.formats.variables import joint_cube, names_differ
from verifier.model.domain import Cube, Domain, Words
from verifier.model.errors import BadInput
from verifier.model.matrix import Matrix
from verifier.model.sample import NO_SAMPLE, Sample

ClassLike = str | os.PathLike[str] | ConceptClass | Representation | Matrix | Iterable[Any] | Callable[..., Any]
SampleLike = ClassLike | Mapping[Any, Any]


def read_class(source: ClassLike, *, sample: SampleLike | None = None, target: ClassLike | None = None) -> ConceptClass:
    """The class of a question. A left-out n, and the letters, are taken from the sample or target."""
    context = None
    if isinstance(source, str) and (kind := open_domain(source)):
        for role, companion in (("target", target), ("sample", sample)):
            if companion is not None:
                context = _widened(context, kind, companion, role)
    elif isinstance(source, str):
        context = named_cube(source, target) or named_cube(source, sample)
    return _load_class(source, context, "class")


def read_companion(source: ClassLike, domain: Domain, role: str) -> ConceptClass:
    """Hypotheses, a basis or the like, on the class's domain. `role` is what a message calls them."""
    return align(_load_class(source, domain, role), domain, role)


def read_companion_if_any(source: ClassLike | None, domain: Domain, role: str) -> ConceptClass | None:
    """As `read_companion`, for an option that may be left out."""
    return None if source is None else read_companion(source, domain, role)


def read_basis(source: ClassLike | None, domain: Domain) -> ConceptClass | None:
    """The functions that vote. None stands for the default, and is refused where there is none."""
    from verifier.families.basis import Basis

    return Basis(domain, read_companion_if_any(source, domain, "basis")).given


def read_function(source: ClassLike, domain: Domain, role: str) -> Representation:
    """The concept in a source that holds exactly one, on the class's domain. `role` is what a message calls it."""
    return _only(align(_load_class(source, domain, role), domain, role), role)


def read_sample(source: SampleLike | None, domain: Domain) -> Sample:
    """The sample in the source: labelled points, or a single function, which labels every point."""
    return as_sample(read_labels(source, domain), domain)


def read_labels(source: SampleLike | None, domain: Domain, *, narrow: bool = False) -> Sample | Representation:
    """As `read_sample`, but a single function stays one. `narrow` is as for `whole_sample`."""
    if source is None or isinstance(source, Sample):
        if source and not all(point in domain for point in source):
            raise BadInput(f"the sample has a point outside {domain}")
        return NO_SAMPLE if source is None else source
    found = _load(source, domain, "sample")
    if isinstance(found, Partial):
        return found.on(domain, narrow=narrow)
    if isinstance(found, Examples):
        return found.on(domain)
    given = found.domain
    if isinstance(given, Words) and given.length is not None and isinstance(domain, Words) and given != domain:
        labels = as_sample(_only(found, "sample"), given).items()
        words = [Example(x + 1, tuple(given.letters[a] for a in given.word(x)), label) for x, label in labels]
        return Examples("the sample", "word", words).on(domain)
    return _only(align(found, domain, "sample"), "sample")


def as_sample(labels: Sample | Representation, domain: Domain, *, narrow: bool = False) -> Sample:
    """The sample itself, or a function's label on every point of the domain, which must be finite."""
    if isinstance(labels, Sample):
        return labels
    if domain.size is None:
        raise BadInput(
            "a whole language cannot be a sample here: only consistent takes one, as an automaton, for dfa or nfa. "
            "A length in the class, such as length=4, asks about the words up to that length alone"
        )
    return whole_sample(labels, domain, "a whole function as a sample", "give it as a target", free=None, narrow=narrow)


def _only(concepts: ConceptClass, role: str) -> Representation:
    if concepts.only_member is not None:
        return concepts.only_member
    listing = concepts.listing()
    if len(listing) != 1:
        raise BadInput(f"the {role} must be one function, but {concepts} has {len(listing)}")
    return listing.representation(0)


def _widened(known: Domain | None, kind: type[Domain], companion: Any, role: str) -> Domain | None:
    """The domain of this kind that the companion calls for, together with what is known already."""
    if isinstance(companion, Iterator):
        raise BadInput(f"the {role} is read twice, since the class takes its domain from it; pass a list")
    given = _domain_of(companion, kind, known, role)
    if kind is Words or isinstance(given, Words):
        return joint_alphabet([words for words in (known, given) if isinstance(words, Words)])
    if kind is Cube:
        given = cube_beside(given)
    if isinstance(known, Cube) and isinstance(given, Cube):
        return max(known, given, key=lambda cube: cube.n)
    return known or given


def _domain_of(companion: Any, kind: type[Domain], known: Domain | None, role: str) -> Domain | None:
    if callable(companion):
        n = arity(companion)
        return None if n in (None, 1) else Cube(n or 0)  # one parameter may be a tuple of any length
    if isinstance(companion, Sample) or (isinstance(companion, str) and open_domain(companion) in (Cube, Domain)):
        return None
    if isinstance(companion, str) and kind is Words and companion.lower().startswith("table:"):
        return None  # it takes the class's domain
    found = _load(companion, None, role)
    if isinstance(found, Examples):
        return found.words(known) if kind is Words else found.cube()
    return found.domain


def _load_class(source: Any, context: Domain | None, role: str) -> ConceptClass:
    found = _load(source, context, role)
    if isinstance(found, Examples | Partial):
        raise BadInput(f"labelled points are a sample, and cannot be the {role}")
    return found


def _load(source: Any, context: Domain | None, role: str) -> files.Content:
    """What the source holds, on its own domain. What it leaves out is taken from `context`."""
    if isinstance(source, os.PathLike) or (isinstance(source, str) and not is_class_string(source)):
        if isinstance(source, str) and not os.path.exists(source):
            if ":" in source and split_code_string(source):
                raise BadInput(
                    f"only the command line loads {source!r:.60}; in Python, import the function and call it"
                )
            raise files.neither_class_nor_file(source)
        return files.read_file(source if isinstance(source, File) else File(source), role, context)
    if isinstance(source, Automaton) and isinstance(context, Words) and source.domain.letters != context.letters:
        source = str(source)  # read again, it gains the letters that it lacks
    function = source.only_member if isinstance(source, ConceptClass) else source
    if isinstance(function, Representation) and names_differ(function.domain, context):
        source = str(source)  # read again, its variables are matched by name
    if isinstance(source, str):
        return parse_class(source, context)
    if isinstance(source, ConceptClass):
        return source
    if isinstance(source, Representation):
        return single(source)
    if isinstance(source, Matrix):
        return Explicit.of(source)
    if hasattr(source, "edges") and hasattr(source, "nodes"):
        raise BadInput(f"a graph is no {role} by itself; write verifier.classes.neighbourhoods(graph)")
    if callable(source):
        return single(tabulate(source, context))
    if isinstance(source, Mapping):
        return objects.examples_of(source, context)
    if role == "sample" and objects.has_named_points(source):
        return objects.examples_of(source.items(), context)
    if role == "sample" and (examples := objects.frame_examples(source, context)):
        return examples
    if hasattr(source, "__array__"):
        return Explicit.of(objects.array_matrix(source))
    if not isinstance(source, Iterable) or isinstance(source, bytes):
        raise BadInput(f"cannot read the {role} from {source!r:.40}: give text, a path, rows of labels or a callable")
    return _load_items(source, context, role)


def _load_items(source: Iterable[Any], context: Domain | None, role: str) -> ConceptClass | Examples:
    items = sorted(source, key=str) if isinstance(source, Set) else list(source)
    if items and all(isinstance(item, Set) for item in items):
        return _class_of_sets(source if isinstance(source, Set) else items, context)
    if role == "sample" and objects.are_pairs(items):
        return objects.examples_of(items, context)
    if not items:
        if context is None:
            raise BadInput("an empty list has no domain; for the empty class, pass an array of shape (0, points)")
        return Explicit.of(Matrix.from_tables(context, []))
    if any(map(_is_function, items)):
        return _class_of_functions(items, context)
    if any(isinstance(item, Set) for item in items):
        raise BadInput("some items of the list are sets and some are not; in Python the empty set is set(), not {}")
    if isinstance(source, Set) and not all(map(objects.is_row, items)):
        raise BadInput("a set has no order, so it cannot be a row of labels; for a set of points, write [{1, 2}]")
    return Explicit.of(objects.rows_matrix(items))


def _class_of_sets(system: Iterable[Any], context: Domain | None) -> Explicit:
    from verifier.formats.definitions import of_sets, sets_beside

    return of_sets(system) if context is None else sets_beside(system, context)


def _is_function(item: object) -> bool:
    named = isinstance(item, str) and item.strip("01+-") != "" and (":" in item or os.path.exists(item))
    return (
        named
        or callable(item)
        or objects.has_named_points(item)
        or isinstance(item, os.PathLike | ConceptClass | Representation)
    )


def _class_of_functions(items: list[Any], context: Domain | None) -> Explicit:
    role = "item of the list"
    if context is None:
        # A callable of one argument has no domain, but may take that of the others.
        known = [item for item in items if not (callable(item) and arity(item) == 1)] or items
        domains = [_load_class(item, None, role).domain for item in known]
        context = joint_cube(domains) or max(domains, key=lambda domain: domain.size or 0)
        if context.size is None:
            raise BadInput("a list of whole languages has no finite domain; list their tables instead")
    matrix = Matrix.from_tables(context, (read_function(item, context, role).table(context) for item in items))
    return Explicit.of(matrix, tuple(items) if all(isinstance(item, str) for item in items) else ())
