"""A compression scheme as people read it: the decoder on one key from each orbit, and the symmetries."""

from __future__ import annotations

from collections.abc import Iterator
from functools import reduce
from operator import or_

from verifier.dimensions.compression.samples import Samples, Scheme
from verifier.dimensions.compression.subgroups import Subgroup
from verifier.model import bits
from verifier.model.data import Json
from verifier.model.run import spend
from verifier.present.parts import Details, Paragraph, Part, parts_of
from verifier.symmetry.signed_groups import in_cycles

_MOST_KEYS_SHOWN = 64


def sample_text(sample: int, width: int) -> str:
    """A sample as its labels, the first point first, with * where it has none."""
    return "".join("*01"[sample >> 2 * point & 3] for point in range(width))


def named_scheme(samples: Samples, scheme: Scheme, names: list[str]) -> Json:
    """A scheme as a witness writes it. `names` are those of the points of `samples`."""
    served: dict[int, list[int]] = {}
    for key, labels in sorted(scheme.rules, key=lambda rule: (rule.key.bit_count(), rule)):
        served.setdefault(key, []).append(labels)
    group = scheme.symmetries and Subgroup.generated(scheme.symmetries)
    decoder = []
    for key, _ in (group or Subgroup.trivial(samples.width)).orbits(served):
        spend(20 * samples.width * len(served[key]))
        kept = {names[literal >> 1]: literal & 1 for literal in bits.members(key)}
        entry = {
            "kept": list(kept) if samples.form == "unlabelled" else kept,
            "function": _function(samples, reduce(or_, served[key])),
        }
        if samples.form == "stable":
            entry["largest_samples"] = [sample_text(labels, samples.width) for labels in served[key]]
        decoder.append(entry)
    return {
        "on_points": names,
        "symmetries": [in_cycles(each, names, "~") for each in scheme.symmetries],
        "decoder": decoder,
    }


def _function(samples: Samples, labels: int) -> str:
    """A function that has these labels. It is a concept if the scheme is proper."""
    if samples.form == "proper":
        labels = samples.concepts[bits.lowest(samples.fitting(labels))]
    return sample_text(labels, samples.width).replace("*", "0")


def scheme_parts(name: str, witness: Details) -> Iterator[Part]:
    """The scheme in a report, if it is short enough to read."""
    if 0 < len(witness.get("decoder", ())) <= _MOST_KEYS_SHOWN:
        decoder = [{**entry, "kept": entry["kept"] or "nothing"} for entry in witness["decoder"]]
        shown = {"on_points": witness["on_points"], "symmetries": witness["symmetries"], "decoder": decoder}
        up_to = ", up to its symmetries" if witness["symmetries"] else ""
        yield Paragraph(f"A scheme for {name}{up_to}:", list(parts_of(shown)))
