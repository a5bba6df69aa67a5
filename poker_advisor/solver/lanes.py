"""Eight float32 lanes, or sixteen wide ones, as one Numba value, and what threads need to share work.

Numba vectorises only the simplest loops by itself. These operations emit LLVM's portable vector instructions, which
become AVX, SSE or NEON as the processor allows. They work only inside kernels. A kernel that takes a value
to be `like` is compiled for each width.
"""

import ctypes
import operator
import sys
from collections.abc import Callable
from itertools import accumulate
from typing import Any, cast

import numpy as np
from llvmlite import binding, ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, models, overload, register_model
from numpy.typing import NDArray

LANES, WIDE = 8, 16

_FLOAT, _INDEX = ir.FloatType(), ir.IntType(32)
_VECTOR, _WORDS = ir.VectorType(_FLOAT, LANES), ir.VectorType(_INDEX, LANES)
_FUSED = ("contract",)
_EIGHT = types.UniTuple(types.intp, LANES)

# Kernels call this by name, because an address would not survive in Numba's cache.
_YIELD = "poker_advisor_yield"
if sys.platform == "win32":
    _system_yield = ctypes.windll.kernel32.SwitchToThread
else:
    _system_yield = ctypes.CDLL(None).sched_yield
binding.add_symbol(_YIELD, ctypes.cast(_system_yield, ctypes.c_void_p).value)


def aligned(kind: type[np.generic], *sizes: int) -> list[NDArray[Any]]:
    """Arrays of zeros that each begin a cache line."""
    line = 64 // np.dtype(kind).itemsize
    starts = list(accumulate((-(-size // line) * line for size in sizes), initial=0))
    spare = np.zeros(starts[-1] + line, kind)
    spare = spare[-spare.__array_interface__["data"][0] % 64 // spare.itemsize :]
    return [spare[start : start + size] for start, size in zip(starts, sizes, strict=False)]


class _LanesType(types.Type):  # type: ignore[misc]
    def __init__(self, count: int) -> None:
        super().__init__(name=f"lanes{count}")
        self.count = count

    def of(self, element: Any) -> Any:
        return ir.VectorType(element, self.count)


_lanes = _LanesType(LANES)
register_model(_LanesType)(lambda manager, kind: models.PrimitiveModel(manager, kind, kind.of(_FLOAT)))


def _primitive(typing: Callable[..., Any]) -> Callable[..., Any]:
    return cast("Callable[..., Any]", intrinsic(typing))


def _shuffle(builder: Any, left: Any, right: Any, picks: list[int]) -> Any:
    return builder.shuffle_vector(left, right, ir.Constant(ir.VectorType(_INDEX, len(picks)), picks))


def _address(context: Any, builder: Any, kind: Any, value: Any, index: Any, span: int = LANES) -> Any:
    array = context.make_array(kind)(context, builder, value)
    if context.enable_boundscheck:
        for end in (index, builder.add(index, index.type(span - 1))):
            cgutils.do_boundscheck(context, builder, end, array.nitems)
    element = builder.gep(array.data, [index], inbounds=True)
    vector = ir.VectorType(context.get_data_type(kind.dtype), span)
    return builder.bitcast(element, vector.as_pointer()) if span > 1 else element


def _emit_splat(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    lanes, single = signature.return_type, context.cast(builder, args[-1], signature.args[-1], types.float32)
    first = builder.insert_element(ir.Constant(lanes.of(_FLOAT), None), single, _INDEX(0))
    return _shuffle(builder, first, first, [0] * lanes.count)


def _emit_load(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    lanes = signature.return_type
    place = _address(context, builder, signature.args[-2], args[-2], args[-1], lanes.count)
    return builder.load(place, align=4, typ=lanes.of(_FLOAT))


@_primitive
def splat(_: Any, number: Any) -> Any:
    """The same number in every lane."""
    return _lanes(number), _emit_splat


@_primitive
def wide_splat(_: Any, number: Any) -> Any:
    return _LanesType(WIDE)(number), _emit_splat


@_primitive
def splat_like(_: Any, like: Any, number: Any) -> Any:
    return like(like, number), _emit_splat


@_primitive
def lane_count(_: Any, like: Any) -> Any:
    """A constant, so code that branches on it keeps only its own branch."""
    return types.intp(like), lambda context, builder, signature, args: context.get_constant(types.intp, like.count)


@_primitive
def load(_: Any, array: Any, index: Any) -> Any:
    """Eight neighbours of a contiguous float32 array, from a flat index."""
    return _lanes(array, types.intp), _emit_load


@_primitive
def load_like(_: Any, like: Any, array: Any, index: Any) -> Any:
    return like(like, array, types.intp), _emit_load


@_primitive
def store(_: Any, array: Any, index: Any, value: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> None:
        builder.store(args[2], _address(context, builder, array, args[0], args[1], value.count), align=4)

    return types.void(array, types.intp, value), emit


def _pairs(context: Any, builder: Any, kind: Any, array: Any, index: Any) -> Any:
    return builder.bitcast(_address(context, builder, kind, array, index, WIDE), _WORDS.as_pointer())


def _halves(builder: Any, wide: Any) -> list[Any]:
    return [_shuffle(builder, wide, wide, list(range(start, start + LANES))) for start in (0, LANES)]


def _short_loader(*, is_bfloat: bool) -> Callable[..., Any]:
    def typing(_: Any, like: Any, array: Any, index: Any) -> Any:
        def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
            pairs = builder.load(_pairs(context, builder, array, *args[1:]), align=2, typ=_WORDS)
            if is_bfloat:
                halves = builder.shl(pairs, _WORDS(16)), builder.and_(pairs, _WORDS(-1 << 16))
            else:
                halves = builder.and_(pairs, _WORDS(0xFFFF)), builder.lshr(pairs, _WORDS(16))
            widen = builder.bitcast if is_bfloat else builder.sitofp
            return widen(_shuffle(builder, *halves, list(range(like.count))), like.of(_FLOAT))

        return like(like, array, types.intp), emit

    return _primitive(typing)


def _short_storer(*, is_bfloat: bool) -> Callable[..., Any]:
    def typing(_: Any, array: Any, index: Any, value: Any, dither: Any) -> Any:
        def emit(context: Any, builder: Any, signature: Any, args: Any) -> None:
            words = value.of(_INDEX)
            if is_bfloat:
                carry = builder.fptosi(builder.fmul(args[3], args[3].type(65536.0)), words)
                low, high = _halves(builder, builder.add(builder.bitcast(args[2], words), carry))
                pairs = builder.or_(builder.lshr(low, _WORDS(16)), builder.and_(high, _WORDS(-1 << 16)))
            else:
                low, high = _halves(builder, builder.fptosi(builder.fadd(args[2], args[3]), words))
                pairs = builder.or_(low, builder.shl(high, _WORDS(16)))
            builder.store(pairs, _pairs(context, builder, array, *args[:2]), align=2)

        return types.void(array, types.intp, value, value), emit

    return _primitive(typing)


# Wide lanes in a uint16 array, as bfloat16 or as whole numbers. Lanes 0 and 8 lie side by side, then 1 and 9, so that a
# shift or a mask parts them. A store rounds down after adding a `dither` from 0 to 1 of the last place. With dithers
# spread evenly, changes that are smaller than that place still add up.
load_bfloat, store_bfloat = _short_loader(is_bfloat=True), _short_storer(is_bfloat=True)
load_whole, store_whole = _short_loader(is_bfloat=False), _short_storer(is_bfloat=False)


@_primitive
def lane_sum(_: Any, value: Any) -> Any:
    """The sum of eight lanes, in each of them."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        total = args[0]
        for step in (4, 2, 1):
            total = builder.fadd(total, _shuffle(builder, total, total, [lane ^ step for lane in range(LANES)]))
        return total

    return _lanes(_lanes), emit


@_primitive
def rough_inverse(_: Any, value: Any) -> Any:
    """Within 6% for a positive normal number, and far sooner than a division: the exponent is negated as an integer."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        words = value.of(_INDEX)
        return builder.bitcast(builder.sub(words(0x7EF311C7), builder.bitcast(args[0], words)), args[0].type)

    return value(value), emit


@_primitive
def square_root(_: Any, value: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        kind = ir.FunctionType(_VECTOR, [_VECTOR])
        return builder.call(cgutils.get_or_insert_function(builder.module, kind, f"llvm.sqrt.v{LANES}f32"), args)

    return _lanes(_lanes), emit


@_primitive
def clear(_: Any, array: Any, start: Any, size: Any) -> Any:
    """Set a stretch of a float32 array to zero."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> None:
        place = builder.gep(context.make_array(array)(context, builder, args[0]).data, [args[1]])
        cgutils.memset(builder, place, builder.mul(args[2], args[2].type(4)), 0)

    return types.void(array, types.intp, types.intp), emit


@_primitive
def prefetch(_: Any, array: Any, index: Any) -> Any:
    """Ask for an element to be brought into the second-level cache. An index beyond the array does no harm."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> None:
        place = builder.gep(context.make_array(array)(context, builder, args[0]).data, [args[1]])
        kind = ir.FunctionType(ir.VoidType(), [cgutils.voidptr_t, _INDEX, _INDEX, _INDEX])
        function = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
        builder.call(function, [builder.bitcast(place, cgutils.voidptr_t), _INDEX(0), _INDEX(2), _INDEX(1)])

    return types.void(array, types.intp), emit


def _lanewise(combine: Callable[[Any, Any, Any], Any]) -> Callable[..., Any]:
    def typing(_: Any, left: Any, right: Any) -> Any:
        return left(left, left), lambda context, builder, signature, args: combine(builder, *args)

    return _primitive(typing)


def _define(symbols: tuple[Any, ...], instruction: str) -> None:
    operation = _lanewise(lambda builder, left, right: getattr(builder, instruction)(left, right, flags=_FUSED))

    def choose(left: Any, right: Any) -> Any:
        return (lambda left, right: operation(left, right)) if left == right and isinstance(left, _LanesType) else None

    for symbol in symbols:
        overload(symbol, strict=False, jit_options={"forceinline": True})(choose)


_define((operator.add, operator.iadd), "fadd")
_define((operator.sub, operator.isub), "fsub")
_define((operator.mul, operator.imul), "fmul")
_define((operator.truediv,), "fdiv")

larger = _lanewise(lambda builder, left, right: builder.select(builder.fcmp_ordered(">", left, right), left, right))


@_primitive
def if_above(_: Any, value: Any, limit: Any, then: Any, otherwise: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.select(builder.fcmp_ordered(">", args[0], args[1]), args[2], args[3])

    return value(value, value, value, value), emit


def _transposed(builder: Any, rows: list[Any]) -> list[Any]:
    """Three rounds of the shuffles that AVX does in one instruction each."""
    singles = [0, 8, 1, 9, 4, 12, 5, 13], [2, 10, 3, 11, 6, 14, 7, 15]
    pairs = [0, 1, 8, 9, 4, 5, 12, 13], [2, 3, 10, 11, 6, 7, 14, 15]
    halves = [0, 1, 2, 3, 8, 9, 10, 11], [4, 5, 6, 7, 12, 13, 14, 15]
    rows = [_shuffle(builder, rows[at], rows[at + 1], picks) for at in (0, 2, 4, 6) for picks in singles]
    rows = [_shuffle(builder, rows[at], rows[at + 2], picks) for at in (0, 1, 4, 5) for picks in pairs]
    return [_shuffle(builder, rows[at], rows[at + 4], picks) for picks in halves for at in range(4)]


def _places(context: Any, builder: Any, kind: Any, array: Any, base: Any, offsets: Any) -> list[Any]:
    indexes = [builder.add(base, offset) for offset in cgutils.unpack_tuple(builder, offsets)]
    return [_address(context, builder, kind, array, index) for index in indexes]


@_primitive
def load_columns(_: Any, array: Any, source: Any, sources: Any, scale: Any) -> Any:
    """The eight columns of a block, whose rows lie at eight offsets from `source` and are multiplied by `scale`."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        rows = [builder.load(place, align=4, typ=_VECTOR) for place in _places(context, builder, array, *args[:3])]
        columns = _transposed(builder, [builder.fmul(row, args[3]) for row in rows])
        return context.make_tuple(builder, signature.return_type, columns)

    return types.UniTuple(_lanes, LANES)(array, types.intp, _EIGHT, _lanes), emit


def _mover(*, add: bool) -> Callable[..., Any]:
    def typing(_: Any, array: Any, source: Any, sources: Any, target: Any, targets: Any) -> Any:
        def emit(context: Any, builder: Any, signature: Any, args: Any) -> None:
            rows = [builder.load(place, align=4, typ=_VECTOR) for place in _places(context, builder, array, *args[:3])]
            places = _places(context, builder, array, args[0], *args[3:])
            for column, place in zip(_transposed(builder, rows), places, strict=True):
                value = builder.fadd(column, builder.load(place, align=4, typ=_VECTOR)) if add else column
                builder.store(value, place, align=4)

        return types.void(array, types.intp, _EIGHT, types.intp, _EIGHT), emit

    return _primitive(typing)


# (array, source, eight offsets, target, eight offsets): move an 8x8 block within an array, rows becoming columns.
copy_transposed = _mover(add=False)
add_transposed = _mover(add=True)


@_primitive
def give_way(_: Any) -> Any:
    """Let another thread have this core."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> None:
        builder.call(cgutils.get_or_insert_function(builder.module, ir.FunctionType(_INDEX, []), _YIELD), [])

    return types.void(), emit


@_primitive
def atomic_read(_: Any, array: Any, index: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        place = _address(context, builder, array, args[0], args[1], 1)
        return builder.load_atomic(place, "seq_cst", 8, typ=ir.IntType(64))

    return types.int64(array, types.intp), emit


@_primitive
def atomic_add(_: Any, array: Any, index: Any, amount: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> None:
        builder.atomic_rmw("add", _address(context, builder, array, args[0], args[1], 1), args[2], "seq_cst")

    return types.void(array, types.intp, types.int64), emit


@_primitive
def atomic_claim(_: Any, array: Any, index: Any, seen: Any) -> Any:
    """Add one to a counter if it still holds `seen`, and say whether it did."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        place = _address(context, builder, array, args[0], args[1], 1)
        swap = builder.cmpxchg(place, args[2], builder.add(args[2], args[2].type(1)), "seq_cst", "seq_cst")
        return builder.extract_value(swap, 1)

    return types.boolean(array, types.intp, types.int64), emit
