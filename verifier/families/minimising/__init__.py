"""The fewest terms that cover the points of one label and spare those of the other."""
