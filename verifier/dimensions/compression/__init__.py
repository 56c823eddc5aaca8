"""Sample compression.

samples     a class on the points that matter, with its samples as bit masks, and what a scheme is
counting    lower bounds, from counting on some of the points
mistakes    the scheme that keeps the mistakes of an online learner
subgroups   small groups of symmetries, which a scheme may be asked to respect
solving     the search for a scheme of one size that respects one group
showing     a scheme as people read it
question    the four quantities, and the order in which all this is tried
"""
