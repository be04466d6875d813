"""The scanner's bit tricks. Text is looked at 64 bytes at a time, as in simdjson (Langdale and Lemire 2019).

A mask has one bit for each of those bytes. Texts end in PADDING, so that a look near the end stays inside.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from colloc_duck.ingest.compiled import inlined

STRIDE = 64
NOT_A_NUMBER = -1
_BIT, _BYTE, _INT, _WORD, _WIDE = map(ir.IntType, (1, 8, 32, 64, 128))
_BYTES = ir.VectorType(_BYTE, STRIDE)
# Each starts with a byte that UTF-8 lacks, so that no text can cancel it.
_SALTS = tuple(pow(0x9E3779B97F4A7C15, n, 2**63) | 0xFF for n in range(1, 11))


def _instruction(result: Any) -> Callable[[Callable[..., Any]], Any]:
    """Make a function of one that writes LLVM's portable code. It takes arrays and 64-bit integers."""

    def define(write: Callable[..., Any]) -> Any:
        def typed(_: Any, *given: Any) -> Any:
            kinds = [kind if isinstance(kind, types.Array) else types.int64 for kind in given]

            def generate(context: Any, code: Any, _: Any, values: Any) -> Any:
                arguments = [
                    _Memory(context, code, kind, value) if isinstance(kind, types.Array) else value
                    for kind, value in zip(kinds, cgutils.unpack_tuple(code, values[0]), strict=True)
                ]
                return write(code, *arguments)

            return result(types.StarArgTuple(kinds)), generate

        return intrinsic(typed)

    return define


class _Memory:
    """An array, whose bounds are checked under NUMBA_BOUNDSCHECK like those of any other."""

    def __init__(self, context: Any, code: Any, kind: Any, value: Any) -> None:
        self.context, self.code, self.array = context, code, context.make_array(kind)(context, code, value)

    def address(self, start: Any, count: Any, kind: Any = _BYTE) -> Any:
        if self.context.enable_boundscheck:
            for edge in (start, self.code.add(start, count)):
                cgutils.do_boundscheck(self.context, self.code, edge, self.code.add(self.array.nitems, _WORD(1)))
        return self.code.bitcast(self.code.gep(self.array.data, [start]), kind.as_pointer())

    def stride(self, start: Any) -> Any:
        return self.code.load(self.address(start, _WORD(STRIDE), _BYTES), align=1)


def _compare(code: Any, relation: str, stride: Any, byte: Any) -> Any:
    first = code.insert_element(_BYTES(None), code.trunc(byte, _BYTE), _INT(0))
    repeated = code.shuffle_vector(first, first, ir.VectorType(_INT, STRIDE)(None))
    return code.icmp_unsigned(relation, stride, repeated)


def _first(code: Any, count: Any) -> Any:
    count = code.select(code.icmp_signed("<", count, _WORD(STRIDE)), count, _WORD(STRIDE))
    return _compare(code, "<", _BYTES(list(range(STRIDE))), count)


@_instruction(types.int64)
def equal(code: Any, text: Any, start: Any, byte: Any) -> Any:
    return code.bitcast(_compare(code, "==", text.stride(start), byte), _WORD)


@_instruction(types.int64)
def above(code: Any, text: Any, start: Any, byte: Any) -> Any:
    return code.bitcast(_compare(code, ">", text.stride(start), byte), _WORD)


@_instruction(types.int64)
def first_bits(code: Any, count: Any) -> Any:
    return code.bitcast(_first(code, count), _WORD)


@_instruction(types.int64)
def count_bits(code: Any, mask: Any) -> Any:
    return code.ctpop(mask)


@_instruction(types.int64)
def lowest(code: Any, mask: Any) -> Any:
    """The place of the lowest bit that is set, or 64."""
    return code.cttz(mask, _BIT(0))


@_instruction(types.int64)
def without_lowest(code: Any, mask: Any) -> Any:
    return code.and_(mask, code.sub(mask, _WORD(1)))


@_instruction(types.int64)
def before_lowest(code: Any, mask: Any) -> Any:
    return code.and_(code.not_(mask), code.sub(mask, _WORD(1)))


@_instruction(types.int64)
def _fold(code: Any, left: Any, right: Any) -> Any:
    """The two halves of a product, laid over each other: the step of the hash functions wyhash and XXH3."""
    product = code.mul(code.zext(left, _WIDE), code.zext(right, _WIDE))
    return code.trunc(code.xor(product, code.lshr(product, _WIDE(64))), _WORD)


@_instruction(types.UniTuple(types.int64, 8))
def _eight_words(code: Any, text: Any, start: Any, count: Any) -> Any:
    """A stride as integers, with zeros after its first `count` bytes."""
    kept = code.bitcast(code.select(_first(code, count), text.stride(start), _BYTES(None)), ir.VectorType(_WORD, 8))
    return cgutils.pack_array(code, [code.extract_element(kept, _INT(lane)) for lane in range(8)])


@_instruction(types.none)
def copy(code: Any, target: Any, at: Any, text: Any, start: Any, count: Any) -> Any:
    cgutils.raw_memcpy(code, target.address(at, count), text.address(start, count), count, 1)
    return cgutils.voidptr_t(None)


@_instruction(types.none)
def prefetch(code: Any, array: Any, index: Any) -> Any:
    """Have an item fetched from memory while other work goes on."""
    kind = ir.FunctionType(ir.VoidType(), [cgutils.voidptr_t, _INT, _INT, _INT])
    function = code.module.declare_intrinsic("llvm.prefetch", [cgutils.voidptr_t], kind)
    code.call(function, [array.address(index, _WORD(1)), _INT(0), _INT(3), _INT(1)])
    return cgutils.voidptr_t(None)


@inlined
def mix(key: int, value: int) -> int:
    """A hash of a hash and any other integer."""
    return _fold(key ^ value ^ _SALTS[8], _SALTS[9])


@inlined
def digest(text: np.ndarray, start: int, end: int, key: int) -> int:
    """A 64-bit hash that goes on from `key`. The chance that two of ten million words share one is 3 in a million."""
    while True:
        words, folded = _eight_words(text, start, end - start), 0
        for lane in range(0, 8, 2):
            folded ^= _fold(words[lane] ^ _SALTS[lane], words[lane + 1] ^ _SALTS[lane + 1])
        key = mix(key, folded)
        start += STRIDE
        if start >= end:
            return key


@inlined
def short_digest(text: np.ndarray, start: int, end: int) -> int:
    """A hash that is quicker for up to 16 bytes."""
    if end - start > 16:
        return digest(text, start, end, 0)
    words = _eight_words(text, start, end - start)
    return _fold(words[0] ^ _SALTS[0], words[1] ^ _SALTS[1])


@inlined
def number(text: np.ndarray, start: int, end: int) -> int:
    """An integer of up to 8 digits, or NOT_A_NUMBER."""
    length, first, second = end - start, text[np.uintp(start)] - 48, text[np.uintp(start + 1)] - 48
    # Most have one digit or two, and a branch between those would often be guessed wrong.
    if (first >= 0) & (first <= 9) & ((length == 1) | ((length == 2) & (second >= 0) & (second <= 9))):
        return first + (length - 1) * (9 * first + second)
    value = 0
    for at in range(start, end):
        if length > 8 or not 48 <= text[at] <= 57:
            return NOT_A_NUMBER
        value = 10 * value + text[at] - 48
    return value if length > 0 else NOT_A_NUMBER


@inlined
def starts_with(text: np.ndarray, start: int, word: np.ndarray) -> bool:
    differences = 0
    for at in range(len(word)):
        differences |= text[np.uintp(start + at)] ^ word[at]
    return differences == 0


@inlined
def contains(text: np.ndarray, start: int, end: int, word: np.ndarray) -> bool:
    """Only places with the word's first and last byte are looked at (Muła 2016, "SIMD-friendly algorithms")."""
    stop = end - len(word) + 1
    while True:
        likely = equal(text, start, word[0]) & equal(text, start + len(word) - 1, word[-1])
        likely &= first_bits(max(stop - start, 0))
        while likely:
            if starts_with(text, start + lowest(likely), word):
                return True
            likely = without_lowest(likely)
        start += STRIDE
        if start >= stop:
            return False


@inlined
def check_utf8(text: np.ndarray, start: int, owed: int) -> tuple[int, int]:
    """The bytes of a stride that break Unicode's table 3-7, and those of the next that must continue a character."""
    two, three = above(text, start, 0xBF), above(text, start, 0xDF)
    wrong, owed, next_owed = two & ~above(text, start, 0xC1), owed | two << 1, two >> 63 & 1
    if three:
        four, high, middle = above(text, start, 0xEF), above(text, start + 1, 0x9F), above(text, start + 1, 0x8F)
        owed |= three << 2 | four << 3
        next_owed |= three >> 62 & 3 | four >> 61 & 7
        wrong |= equal(text, start, 0xE0) & ~high | equal(text, start, 0xED) & high
        wrong |= equal(text, start, 0xF0) & ~middle | equal(text, start, 0xF4) & middle | above(text, start, 0xF4)
    return wrong | owed ^ (above(text, start, 0x7F) & ~two), next_owed
