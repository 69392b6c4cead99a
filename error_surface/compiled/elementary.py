"""exp and log on `Lanes`, good to a few ulp. The C library's take one number at a time.

Division is the dearest step, and whoever uses exp(−x) divides by 1 + exp(−x) anyway. So exp(−x) is
handed on as a fraction, which needs half the terms of a series, and is divided only once.
"""

import math

from error_surface.compiled.jit import inline
from error_surface.compiled.lanes import Lanes, as_exponent, fma, like, smaller

LOG2_E = 1 / math.log(2)
# ln 2 in two parts, the first short enough that its product with any exponent is exact.
LN2_HIGH = math.floor(math.log(2) * 2**32) / 2**32
LN2_LOW = 1.9082149292705877e-10
# Adding this rounds to a whole number, and leaves it, with float64's bias, in the lowest bits.
ROUNDER = 1.5 * 2**52 + 1023
# Here 2^k has an exponent field of zero, and so is 0.
UNDERFLOW = 1023 * math.log(2)
# Padé's form of order 5, retuned to be within 6e-18 for all |r| up to ½ ln 2.
EVEN = 0.111108176033804, 0.0009917700197088586
ODD = 0.013887421350236058, 3.304434172081128e-05
ATANH_SERIES = tuple(1 / n for n in range(3, 35, 2))

# Numerator, denominator, and denominator − numerator without cancellation.
Fraction = tuple[Lanes, Lanes, Lanes]


@inline
def exp_minus(x: Lanes) -> Fraction:
    """exp(−x), for x ≥ 0."""
    x = smaller(x, UNDERFLOW)
    rounded = fma(x, -LOG2_E, ROUNDER)
    k = rounded - ROUNDER
    r = fma(k, -LN2_LOW, fma(k, -LN2_HIGH, -x))
    # exp(−x) = 2^k · exp(r), and exp(r) = (even + odd · r) / (even − odd · r).
    r2, power = r * r, as_exponent(rounded)
    even, odd = fma(fma(r2, EVEN[1], EVEN[0]), r2, 1.0), fma(fma(r2, ODD[1], ODD[0]), r2, 0.5)
    difference = fma(fma(power, odd, odd), -r, fma(-power, even, even))
    return power * fma(odd, r, even), fma(-odd, r, even), difference


@inline
def as_fraction(value: Lanes) -> Fraction:
    return value, like(value, 1.0), 1.0 - value


@inline
def log1p(tail: Fraction) -> Lanes:
    """log(1 + x) for x from 0 to 1, as 2 atanh(x / (2 + x))."""
    numerator, denominator, _ = tail
    s = numerator / (denominator + denominator + numerator)
    u = s * s
    u2, series = u * u, like(s, 0.0)
    for n in (14, 12, 10, 8, 6, 4, 2, 0):
        series = fma(series, u2, fma(u, ATANH_SERIES[n + 1], ATANH_SERIES[n]))
    return 2.0 * fma(series * u, s, s)
