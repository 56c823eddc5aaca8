"""The worst case over every distribution, by splitting the simplex into regions."""
