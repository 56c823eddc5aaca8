"""Fact A.2: k-wise independent hashing, by polynomials of degree below k over GF(2^m)."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

from flint import nmod_poly

from verifier.model.errors import BadInput
from verifier.model.limits import Limit
from verifier.model.run import ticking

FIELD_BITS = Limit("FIELD_BITS", 512, "bits")

Hash = Callable[[int], int]


@cache
def modulus(degree: int) -> int:
    """The least irreducible polynomial of this degree over GF(2). Bit i is the coefficient of x^i."""
    return next(filter(_irreducible, ticking(range(1 << degree, 2 << degree))))


def _irreducible(polynomial: int) -> bool:
    _, factors = nmod_poly([polynomial >> i & 1 for i in range(polynomial.bit_length())], 2).factor()
    return [power for _, power in factors] == [1]


def field_product(left: int, right: int, reduction: int) -> int:
    """The product of two elements of GF(2^m), as polynomials modulo `reduction`, which `modulus(m)` gives."""
    product = 0
    while right:
        if right & 1:
            product ^= left
        left, right = left << 1, right >> 1
        if left ^ reduction < left:  # it has reached the degree of the modulus
            left ^= reduction
    return product


@dataclass(frozen=True)
class HashFamily:
    """Functions from `n` bits to `bits` bits, whose values at any `k` points are independent and uniform."""

    k: int
    n: int
    bits: int

    def __post_init__(self) -> None:
        if min(self.k, self.bits) < 1 or self.n < 0:
            raise BadInput("a hash family needs k and its output bits to be at least 1, and n at least 0")
        FIELD_BITS.check(self.degree, "the field of this hash family")

    @property
    def degree(self) -> int:
        return max(self.n, self.bits)

    @property
    def seed_bits(self) -> int:
        return self.k * self.degree

    def member(self, seed: int) -> Hash:
        """The seed holds the k coefficients. A value is the low bits of the polynomial's."""
        if seed < 0 or seed.bit_length() > self.seed_bits:
            raise BadInput(f"a seed of this family is a whole number of at most {self.seed_bits} bits")
        degree, reduction = self.degree, modulus(self.degree)
        coefficients = [seed >> shift & (1 << degree) - 1 for shift in range(0, self.seed_bits, degree)]

        def hashed(point: int) -> int:
            if point < 0 or point.bit_length() > self.n:
                raise BadInput(f"a point of this family is a whole number of at most {self.n} bits")
            value = 0
            for coefficient in ticking(reversed(coefficients)):
                value = field_product(value, point, reduction) ^ coefficient
            return value & (1 << self.bits) - 1

        return hashed
