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
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.typing.templates import AbstractTemplate, infer_global
from numba.extending import lower_builtin, models, register_model

from app.engine.kernels.jit import F, Floats

WIDTH = 8
# Four independent vectors at once keep the processor busy while each result is on its way.
WIDE = 4 * WIDTH
Lanes: TypeAlias = Any
Mask: TypeAlias = Any


class _Vector(types.Type):
    def __init__(self, element: ir.Type, width: int) -> None:
        self.machine_type, self.width = ir.VectorType(element, width), width
        super().__init__(f"Lanes({element}, {width})")


@register_model(_Vector)
class _VectorModel(models.PrimitiveModel):
    def __init__(self, manager: Any, vector: _Vector) -> None:
        super().__init__(manager, vector, vector.machine_type)


def _floats(width: int) -> _Vector:
    return _Vector(ir.DoubleType(), width)


def _mask(width: int) -> _Vector:
    return _Vector(ir.IntType(1), width)


def _width_of(kinds: Any) -> int:
    return max((kind.width for kind in kinds if isinstance(kind, _Vector)), default=0)


def _spread(builder: ir.IRBuilder, value: ir.Value, width: int) -> ir.Value:
    empty = _floats(width).machine_type(ir.Undefined)
    first = builder.insert_element(empty, value, ir.IntType(32)(0))
    return builder.shuffle_vector(first, first, ir.VectorType(ir.IntType(32), width)(None))


def _intrinsic(builder: ir.IRBuilder, name: str, *values: ir.Value, result: Any = None) -> ir.Value:
    kind = ir.FunctionType(result or values[0].type, [value.type for value in values])
    suffix = f"v{values[-1].type.count}f64"
    function = cgutils.get_or_insert_function(builder.module, kind, f"llvm.{name}.{suffix}")
    return builder.call(function, values)


def _typed(function: Callable[..., Any], result_of: Callable[[Any], Any]) -> None:
    class Template(AbstractTemplate):
        key = function

        def generic(self, arguments: Any, _keywords: Any) -> Any:
            result = result_of(arguments)
            return None if result is None else result(*map(types.unliteral, arguments))

    infer_global(function, types.Function(Template))


def _lanewise(emit: Callable[..., ir.Value], result: Any = _floats) -> Callable[[F], F]:
    """Teach numba a function, for arguments of which at least one is `Lanes` or a mask."""

    def define(function: F) -> F:
        _typed(function, lambda kinds: result(width) if (width := _width_of(kinds)) else None)

        def lower(context: Any, builder: ir.IRBuilder, signature: Any, values: Any) -> ir.Value:
            spread = [
                value
                if isinstance(kind, _Vector)
                else _spread(
                    builder,
                    context.cast(builder, value, kind, types.float64),
                    _width_of(signature.args),
                )
                for value, kind in zip(values, signature.args, strict=True)
            ]
            return emit(builder, *spread)

        rest = types.VarArg(types.Any)
        lower_builtin(function, _Vector, rest)(lower)
        lower_builtin(function, types.Number, _Vector, rest)(lower)
        lower_builtin(function, types.Number, types.Number, _Vector)(lower)
        return function

    return define


def _compare(sign: str) -> Callable[..., ir.Value]:
    return lambda builder, left, right: builder.fcmp_ordered(sign, left, right)


for _operators, _emit in (
    ((operator.add, operator.iadd), ir.IRBuilder.fadd),
    ((operator.sub, operator.isub), ir.IRBuilder.fsub),
    ((operator.mul, operator.imul), ir.IRBuilder.fmul),
    ((operator.truediv,), ir.IRBuilder.fdiv),
    ((operator.neg,), ir.IRBuilder.fneg),
    ((abs,), lambda builder, value: _intrinsic(builder, "fabs", value)),
    ((math.sqrt,), lambda builder, value: _intrinsic(builder, "sqrt", value)),
):
    for _operator in _operators:
        _lanewise(_emit)(_operator)
for _operator, _sign in ((operator.lt, "<"), (operator.gt, ">"), (operator.ge, ">=")):
    _lanewise(_compare(_sign), _mask)(_operator)
_lanewise(ir.IRBuilder.and_, _mask)(operator.and_)


@_lanewise(ir.IRBuilder.select)
def where(mask: Mask, chosen: Lanes, otherwise: Lanes) -> Lanes:
    return np.where(mask, chosen, otherwise)


@_lanewise(lambda builder, a, b: builder.select(builder.fcmp_ordered(">", a, b), a, b))
def larger(a: Lanes, b: Lanes) -> Lanes:
    return np.where(a > b, a, b)


@_lanewise(lambda builder, a, b: builder.select(builder.fcmp_ordered("<", a, b), a, b))
def smaller(a: Lanes, b: Lanes) -> Lanes:
    return np.where(a < b, a, b)


@_lanewise(lambda builder, *values: _intrinsic(builder, "fmuladd", *values))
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
    lambda builder, value: _intrinsic(builder, "vector.reduce.fadd", ir.DoubleType()(-0.0), value),
    lambda _width: types.float64,
)
def total(value: Lanes) -> float:
    """The lanes added up, strictly from first to last."""
    return float(sum(value))


@_lanewise(lambda _builder, _lanes, value: value)
def like(lanes: Lanes, value: float) -> Lanes:
    """A number in as many lanes as `lanes` has."""
    return np.full_like(lanes, value)


def spread(value: float) -> Lanes:
    return np.full(WIDTH, value)


def load(array: Floats, index: int) -> Lanes:
    """Numbers from a contiguous array, counting as if it were flat."""
    return array.reshape(-1)[index : index + WIDTH]


def load_wide(array: Floats, index: int) -> Lanes:
    return array.reshape(-1)[index : index + WIDE]


def store(array: Floats, index: int, value: Lanes) -> None:
    array.reshape(-1)[index : index + len(value)] = value


def _address(context: Any, builder: ir.IRBuilder, signature: Any, values: Any) -> ir.Value:
    data = context.make_array(signature.args[0])(context, builder, values[0]).data
    vector = _floats(_width_of([signature.return_type, *signature.args])).machine_type
    return builder.bitcast(builder.gep(data, [values[1]]), vector.as_pointer())


_typed(spread, lambda kinds: _floats(WIDTH) if kinds == (types.float64,) else None)
_typed(load, lambda kinds: _floats(WIDTH) if kinds[0].layout == "C" else None)
_typed(load_wide, lambda kinds: _floats(WIDE) if kinds[0].layout == "C" else None)
_typed(store, lambda kinds: types.none if kinds[0].layout == "C" else None)


@lower_builtin(spread, types.float64)
def _lower_spread(_context: Any, builder: ir.IRBuilder, _signature: Any, values: Any) -> ir.Value:
    return _spread(builder, values[0], WIDTH)


@lower_builtin(load, types.Array, types.Integer)
@lower_builtin(load_wide, types.Array, types.Integer)
def _lower_load(context: Any, builder: ir.IRBuilder, signature: Any, values: Any) -> ir.Value:
    return builder.load(_address(context, builder, signature, values), align=8)


@lower_builtin(store, types.Array, types.Integer, _Vector)
def _lower_store(context: Any, builder: ir.IRBuilder, signature: Any, values: Any) -> ir.Value:
    builder.store(values[2], _address(context, builder, signature, values), align=8)
    return context.get_dummy_value()
