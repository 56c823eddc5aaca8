"""Espresso's PLA files: rows of a term over the inputs, and what that term means for each output."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

import numpy as np

from verifier.families.base import ConceptClass
from verifier.families.explicit import Explicit
from verifier.families.normal_form import NormalForm
from verifier.families.terms import term_table
from verifier.formats.examples import SAMPLE_POINTS, Partial, WrittenSample, whole_sample
from verifier.formats.multiple_outputs import Outputs
from verifier.formats.source import Source
from verifier.formats.strings import single
from verifier.formats.tables.cells import read_name
from verifier.formats.variables import variable_order
from verifier.model import bits, limits
from verifier.model.domain import Cube, Domain
from verifier.model.errors import BadInput
from verifier.model.matrix import Matrix
from verifier.model.numbers import counted
from verifier.model.sample import Sample

_KEYWORDS = (".i", ".o", ".p", ".type", ".ilb", ".ob")
_END = (".e", ".end")
_TYPES = ("f", "fd", "fr", "fdr")
_SYNONYMS = str.maketrans("234", "-~1")


class _Row(NamedTuple):
    line: int
    inputs: str
    outputs: str

    @property
    def term(self) -> tuple[int, ...]:
        return tuple(x if value == "1" else -x for x, value in enumerate(self.inputs, 1) if value != "-")

    def points(self) -> list[int]:
        points = [int("0" + self.inputs.replace("-", "0"), 2)]
        for free in re.finditer("-", self.inputs):
            points += [point | 1 << len(self.inputs) - free.end() for point in points]
        return points


def read_pla(source: Source, context: Domain | None) -> Outputs:
    """The file's outputs as a class or target, where every point needs a label. `context` may order the variables."""
    pla = _Pla(source, context)
    return Outputs(pla.outputs, pla.concept, pla.concepts)


def read_partial_pla(source: Source, context: Domain | None) -> Outputs:
    """The file's outputs as samples, which leave out the don't-cares. `context` may order the variables."""
    pla = _Pla(source, context)
    return Outputs(pla.outputs, pla.partial, pla.concepts)


class _Pla:
    def __init__(self, source: Source, context: Domain | None) -> None:
        self._source = source
        self._keywords: dict[str, tuple[int, list[str]]] = {}
        self._rows = list(self._read_rows())
        self._cube, self.outputs = Cube(self._number(".i")), self._number(".o")
        if not self.outputs:
            raise source.error("it has no outputs", self._keywords[".o"][0])
        if ".p" in self._keywords and (promised := self._number(".p")) != len(self._rows):
            cause = f".p declares {counted(promised, 'rows')}, but there are {len(self._rows)}"
            raise source.error(cause, self._keywords[".p"][0])
        line, words = self._keywords.get(".type", (0, ["fd"]))
        self._type = " ".join(words).lower()
        if self._type not in _TYPES:
            raise source.error(f".type must be one of {', '.join(_TYPES)}, not {self._type!r:.40}", line)
        self._match_variables(context)

    def _match_variables(self, context: Domain | None) -> None:
        """Put the inputs in the order of the class's variables, where both have names."""
        line, names = self._keywords.get(".ilb", (0, []))
        try:
            order = variable_order(names, context)
        except BadInput as error:
            raise self._source.error(error, line) from None
        if order != sorted(order) and len(order) == self._cube.n:
            self._rows = [row._replace(inputs="".join(row.inputs[k] for k in order)) for row in self._rows]

    def _number(self, keyword: str) -> int:
        if keyword not in self._keywords:
            raise self._source.error("expected the numbers of inputs and outputs first, as in '.i 4' and '.o 1'")
        line, words = self._keywords[keyword]
        if not re.fullmatch("[0-9]{1,18}", " ".join(words)):
            raise self._source.error(f"expected a whole number after {keyword}", line)
        if keyword == ".i":
            limits.VARIABLES.check(int(words[0]), self._source.path)
        return int(words[0])

    def _read_rows(self) -> Iterator[_Row]:
        """Espresso lets a long row run over several lines."""
        text, start = "", 0
        lines = self._source.fields(comment="#")
        for line, parts in lines:
            if parts[0].lower() in _END:
                self._refuse_data(chain([(line, parts[1:])], lines), line)
                break
            if parts[0].startswith("."):
                self._declare(line, parts[0].lower(), parts[1:])
                continue
            n, m = self._number(".i"), self._number(".o")
            start = start if text else line
            text += "".join(parts).replace("|", "")
            if len(text) > n + m:
                break
            if len(text) == n + m:
                if odd := text[:n].strip("01-2") or text[n:].strip("01-~234"):
                    raise self._source.error(f"expected 0, 1, - or 2, or ~ in an output, found {odd[0]!r}", start)
                text = text.translate(_SYNONYMS)
                yield _Row(start, text[:n], text[n:])
                text = ""
        if text:
            raise self._source.error(f"expected {counted(n, 'inputs')} and {counted(m, 'outputs')}", start)

    def _refuse_data(self, lines: Iterator[tuple[int, list[str]]], end: int) -> None:
        """Remarks may follow the end mark, but rows and keywords would be lost."""
        for line, parts in lines:
            if parts and (parts[0].lower() in _KEYWORDS or re.fullmatch("[-~|]*[0-4][-~|0-4]*", "".join(parts))):
                raise self._source.error(f"there is more data after the end mark at line {end}", line)

    def _declare(self, line: int, keyword: str, words: list[str]) -> None:
        if keyword not in _KEYWORDS:
            raise self._source.error(f"{keyword!r:.40} is not supported; only {', '.join(_KEYWORDS)} and .e are", line)
        if keyword in self._keywords:
            raise self._source.error(f"{keyword} was already given at line {self._keywords[keyword][0]}", line)
        self._keywords[keyword] = line, words

    def _marked(self, output: int, mark: str) -> list[_Row]:
        """The rows with this mark, if the type gives it a meaning."""
        meant = {"1": "f", "-": "d", "0": "r"}[mark] in self._type
        return [row for row in self._rows if row.outputs[output - 1] == mark] if meant else []

    def _cover(self, output: int, mark: str) -> NormalForm:
        return NormalForm(self._cube, tuple(row.term for row in self._marked(output, mark)), True)

    def _stated(self, output: int) -> Sample:
        """Where false is written out, only the points of the rows have labels, so the cube may be of any size."""
        rows = {mark: self._marked(output, mark) for mark in "10-"}
        covered = sum(1 << row.inputs.count("-") for marked in rows.values() for row in marked)
        SAMPLE_POINTS.check(covered, self._source.path)
        found: dict[int, _Row] = {}
        for row in sorted(rows["1"] + rows["0"]):
            for point in row.points():
                if (earlier := found.setdefault(point, row)).outputs[output - 1] != row.outputs[output - 1]:
                    cause = f"{self._cube.name(point)!r:.60} has the other label at line {earlier.line}"
                    raise self._source.error(cause, row.line)
        free = {point for row in rows["-"] for point in row.points()}
        return Sample((point, row.outputs[output - 1] == "1") for point, row in found.items() if point not in free)

    def partial(self, output: int) -> Partial:
        path, cube, true = self._source.path, self._cube, self._cover(output, "1")

        def read(narrow: bool) -> Sample:
            if "r" in self._type:
                false = NormalForm(cube, self._cover(output, "0").terms, False)
                return WrittenSample(self._stated(output).items(), [true, false])
            instead = "list both labels under '.type fr'"
            return whole_sample(true, cube, path, instead, free=self._cover(output, "-"), narrow=narrow)

        return Partial(path, cube, read)

    def _require_whole(self, output: int) -> None:
        if self._marked(output, "-") or ("r" in self._type and len(self._stated(output)) < self._cube.size):
            raise self._source.error(f"output {output} has don't-cares, so it can only be a sample")

    def concept(self, output: int) -> ConceptClass:
        self._require_whole(output)
        return single(self._cover(output, "1"))

    def concepts(self) -> Explicit:
        cube, path = self._cube, self._source.path
        words = bits.words_for(cube.width)
        limits.LISTING_WORK.check(words * self.outputs * max(1, len(self._rows)), path)
        limits.check_memory(3 * 8 * words * self.outputs, path)  # merging duplicates makes two copies
        distinct = self.outputs if self._rows else 1  # with no rows, every output is the same
        for output in range(1, distinct + 1):
            self._require_whole(output)
        matrix = Matrix(cube, np.zeros((distinct, words), np.uint64))
        for row in self._rows:
            true = np.frombuffer(row.outputs.encode(), np.uint8) == ord("1")
            matrix.rows[true] |= bits.from_tables([term_table(row.term, cube)], cube.size)
        line, names = self._keywords.get(".ob", (0, []))
        try:
            if names and len(names) != self.outputs:
                raise BadInput(f".ob has {counted(len(names), 'names')}, for {self.outputs} outputs")
            return Explicit.of(matrix, tuple(map(read_name, names)), path)
        except BadInput as error:
            raise self._source.error(error, line) from None
