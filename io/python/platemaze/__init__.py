"""Solves the plate-stacking maze, millions of puzzles a second.

A puzzle is five plates of 5 x 5 cells, in which 1 is open and 0 is blocked. Give it as an array of shape (5, 5, 5) or
(125,), as nested lists, or as text. A set of puzzles is an array of shape (n, 5, 5, 5) or (n, 125). A wrong shape, or a
cell that is not 0 or 1, raises ValueError.
"""
import operator
import os
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple, Union, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _arrays, _core

__all__ = ["Witness", "Witnesses", "census", "generate", "read", "read_batches", "solve", "witness", "witnesses",
           "write"]
__version__ = _core.version

_Path = Union[str, bytes, "os.PathLike[str]"]
_Set = NDArray[np.uint8]
_SetWithAnswers = tuple[_Set, NDArray[np.int64]]
_CLAIM_SIZE = np.dtype(np.int64).itemsize


@dataclass(frozen=True)
class Witness:
    """A best arrangement and a shortest path through it. In a notebook it draws itself.

    Layer z holds plate `order[z]` after `turns[z]` clockwise quarter turns. Each cell of `path` is a layer, a row and a
    column, from (0, 0, 0) to (4, 4, 4).
    """

    order: list[int]
    turns: list[int]
    path: list[tuple[int, int, int]]
    _cells: bytes = field(repr=False)

    @property
    def answer(self) -> int:
        """The number of moves."""
        return len(self.path) - 1

    def _repr_svg_(self) -> str:
        return _core.draw(np.frombuffer(self._cells, np.uint8), "|u1")


class Witnesses(NamedTuple):
    """The parts of a Witness for each puzzle of a set, in the shapes (n, 5), (n, 5) and (n, longest, 3).

    `longest` is the most cells in any path. A shorter one is padded with -1, and a puzzle with no path has only -1.
    """

    orders: NDArray[np.int8]
    turns: NDArray[np.int8]
    paths: NDArray[np.int8]


def _within(name: str, value: int, lowest: int, highest: int) -> int:
    if not lowest <= operator.index(value) <= highest:
        raise ValueError(f"{name} must be from {lowest} to {highest}, not {value}")
    return operator.index(value)


def solve(puzzle_or_set: ArrayLike, threads: int = 0) -> Any:
    """The fewest moves, or -1 if there is no path: an int for a puzzle, and an array of int32 for a set.

    A set is far quicker than its puzzles one by one. It uses at most `threads` cores, or all of them for 0.
    """
    # One puzzle takes a few microseconds, so the usual kind skips the general checks.
    if type(puzzle_or_set) is np.ndarray and puzzle_or_set.shape in _arrays.PUZZLE_SHAPES and not threads:
        if spelt := _arrays.USUAL_TYPES.get(puzzle_or_set.dtype):
            return _core.solve_one(puzzle_or_set, spelt)
    cells = _arrays.as_array(puzzle_or_set)
    if threads:
        threads = _within("threads", threads, 0, 2**31 - 1)
    if cells.ndim % 2 == 1:
        return _core.solve_one(cells, cells.dtype.str)
    answers = np.empty(len(cells), np.int32)
    _core.solve_set(cells, cells.dtype.str, answers, threads)
    return answers


def witness(puzzle: ArrayLike) -> Witness | None:
    """The same as `platemaze solve --witness` gives, or None if there is no path."""
    cells = _arrays.as_puzzle(puzzle)
    found = _core.witness(cells, cells.dtype.str)
    if found is None:
        return None
    order, turns, path = found
    return Witness(order, turns, [(z, y, x) for z, y, x in path], cells.astype(np.uint8).tobytes())


def witnesses(puzzles: ArrayLike, threads: int = 0) -> Witnesses:
    """A set's orders, turns and paths, padded with -1. It uses at most `threads` cores, or all of them for 0."""
    cells = _arrays.as_set(puzzles)
    threads = _within("threads", threads, 0, 2**31 - 1)
    answers = solve(cells, threads)
    shapes = (5,), (5,), (answers.max(initial=-1) + 1, 3)
    orders, turns, paths = (np.full((len(cells), *shape), -1, np.int8) for shape in shapes)
    _core.witness_set(cells, cells.dtype.str, answers, orders, turns, paths, threads)
    return Witnesses(orders, turns, paths)


def census(puzzle: ArrayLike) -> dict[int, int]:
    """How many of the 122,880 arrangements have each shortest length that occurs, -1 among them."""
    cells = _arrays.as_puzzle(puzzle)
    return _core.census(cells, cells.dtype.str)


def generate(count: int, *, seed: int, family: str | None = None, density: float | tuple[float, float] | None = None,
             answer: int | tuple[int, int] | None = None) -> NDArray[np.uint8]:
    """The same set as `platemaze generate` writes. `density` and `answer` are a value, or the lowest and the highest.

    The density is (0.2, 0.5) unless it is given. The family is "random" unless it is given, or unless `answer` starts
    above 12 with no `density`; then it is "long". The family "fair" gives random puzzles even for a rare answer.
    Raises RuntimeError if no puzzle with such an answer turns up.
    """
    def ends(given: Any) -> tuple[Any, Any]:
        low, high = given if np.ndim(given) else (given, given)
        return low, high

    low, high = map(float, ends((0.2, 0.5) if density is None else density))
    if density is not None:
        if family not in (None, "random", "fair"):
            raise ValueError("density is for the families random and fair only")
        family = family or "random"
    answers = None if answer is None else ends([_within("answer", end, -1, 2**31 - 1) for end in ends(answer)])
    cells = np.empty((_within("count", count, 0, 2**56), *_arrays.SHAPE), np.uint8)
    _core.generate(cells, family or "", _within("seed", seed, 0, 2**64 - 1), (low, high), answers)
    return cells


def _path_bytes(path: _Path) -> bytes:
    name = os.fsencode(path)
    if not name or b"\0" in name:
        raise ValueError("a file's name cannot be empty or have a null byte")
    return name


def _chunks(path: _Path, answers: bool) -> Iterator[tuple[bytes, bytes]]:
    name = _path_bytes(path)
    if name != b"-":
        os.stat(name)  # for Python's own FileNotFoundError

    def checked(reader: _core.Reader) -> Iterator[tuple[bytes, bytes]]:
        done = 0
        for cells, claims in iter(reader.next, None):
            whole = len(claims) // _CLAIM_SIZE if answers else len(cells) // _arrays.CELLS
            yield cells[:whole * _arrays.CELLS], claims
            done += whole
            if whole * _arrays.CELLS < len(cells):
                raise ValueError(f"{os.fsdecode(name)}: puzzle {done + 1} has no answer with it")

    return checked(_core.Reader(name, bool(answers)))


def _as_set(cells: bytearray, claims: bytearray, answers: bool) -> _Set | _SetWithAnswers:
    return (_arrays.from_bytes(cells), np.frombuffer(claims, np.int64)) if answers else _arrays.from_bytes(cells)


@overload
def read(path: _Path, *, answers: Literal[False] = False) -> _Set: ...
@overload
def read(path: _Path, *, answers: Literal[True]) -> _SetWithAnswers: ...


def read(path: _Path, *, answers: bool = False) -> _Set | _SetWithAnswers:
    """The puzzles of any file or folder that the command reads.

    With `answers`, it gives a pair: the puzzles, and the answers that stand with them in the file, which may be wrong.
    Damage raises ValueError, which names the file, the line and the cause. So does a missing answer.
    """
    cells, claims = bytearray(), bytearray()
    for more_cells, more_claims in _chunks(path, answers):
        cells += more_cells
        claims += more_claims
    return _as_set(cells, claims, answers)


@overload
def read_batches(path: _Path, size: int, *, answers: Literal[False] = False) -> Iterator[_Set]: ...
@overload
def read_batches(path: _Path, size: int, *, answers: Literal[True]) -> Iterator[_SetWithAnswers]: ...


def read_batches(path: _Path, size: int, *, answers: bool = False) -> Iterator[_Set | _SetWithAnswers]:
    """The same, `size` puzzles at a time and then those that are left, so that a file of any size can be read.

    Every puzzle before any damage is given before the error is raised.
    """
    def batches(chunks: Iterator[tuple[bytes, bytes]], wanted: int) -> Iterator[_Set | _SetWithAnswers]:
        cells, claims = bytearray(), bytearray()
        damage = None
        try:
            for more_cells, more_claims in chunks:
                cells += more_cells
                claims += more_claims
                while len(cells) >= wanted * _arrays.CELLS:
                    batch = _as_set(cells[:wanted * _arrays.CELLS], claims[:wanted * _CLAIM_SIZE], answers)
                    del cells[:wanted * _arrays.CELLS], claims[:wanted * _CLAIM_SIZE]
                    yield batch
        except ValueError as error:
            damage = error
        if cells:
            yield _as_set(cells, claims, answers)
        if damage:
            raise damage

    return batches(_chunks(path, answers), _within("size", size, 1, 2**56))


def write(path: _Path, puzzles: ArrayLike, format: str | None = None, *, answers: ArrayLike | None = None) -> None:
    """Writes a puzzle or a set, with an answer for each if those are given. The file appears whole or not at all.

    Without a `format`, the extension chooses as it does for the command: .csv, .jsonl, .npy, .pmz for "packed", or
    else "judge". A further .gz or .zst compresses it. The extension of any other format raises ValueError.
    """
    name = _path_bytes(path)
    cells = _arrays.as_set(puzzles)
    claims = None if answers is None else np.atleast_1d(answers)
    if claims is not None:
        if claims.shape != (len(cells),) or claims.dtype.kind not in "iu" or (claims >= 2**63).any():
            raise ValueError(f"answers must be a whole number for each of the {len(cells)} puzzles")
        claims = claims.astype(np.int64)
    _core.write(name, cells, cells.dtype.str, format or "", claims)
