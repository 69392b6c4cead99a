"""What a row's error can do while its net stays within an interval. Both proofs rest on this.

Every activation rises with net, and the smooth ones obey |φ″| ≤ kφ′ and |φ‴| ≤ k²φ′,
where k is their `sharpness`.
"""

from error_surface.compiled.jit import leaf
from error_surface.compiled.lanes import Lanes, larger, smaller, where
from error_surface.models.activations import LOGISTIC, TANH, activate
from error_surface.models.losses import residual

# Budgets are counted in work, never in time, so that the same request gets the same answer.
PROOF_WORK = 6e7


@leaf
def ranges(activation: int, low: Lanes, high: Lanes, t: Lanes) -> tuple[Lanes, Lanes, Lanes, Lanes]:
    """The least and greatest y − t, then the least and greatest φ′."""
    left, right = activate(activation, low), activate(activation, high)
    steepest = larger(left[2], right[2])
    if activation == LOGISTIC or activation == TANH:  # noqa: SIM109 (a tuple is slow to compile)
        steepest = where((low < 0.0) & (high > 0.0), 1.0 if activation == TANH else 0.25, steepest)
    return residual(left, t), residual(right, t), smaller(left[2], right[2]), steepest
