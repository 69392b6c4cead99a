"""exp and log on `Lanes`, good to a few ulp. The C library's take one number at a time."""

import math

from app.engine.kernels.jit import inline
from app.engine.kernels.lanes import Lanes, as_exponent, fma, spread, where

LOG2_E = 1 / math.log(2)
# ln 2 in two parts, the first short enough that its product with any exponent is exact.
LN2_HIGH = math.floor(math.log(2) * 2**32) / 2**32
LN2_LOW = 1.9082149292705877e-10
# Adding this rounds to a whole number, and leaves it, with float64's bias, in the lowest bits.
ROUNDER = 1.5 * 2**52 + 1023
UNDERFLOW = 708.0

EXP_SERIES = tuple(1 / math.factorial(n) for n in range(2, 14))
ATANH_SERIES = tuple(1 / n for n in range(3, 35, 2))


@inline
def _cubic(x: Lanes, square: Lanes, series: tuple[float, ...], first: int) -> Lanes:
    """Four terms of a series. Short independent pieces keep the processor busy (Estrin)."""
    low = fma(x, series[first + 1], series[first])
    return fma(fma(x, series[first + 3], series[first + 2]), square, low)


@inline
def fade(size: Lanes) -> tuple[Lanes, Lanes]:
    """exp(−size), and exp(−size) − 1 without cancellation, for size ≥ 0."""
    rounded = fma(size, -LOG2_E, ROUNDER)
    k = rounded - ROUNDER
    r = fma(k, -LN2_LOW, fma(k, -LN2_HIGH, -size))
    r2 = r * r
    r4 = r2 * r2
    series = fma(_cubic(r, r2, EXP_SERIES, 8), r4, _cubic(r, r2, EXP_SERIES, 4))
    grown = fma(fma(series, r4, _cubic(r, r2, EXP_SERIES, 0)), r2, r)  # exp(r) − 1
    power = as_exponent(rounded)  # 2^k
    gone = size > UNDERFLOW
    tail = where(gone, 0.0, fma(grown, power, power))
    return tail, where(gone, -1.0, fma(grown, power, power - 1.0))


@inline
def log1p(x: Lanes) -> Lanes:
    """log(1 + x) for 0 ≤ x ≤ 1, as 2 atanh(x / (2 + x))."""
    s = x / (2.0 + x)
    u = s * s
    u2 = u * u
    series = spread(0.0)
    for first in (12, 8, 4, 0):
        series = fma(series, u2 * u2, _cubic(u, u2, ATANH_SERIES, first))
    return 2.0 * fma(series * u, s, s)
