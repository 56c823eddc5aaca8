"""The threshold degree: how low a degree the polynomials with the signs of the concepts can have."""
