"""What a row's error can do while its net stays within an interval. Both proofs rest on this.

Every activation rises with net, and the smooth ones obey |φ″| ≤ kφ′ and |φ‴| ≤ k²φ′,
where k is their `sharpness`.
"""

from app.engine.kernels.jit import inline
from app.engine.kernels.lanes import Lanes, larger, smaller, where
from app.engine.kernels.neuron import LOGISTIC, TANH, activate


@inline
def ranges(activation: int, low: Lanes, high: Lanes, t: Lanes) -> tuple[Lanes, Lanes, Lanes, Lanes]:
    """The least and greatest y − t, then the least and greatest φ′."""
    limit, rest, left, _ = activate(activation, low)
    least = (limit - t) + rest
    limit, rest, right, _ = activate(activation, high)
    steepest = larger(left, right)
    if activation in (LOGISTIC, TANH):
        steepest = where((low < 0.0) & (high > 0.0), 1.0 if activation == TANH else 0.25, steepest)
    return least, (limit - t) + rest, smaller(left, right), steepest
