"""Turns what a caller gives into an array that the compiled module can read in place."""
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core

SHAPE = (5, 5, 5)
CELLS = 125
PUZZLE_SHAPES = (SHAPE, (CELLS,))
USUAL_TYPES = {np.dtype(code): np.dtype(code).str for code in "?bBhHiIlL"}
_USUAL_SHAPES = "a puzzle has the shape (5, 5, 5) or (125,), and a set (n, 5, 5, 5) or (n, 125)"


def from_bytes(cells: bytes | bytearray) -> NDArray[np.uint8]:
    return np.frombuffer(cells, np.uint8).reshape(-1, *SHAPE)


def _name(index: int | None) -> str:
    return "puzzle 1" if index is None else f"puzzle {index + 1} (index {index})"


def _is_numeric(array: NDArray[Any]) -> bool:
    return array.dtype.kind in "biuf" and array.itemsize <= 8


def _one_at_a_time(puzzle: Any, index: int | None) -> NDArray[Any]:
    """For text, ragged lists and odd cells. Whatever is not 0 or 1 becomes 2, which the module refuses."""
    try:
        if isinstance(puzzle, (str, bytes)):
            parsed = from_bytes(_core.parse(puzzle))
            if len(parsed) > 1:
                raise ValueError(f"the text has {len(parsed)} puzzles, not one")
            return parsed.reshape(SHAPE)
        cells = np.array(puzzle, dtype=object)
        if cells.ndim == 0:
            raise ValueError(f"expected an array, nested lists or text, and found {type(cells.item()).__name__}")
        if cells.shape not in PUZZLE_SHAPES:
            raise ValueError(f"its shape is {cells.shape} or its rows are uneven, but {_USUAL_SHAPES}")
    except ValueError as error:
        raise ValueError(f"{_name(index)}: {error}") from None
    return np.array([int(cell == 1) if np.isscalar(cell) and cell in (0, 1) else 2 for cell in cells.flat]
                    ).reshape(SHAPE)


def _looks_like_a_set(given: Any) -> bool:
    """Judges by the first item, as the others may be what is wrong."""
    depth, item = 0, given
    while isinstance(item, (list, tuple, np.ndarray)) and getattr(item, "ndim", 1) > 0 and len(item) > 0:
        depth, last, item = depth + 1, item, item[0]
    if depth == 1:
        return isinstance(item, (str, bytes)) and len(item) > 25
    return depth == 4 or (depth == 2 and (len(last) > 25 or len(given) not in (5, 25)))


def _irregular(given: Any) -> NDArray[Any]:
    if _looks_like_a_set(given):
        return np.array([_one_at_a_time(puzzle, index) for index, puzzle in enumerate(given)])
    return _one_at_a_time(given, None)


def _by_name(given: Any) -> Any:
    """The cells of a DataFrame, or of one of its rows, in the order that their names give. Anything else is kept."""
    if hasattr(given, "columns"):
        names, values = given.columns, np.asarray(given)
    elif hasattr(given, "iloc") and len(given) >= CELLS and not isinstance(given.iloc[0], (str, list, np.ndarray)):
        names, values = given.index, np.asarray(given)
    else:
        return given
    columns = _core.cell_columns([str(name) for name in names])
    if len(columns) == 1:
        return list(values[..., columns[0]].flat)
    cells = values[..., columns]
    # Other columns may have made objects of the numbers.
    return cells if _is_numeric(cells) else cells.tolist()


def as_array(given: ArrayLike) -> NDArray[Any]:
    """A puzzle or a set, in one of the four shapes. A NumPy array of numbers is not copied."""
    given = _by_name(given)
    if isinstance(given, np.ndarray):
        if type(given) is not np.ndarray and np.any(getattr(given, "mask", False)):
            raise ValueError("a masked cell is not 0 or 1; fill the array first")
        array = given
    elif isinstance(given, (str, bytes)):
        parsed = from_bytes(_core.parse(given))
        return parsed.reshape(SHAPE) if len(parsed) == 1 else parsed
    else:
        try:
            array = np.asarray(given)
        except ValueError:
            array = _irregular(given)
    if array.shape == (0,):
        return np.empty((0, *SHAPE), np.uint8)
    if not _is_numeric(array):
        array = _irregular(given if isinstance(given, (list, tuple)) else array)
    if array.shape not in PUZZLE_SHAPES and array.shape[1:] not in PUZZLE_SHAPES:
        raise ValueError(f"puzzle 1: the array's shape is {array.shape}, but {_USUAL_SHAPES}")
    return array


def as_set(given: ArrayLike) -> NDArray[Any]:
    """A lone puzzle is a set of one."""
    array = as_array(given)
    return array[np.newaxis] if array.shape in PUZZLE_SHAPES else array


def as_puzzle(given: ArrayLike) -> NDArray[Any]:
    array = as_array(given)
    if array.shape not in PUZZLE_SHAPES:
        raise ValueError(f"expected one puzzle, and found a set of {len(array)}")
    return array
