"""The least rank of a real matrix with the signs of a class."""
