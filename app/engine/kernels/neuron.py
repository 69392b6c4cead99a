"""The neuron and its error on one row. Runs, surfaces, proofs and the inspector all call this.

    net = Σ wᵢxᵢ        y = φ(net)        E = ½(t − y)²
    dE/dnet = dE/dy · dy/dnet = (y − t) · φ′(net)

Each activation returns `limit, rest, slope, bend`: y = limit + rest, φ′ and φ″. Keeping the
asymptote apart lets y − t stay exact where y itself would round to 1.

The smooth ones are built from one exponential that cannot overflow, the `Tail`. It is passed in,
since a surface has a quicker way to it than a run has.
"""

from app.engine.kernels.elementary import fade, log1p
from app.engine.kernels.jit import inline
from app.engine.kernels.lanes import Lanes, fma, larger, like, smaller, where

LINEAR, LOGISTIC, TANH, RELU, SOFTPLUS = range(5)
ACTIVATIONS = {
    "linear": LINEAR,
    "logistic": LOGISTIC,
    "tanh": TANH,
    "relu": RELU,
    "softplus": SOFTPLUS,
}
SQUARED, CROSS_ENTROPY, ROUNDED = range(3)
LOSSES = {"squared": SQUARED, "cross_entropy": CROSS_ENTROPY}

# How far ROUNDED reaches from a ReLU's kink, as a share of the row's target.
KINK_WIDTH = 1e-6

Tail = tuple[Lanes, Lanes, Lanes]
Output = tuple[Lanes, Lanes, Lanes, Lanes]


@inline
def sharpness(activation: int) -> float:
    return 2.0 if activation == TANH else 1.0


@inline
def tail_of(activation: int, net: Lanes) -> Tail:
    """exp(−|net|), or exp(−2|net|) for tanh, as the fraction that `fade` gives."""
    if activation in (LINEAR, RELU):
        return net, net, net  # They have no use for it.
    return fade(abs(net + net) if activation == TANH else abs(net))


@inline
def linear(net: Lanes) -> Output:
    return like(net, 0.0), net, like(net, 1.0), like(net, 0.0)


@inline
def logistic(net: Lanes, tails: Tail) -> Output:
    """y = 1 / (1 + exp(−net)). Its slope is σ(net)·σ(−net): y(1 − y) rounds to 0 near net = 37."""
    top, bottom, gap = tails
    share = 1.0 / (top + bottom)
    high, low = bottom * share, top * share  # σ(|net|) and σ(−|net|)
    slope = high * low
    bend = slope * gap * share
    upper = net >= 0.0
    return where(upper, 1.0, 0.0), where(upper, -low, low), slope, where(upper, bend, -bend)


@inline
def tanh(net: Lanes, tails: Tail) -> Output:
    """y = (1 − exp(−2 net)) / (1 + exp(−2 net)), φ′ = 1 − y², φ″ = −2yφ′."""
    top, bottom, gap = tails
    share = 1.0 / (top + bottom)
    size, short = -gap * share, (top + top) * share  # |y| and 1 − |y|
    upper, far = net >= 0.0, abs(net) > 0.5
    y, slope = where(upper, size, -size), short * (2.0 - short)
    limit, rest = where(upper, 1.0, -1.0), where(upper, -short, short)
    return where(far, limit, 0.0), where(far, rest, y), slope, -2.0 * y * slope


@inline
def relu(net: Lanes) -> Output:
    """y = max(net, 0), with φ′(0) = 0."""
    return like(net, 0.0), larger(net, 0.0), where(net > 0.0, 1.0, 0.0), like(net, 0.0)


@inline
def softplus(net: Lanes, tails: Tail) -> Output:
    """y = log(1 + exp(net)). Its slope is the logistic function."""
    limit, rest, slope, _ = logistic(net, tails)
    return larger(net, 0.0), log1p(tails[0], tails[1]), limit + rest, slope


@inline
def _output(activation: int, net: Lanes, tails: Tail) -> Output:
    if activation == LOGISTIC:
        return logistic(net, tails)
    if activation == TANH:
        return tanh(net, tails)
    if activation == LINEAR:
        return linear(net)
    if activation == RELU:
        return relu(net)
    return softplus(net, tails)


@inline
def activate(activation: int, net: Lanes) -> Output:
    return _output(activation, net, tail_of(activation, net))


@inline
def squared(activation: int, net: Lanes, tails: Tail, t: Lanes) -> tuple[Lanes, Lanes, Lanes]:
    """E = ½(t − y)², dE/dnet and d²E/dnet²."""
    limit, rest, slope, bend = _output(activation, net, tails)
    miss = (limit - t) + rest  # y − t, which is dE/dy
    return 0.5 * miss * miss, miss * slope, fma(miss, bend, slope * slope)


@inline
def cross_entropy(net: Lanes, tails: Tail, t: Lanes) -> tuple[Lanes, Lanes, Lanes]:
    """E = softplus(net) − t·net, for a logistic neuron. φ′ cancels, so dE/dnet is y − t."""
    ramp, curve, _, _ = softplus(net, tails)
    limit, rest, slope, _ = logistic(net, tails)
    return fma(-t, net, ramp) + curve, (limit - t) + rest, slope


@inline
def rounded(net: Lanes, t: Lanes) -> tuple[Lanes, Lanes, Lanes]:
    """A ReLU's squared error, with the crease that a negative target makes rounded off.

    Minima can lie in that crease, where Newton's method could not verify them. Nothing trains on
    this, and no error that is reported comes from it.
    """
    error, delta, curvature = squared(RELU, net, (net, net, net), t)
    creased = (t < 0.0) & (net > 0.0)
    width = -KINK_WIDTH * t
    inside = smaller(net / width, 1.0)
    return (
        where(creased, error + t * width * inside * (1.0 - 0.5 * inside), error),
        where(creased, net - t * inside, delta),
        where(creased & (net < width), 1.0 + 1.0 / KINK_WIDTH, curvature),
    )


@inline
def error_from(
    activation: int, loss: int, net: Lanes, tails: Tail, t: Lanes
) -> tuple[Lanes, Lanes, Lanes]:
    if loss == SQUARED:
        return squared(activation, net, tails, t)
    if loss == CROSS_ENTROPY:
        return cross_entropy(net, tails, t)
    return rounded(net, t)


@inline
def row_error(activation: int, loss: int, net: Lanes, t: Lanes) -> tuple[Lanes, Lanes, Lanes]:
    """A row's error, and its first two derivatives with respect to net."""
    return error_from(activation, loss, net, tail_of(activation, net), t)
