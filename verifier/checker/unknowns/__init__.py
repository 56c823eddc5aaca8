"""A claim about classes as a formula whose unknown is the class. The sweep, the solver and the checker all use this."""
