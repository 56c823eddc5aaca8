"""Lower bounds on the rank of a matrix with given signs, through the signs and sizes of its minors."""
