"""The search among classes that are too many to sweep: the class is the unknown of a solver."""
