"""Several numbers side by side, as one value that kernels can do arithmetic on.

The formulas are written once, on `Lanes`. A single run puts rows in the lanes, a basin map starts,
and a surface points. Each function's Python body says what it means; in a kernel it becomes the
LLVM vector instruction given with it. Plain numbers spread to all lanes.
"""

import math
import operator
from collections.abc import Callable
from typing import Any, TypeAlias

import numpy as np
from llvmlite import binding, ir
from numba import config, types
from numba.core import cgutils
from numba.core.typing.templates import AbstractTemplate, infer_global
from numba.extending import lower_builtin, models, register_model

from error_surface.compiled.jit import F

_FEATURES = getattr(config, "CPU_FEATURES", None)
if _FEATURES is None:
    _FEATURES = binding.get_host_cpu_features().flatten()
# Few lanes give one result soonest. Four registers' worth keep the processor busy while each
# result is on its way, and more than that would not stay in registers.
NARROW, WIDE = 8, 32 if "+avx512f" in _FEATURES else 16

Lanes: TypeAlias = Any
Mask: TypeAlias = Any


class Vector(types.Type):
    def __init__(self, element: ir.Type, width: int) -> None:
        self.machine_type, self.width = ir.VectorType(element, width), width
        super().__init__(f"Lanes({element}, {width})")


@register_model(Vector)
class _VectorModel(models.PrimitiveModel):
    def __init__(self, manager: Any, vector: Vector) -> None:
        super().__init__(manager, vector, vector.machine_type)


def _floats(width: int) -> Any:
    return Vector(ir.DoubleType(), width) if width else types.float64


def _width_of(kinds: Any) -> int:
    return max((kind.width for kind in kinds if isinstance(kind, Vector)), default=0)


def _widest(kinds: Any) -> Any:
    return _floats(_width_of(kinds))


def _mask(kinds: Any) -> Vector:
    return Vector(ir.IntType(1), _width_of(kinds))


def spread(context: Any, builder: ir.IRBuilder, value: ir.Value, kind: Any, width: int) -> ir.Value:
    """A number as that many lanes. Lanes stay as they are."""
    if isinstance(kind, Vector):
        return value
    value = context.cast(builder, value, kind, types.float64)
    if not width:
        return value
    first = builder.insert_element(_floats(width).machine_type(None), value, ir.IntType(32)(0))
    return builder.shuffle_vector(first, first, ir.VectorType(ir.IntType(32), width)(None))


def _llvm(name: str) -> Callable[..., ir.Value]:
    def emit(builder: ir.IRBuilder, *values: ir.Value) -> ir.Value:
        kind = ir.FunctionType(values[0].type, [value.type for value in values])
        full_name = f"llvm.{name}.v{values[-1].type.count}f64"
        return builder.call(cgutils.get_or_insert_function(builder.module, kind, full_name), values)

    return emit


def declare(function: Callable[..., Any], result_of: Callable[[Any], Any]) -> None:
    """Tell numba a function's result type, or None where it does not take those arguments."""

    class Template(AbstractTemplate):
        key = function

        def generic(self, arguments: Any, _keywords: Any) -> Any:
            result = result_of(arguments)
            return None if result is None else result(*map(types.unliteral, arguments))

    infer_global(function, types.Function(Template))


def _lanewise(emit: Callable[..., ir.Value], result: Any = _widest) -> Callable[[F], F]:
    """Teach numba a function, for arguments of which at least one is `Lanes` or a mask."""

    def lower(context: Any, builder: ir.IRBuilder, signature: Any, values: Any) -> ir.Value:
        width, pairs = _width_of(signature.args), zip(values, signature.args, strict=True)
        return emit(builder, *(spread(context, builder, *pair, width) for pair in pairs))

    def define(function: F) -> F:
        declare(function, lambda kinds: result(kinds) if _width_of(kinds) else None)
        rest = types.VarArg(types.Any)
        lower_builtin(function, Vector, rest)(lower)
        lower_builtin(function, types.Number, Vector, rest)(lower)
        lower_builtin(function, types.Number, types.Number, Vector)(lower)
        return function

    return define


def _compare(sign: str) -> Callable[..., ir.Value]:
    return lambda builder, left, right: builder.fcmp_ordered(sign, left, right)


for _operators, _emit, _result in (
    ((operator.add, operator.iadd), ir.IRBuilder.fadd, _widest),
    ((operator.sub, operator.isub), ir.IRBuilder.fsub, _widest),
    ((operator.mul, operator.imul), ir.IRBuilder.fmul, _widest),
    ((operator.truediv,), ir.IRBuilder.fdiv, _widest),
    ((operator.neg,), ir.IRBuilder.fneg, _widest),
    ((abs,), _llvm("fabs"), _widest),
    ((math.copysign,), _llvm("copysign"), _widest),
    ((operator.lt,), _compare("<"), _mask),
    ((operator.le,), _compare("<="), _mask),
    ((operator.gt,), _compare(">"), _mask),
    ((operator.ge,), _compare(">="), _mask),
    ((operator.and_, operator.iand), ir.IRBuilder.and_, _mask),
):
    for _operator in _operators:
        _lanewise(_emit, _result)(_operator)


@_lanewise(ir.IRBuilder.select)
def where(mask: Mask, chosen: Lanes, otherwise: Lanes) -> Lanes:
    return np.where(mask, chosen, otherwise)


@_lanewise(lambda builder, a, b: builder.select(builder.fcmp_ordered(">", a, b), a, b))
def larger(a: Lanes, b: Lanes) -> Lanes:
    return np.where(a > b, a, b)


@_lanewise(lambda builder, a, b: builder.select(builder.fcmp_ordered("<", a, b), a, b))
def smaller(a: Lanes, b: Lanes) -> Lanes:
    return np.where(a < b, a, b)


@_lanewise(_llvm("sqrt"))
def sqrt(value: Lanes) -> Lanes:
    return np.sqrt(value)


@_lanewise(_llvm("fmuladd"))
def fma(a: Lanes, b: Lanes, c: Lanes) -> Lanes:
    """a · b + c, rounded once where the processor can."""
    return a * b + c


def _shift_up(builder: ir.IRBuilder, value: ir.Value) -> ir.Value:
    integers = ir.VectorType(ir.IntType(64), value.type.count)
    shifted = builder.shl(builder.bitcast(value, integers), integers([52] * integers.count))
    return builder.bitcast(shifted, value.type)


@_lanewise(_shift_up)
def as_exponent(value: Lanes) -> Lanes:
    """The floats whose exponent fields are the lowest bits of `value`."""
    return (value.view(np.int64) << 52).view(np.float64)


@_lanewise(
    lambda builder, value: _llvm("vector.reduce.fadd")(builder, ir.DoubleType()(-0.0), value),
    lambda _kinds: types.float64,
)
def total(value: Lanes) -> float:
    """The lanes added up, strictly from first to last."""
    return float(sum(value))


def _add_pieces(builder: ir.IRBuilder, summed: ir.Value, value: ir.Value) -> ir.Value:
    places = ir.VectorType(ir.IntType(32), summed.type.count)
    for first in range(0, value.type.count, places.count):
        piece = places(list(range(first, first + places.count)))
        summed = builder.fadd(summed, builder.shuffle_vector(value, value, piece))
    return summed


@_lanewise(_add_pieces, lambda kinds: kinds[0])
def added(summed: Lanes, value: Lanes) -> Lanes:
    """`summed + value`. A wider `value` is cut into pieces, which are added in order."""
    return sum(np.reshape(value, (-1, len(summed))), summed)


@_lanewise(
    lambda builder, mask: builder.zext(
        builder.bitcast(mask, ir.IntType(mask.type.count)), ir.IntType(64)
    ),
    lambda _kinds: types.int64,
)
def bits(mask: Mask) -> int:
    """A mask as a whole number, with the first lane in the lowest bit."""
    return sum(int(bit) << lane for lane, bit in enumerate(mask))


@_lanewise(lambda _builder, lanes: lanes.type([float(n) for n in range(lanes.type.count)]))
def lane_numbers(lanes: Lanes) -> Lanes:
    return np.arange(len(lanes), dtype=float)


@_lanewise(lambda _builder, _lanes, value: value)
def like(lanes: Lanes, value: Lanes) -> Lanes:
    """A number in as many lanes as `lanes` has."""
    return np.full_like(lanes, value)


def narrow(value: float) -> Lanes:
    return np.full(NARROW, value)


def wide(value: float) -> Lanes:
    return np.full(WIDE, value)


def _maker_of(function: Callable[..., Lanes], width: int) -> None:
    declare(function, lambda kinds: None if _width_of(kinds[-1:]) else _floats(width))
    lower_builtin(function, types.VarArg(types.Number))(
        lambda context, builder, sign, values: spread(
            context, builder, values[-1], sign.args[-1], width
        )
    )


_maker_of(narrow, NARROW)
_maker_of(wide, WIDE)
declare(like, lambda kinds: None if _width_of(kinds) else types.float64)
lower_builtin(like, types.Float, types.Float)(lambda *emitting: emitting[-1][1])
declare(sqrt, lambda kinds: None if _width_of(kinds) else types.float64)
lower_builtin(sqrt, types.Float)(
    lambda context, builder, sign, values: context.get_function(math.sqrt, sign)(builder, values)
)
