"""Values over a range, as NumPy arrays and as plots."""

from __future__ import annotations

import json
import os
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from . import _core
from ._errors import InputError
from ._games import Game, GameLike, as_game, numbered
from ._limits import Limits, native_limits
from ._nodes import nodes_in
from ._numbers import LARGEST, Size, lua, optional_size, size

if TYPE_CHECKING:
    from numpy.typing import NDArray
    from typing_extensions import Unpack

# As ValueKind in nimber/report.hpp.
_NORMAL, _MISERE, _GENUS = range(3)
_USUAL_NODES = 50_000_000


def range_of(game: Game, start: Size, to: Size | None) -> tuple[int, int]:
    last = (game if to is None and start == 0 else numbered(game))._native.last()
    if to is None and last is None:
        raise TypeError(f"{game.name} has no last heap or square, so it needs `to`")
    return size(start, "start"), min(LARGEST if to is None else size(to, "to"), LARGEST if last is None else last)


def assumptions(formula: str | None, assume_pattern: bool, limit: Size | None) -> _core.Assumptions:
    return _core.Assumptions(lua(formula, "formula"), assume_pattern, optional_size(limit, "limit"))


def _signed(array: NDArray[np.uint64]) -> NDArray[Any]:
    """NumPy turns a sum of signed and unsigned numbers into floats, so the same memory is shown as signed if it can."""
    return array if array.size and int(array.max()) > LARGEST else array.view(np.int64)


def _array_of(nested: list[Any]) -> NDArray[Any]:
    cells = np.array(nested, dtype=object)
    infinite = np.equal(cells, np.array(None))
    cells[infinite] = 0
    array = _signed(cells.astype(np.uint64))
    return np.ma.masked_array(array, infinite) if infinite.any() else array


def values(
    game: GameLike,
    to: Size | None = None,
    *,
    start: Size = 0,
    misere: bool = False,
    loopy: bool = False,
    formula: str | None = None,
    assume_pattern: bool = False,
    limit: Size | None = None,
    max_nodes: Size = _USUAL_NODES,
    **limits: Unpack[Limits],
) -> NDArray[Any]:
    """The values of the heaps from `start` to `to`, both included, as an array of int64.

    A grid game has an axis for each coordinate: `values[x - start, y - start]`. A game of `Game.from_graph` has its
    nodes in the graph's order. There and on a board, `to` may be left out. A value that cycles make infinite is masked.

    Under `misere`, each is the heap of Nim beside which that heap is lost. The other keywords are as for `solve`, and
    what is assumed is told in a `NimberWarning`.

    >>> values("king", 2)
    array([[0, 1, 0],
           [1, 2, 3],
           [0, 3, 0]])
    """
    rules = as_game(game)
    first, last = range_of(rules, start, to)
    may_cycle = loopy or rules._graph is not None or rules.name.lower().startswith("digraph:")
    if misere or may_cycle or formula or assume_pattern or rules._coordinates > 2:
        assume = assumptions(formula, assume_pattern, limit)
        kind, nodes = _MISERE if misere else _NORMAL, size(max_nodes, "max_nodes")
        listed = _core.list_as_json(
            rules._native, first, last, kind, nodes, False, loopy, assume, native_limits(limits)
        )
        return _array_of(json.loads(listed)["values"])
    if rules._coordinates == 2:
        cells, rows = _core.value_table(rules._native, first, last, native_limits(limits))
        return _signed(cells).reshape(rows, -1)
    return _signed(_core.values(rules._native, first, last, native_limits(limits)))


def lost(
    game: GameLike,
    to: Size | None = None,
    *,
    start: Size = 0,
    misere: bool = False,
    loopy: bool = False,
    formula: str | None = None,
    assume_pattern: bool = False,
    limit: Size | None = None,
    max_nodes: Size = _USUAL_NODES,
    **limits: Unpack[Limits],
) -> NDArray[Any]:
    """The lost heaps, or a row for each lost tuple, in rising order. It takes what `values` takes.

    Steps that raise no coordinate need no table for it, so it reaches much further than `values`.

    >>> lost("wythoff", 5).tolist()
    [[0, 0], [1, 2], [2, 1], [3, 5], [5, 3]]
    """
    rules = as_game(game)
    first, last = range_of(rules, start, to)
    assume = assumptions(formula, assume_pattern, limit)
    kind, nodes = _MISERE if misere else _NORMAL, size(max_nodes, "max_nodes")
    listed = _core.list_as_json(rules._native, first, last, kind, nodes, True, loopy, assume, native_limits(limits))
    found = json.loads(listed)["lost"]
    if rules._graph is not None:
        return np.fromiter(nodes_in(" ".join(found)), dtype=object)
    if found and isinstance(found[0], str):
        return np.array(found, dtype=object)
    return np.array(found, dtype=np.int64).reshape((-1, rules._coordinates) if rules._coordinates > 1 else -1)


def genus(
    game: GameLike, to: Size, *, start: Size = 0, max_nodes: Size = _USUAL_NODES, **limits: Unpack[Limits]
) -> list[str]:
    """The genus symbols of Winning Ways, for the heaps from `start` to `to`.

    >>> genus("kayles", 6, start=4)
    ['1^031', '4^146', '3^31']
    """
    rules = as_game(game)
    first, last = range_of(rules, start, to)
    nodes, nothing = size(max_nodes, "max_nodes"), assumptions(None, False, None)
    listed = _core.list_as_json(rules._native, first, last, _GENUS, nodes, False, False, nothing, native_limits(limits))
    return list(json.loads(listed)["values"])


@dataclass(frozen=True)
class Plot:
    """A picture of values, which a notebook shows, and what it shows in a sentence or two."""

    svg: str = field(repr=False)
    summary: str

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes it as a file of SVG."""
        Path(path).write_text(self.svg, encoding="utf-8")

    def _repr_svg_(self) -> str:
        return self.svg


def plot(
    game: GameLike, to: Size | None = None, *, start: Size = 0, width: int = 900, **limits: Unpack[Limits]
) -> Plot:
    """Draws the values of heaps with their period, or a heat map of a grid game. `width` is in pixels."""
    if not 280 <= width <= 10_000:
        raise InputError("the width of a plot is from 280 to 10000")
    rules = as_game(game)
    return Plot(*_core.plot(rules._native, *range_of(rules, start, to), width, native_limits(limits)))
