"""exp and log on `Lanes`, good to a few ulp. The C library's take one number at a time."""

import math

from app.engine.kernels.jit import inline
from app.engine.kernels.lanes import Lanes, as_exponent, fma, like, where

LOG2_E = 1 / math.log(2)
# ln 2 in two parts, the first short enough that its product with any exponent is exact.
LN2_HIGH = math.floor(math.log(2) * 2**32) / 2**32
LN2_LOW = 1.9082149292705877e-10
# Adding this rounds to a whole number, and leaves it, with float64's bias, in the lowest bits.
ROUNDER = 1.5 * 2**52 + 1023
UNDERFLOW = 708.0

ATANH_SERIES = tuple(1 / n for n in range(3, 35, 2))


@inline
def fade(size: Lanes) -> tuple[Lanes, Lanes, Lanes]:
    """exp(−size) for size ≥ 0 as a fraction: top, bottom, and top − bottom without cancellation.

    Whoever uses it divides anyway, so the fraction saves half the terms of a series for nothing.
    """
    rounded = fma(size, -LOG2_E, ROUNDER)
    k = rounded - ROUNDER
    r = fma(k, -LN2_LOW, fma(k, -LN2_HIGH, -size))
    # exp(−size) = 2^k · exp(r), and exp(r) = (even + odd) / (even − odd): Padé's form of order 6.
    r2 = r * r
    even = fma(fma(fma(r2, 1 / 665280, 1 / 792), r2, 5 / 44), r2, 1.0)
    odd = fma(fma(r2, 1 / 15840, 1 / 66), r2, 0.5) * r
    power, bottom, gone = as_exponent(rounded), even - odd, size > UNDERFLOW
    gap = fma(power, odd + odd, (power - 1.0) * bottom)
    return where(gone, 0.0, power * (even + odd)), where(gone, 1.0, bottom), where(gone, -1.0, gap)


@inline
def log1p(top: Lanes, bottom: Lanes) -> Lanes:
    """log(1 + x) for x = top / bottom from 0 to 1, as 2 atanh(x / (2 + x))."""
    s = top / (bottom + bottom + top)
    u = s * s
    u2, series = u * u, like(s, 0.0)
    for n in (14, 12, 10, 8, 6, 4, 2, 0):
        series = fma(series, u2, fma(u, ATANH_SERIES[n + 1], ATANH_SERIES[n]))
    return 2.0 * fma(series * u, s, s)
