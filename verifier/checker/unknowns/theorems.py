"""The inequalities that a certificate may use without proof. `verifier.quantities.inequalities` proves each."""

TRUSTED_THEOREMS = frozenset(
    """
vc <= littlestone
2**littlestone <= size
vc <= star
min_teaching <= rtd
nctd <= rtd
2**rtd <= size
rtd <= teaching
teaching <= extended_teaching
extended_teaching <= mq
size <= 2**mq
mq + 1 <= size
teaching <= star
star + 1 <= size
hollow_star <= star + 1
hollow_star <= strong_consistency
strong_consistency <= hollow_star
consistency <= strong_consistency
consistency <= extended_teaching + 1
littlestone + 1 <= eq
hollow_star <= eq
eq <= size
eq_mq <= eq
eq_mq <= mq + 1
consistency <= eq_mq
dual_vc <= 2**(vc + 1) - 1
vc <= 2**(dual_vc + 1) - 1
vc <= threshold_dim
dual_vc <= threshold_dim
threshold_dim <= 2**(littlestone + 1) - 1
threshold_dim <= eluder + 1
star <= eluder
mq <= eluder
eq <= eluder + 1
eluder + 1 <= size
self_directed <= littlestone
rtd <= self_directed
graph_degree <= teaching
compression <= unlabelled_compression
compression <= proper_compression
compression <= stable_compression
unlabelled_compression <= littlestone
stable_compression <= littlestone
proper_compression <= star
vc <= unlabelled_compression
nctd <= stable_compression
vc <= 2 * stable_compression
sq_dim <= size
csq_dim <= boolean_csq_dim
boolean_csq_dim <= size
""".strip().splitlines()
)
