"""Sample compression.

samples       a class on the points that matter, with its samples as bit masks, and what a scheme is
counting      lower bounds, from counting on some of the points
mistakes      schemes that keep the mistakes of a learner
subgroups     small groups of symmetries, which a scheme may be asked to respect
decoder       the unknowns of a decoder of one size that respects one group
solving       the search for their values by a SAT solver, which can also show that there are none
local_search  a faster search for them, on few points
attempts      the order in which sizes and groups are tried
showing       a scheme as people read it
question      the four quantities
"""
