"""Solving one position, or many."""

from __future__ import annotations

import os
import threading
import time
from collections.abc import Callable, Iterable, Iterator, Sized
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, TypedDict, cast

from . import _core
from ._errors import InputError, LimitError
from ._games import GameLike, as_game, checkpoint_path
from ._limits import Limits, native_limits, watchers
from ._numbers import LARGEST, Size, lua, optional_size, size
from ._positions import Move, Position
from ._solutions import Outcome, Solution
from ._terms import plain

if TYPE_CHECKING:
    from typing_extensions import Unpack


class SolveOptions(TypedDict, total=False):
    """The keywords of `solve`, beside those of `Limits`. Each is as the flag of `nimber solve` with that name.

    misere: whoever makes the last move loses.
    loopy: lets play return to a position. Play that goes on for ever is a draw.
    moves: lists "one" winning move, "all" up to `max_moves`, or "none".
    count_moves, count_nodes, explain, tree: ask for `winning_moves`, `nodes`, `explanation` and `tree`.
    max_options: how many of its first options the explanation lists for each part.
    outcome_only: leaves out the value, which can save most of a search.
    limit: the largest heap to compute.
    formula, assume_pattern: give larger heaps their values, by an expression of Lua in n or by an observed pattern.
    method: "minimax" searches the whole game tree, with `memo`, `mirror` and `table` unless they are False.
    max_nodes: bounds that search, and one in misère play.
    checkpoint: a file to save the search of a board or a graph to, and to resume from, at least each
        `checkpoint_every` seconds.
    """

    misere: bool
    loopy: bool
    moves: Literal["none", "one", "all"]
    max_moves: Size
    count_moves: bool
    count_nodes: bool
    explain: bool
    max_options: Size
    tree: bool
    outcome_only: bool
    limit: Size | None
    formula: str | None
    assume_pattern: bool
    method: Literal["grundy", "minimax"]
    memo: bool
    mirror: bool
    table: bool
    max_nodes: Size
    checkpoint: str | os.PathLike[str] | None
    checkpoint_every: float


class OptionsAndLimits(SolveOptions, Limits, total=False):
    pass


def _one_of(choices: Any, word: str, name: str) -> Any:
    if word not in choices.__members__:
        raise InputError(f"{name} is one of {list(choices.__members__)}, not {word!r}")
    return choices[word]


_CONVERTERS: dict[str, Callable[[Any, str], Any]] = {
    "moves": lambda word, name: _one_of(_core.Listing, word, name),
    "method": lambda word, name: _one_of(_core.Method, word, name),
    "max_moves": size,
    "max_nodes": size,
    "max_options": size,
    "limit": optional_size,
    "formula": lua,
    "checkpoint": lambda path, _: os.fspath(path or ""),
    "checkpoint_every": lambda seconds, _: float(seconds),
}
_OF_MINIMAX = {"memo", "mirror", "table", "max_nodes"}
_USUAL = _core.SolveOptions()


def native_options(given: SolveOptions) -> _core.SolveOptions:
    if not given:
        return _USUAL
    options = _core.SolveOptions()
    for name, value in given.items():
        if name not in SolveOptions.__optional_keys__:
            raise TypeError(f"unexpected keyword argument {name!r}")
        if name not in _CONVERTERS and isinstance(value, str):
            raise TypeError(f"{name} is True or False, not a text")
        converted = _CONVERTERS[name](value, name) if name in _CONVERTERS else bool(value)
        setattr(options.minimax if name in _OF_MINIMAX else options, name, converted)
    return options


def _take_limits(given: OptionsAndLimits) -> Limits:
    keywords = cast(dict[str, Any], given)
    return cast(Limits, {name: keywords.pop(name) for name in Limits.__optional_keys__.intersection(keywords)})


def _position_of(game: GameLike | Position, position: Any, root: Any) -> Position:
    if not isinstance(game, Position):
        if position is ...:
            raise TypeError("a position must follow the game")
        return Position(game, position, root=root)
    if position is not ... or root is not None:
        raise TypeError("a Position has its game; give nothing more beside it")
    return game


def _solve_own(
    position: Position, options: SolveOptions, run: Callable[[_core.SolveOptions], _core.Solution]
) -> Solution:
    """The library counts the moves between canonical parts, so those of the position itself are listed and counted."""
    for term in position._terms:
        checkpoint_path(term.game, options.get("checkpoint"))
    counts = options.get("count_moves", False)
    listing = {"moves": "all", "max_moves": LARGEST, "count_moves": False} if counts else {}
    solution = Solution(position, run(native_options(cast(SolveOptions, {**options, **listing}))))
    moves = solution.moves
    most = {"none": 0, "one": 1}.get(options.get("moves", "one"), size(options.get("max_moves", 10_000), "max_moves"))
    solution._count = len(moves) if counts and not solution.moves_truncated else None
    solution._is_cut_short = options.get("moves") == "all" and len(moves) > most
    del moves[most:]
    return solution


def solve(
    game: GameLike | Position, position: Any = ..., *, root: Any = None, **options: Unpack[OptionsAndLimits]
) -> Solution:
    """Who wins a position, its value and a winning move. It takes a game and a position, or a `Position`.

    `Position` tells the forms of a position, and `SolveOptions` and `Limits` the keywords.

    >>> solve("nim", [3, 4, 5])
    <Solution WIN, value 2: take 2 from the heap of 3 (number 1), leaving 1>
    >>> solve("nim", [1, 1], misere=True).outcome
    <Outcome.WIN: 1>
    """
    solved = _position_of(game, position, root)
    limits = native_limits(_take_limits(options) if options else {})
    if (len(solved._terms) > 1 or solved._terms[0].game._rule is not None) and solved._has_own_rules():
        return _solve_own(solved, options, lambda native: _core.solve(solved._native, native, limits))
    return Solution(solved, _core.solve(solved._native, native_options(options), limits))


class Solver:
    """Solves many positions, and keeps its tables from one to the next. The time limit is for each.

    Threads that share one take turns.
    """

    def __init__(self, **limits: Unpack[Limits]) -> None:
        self._native = _core.Solver(native_limits(limits))
        self._lock = threading.RLock()
        self._is_busy = False

    @contextmanager
    def _turn(self) -> Iterator[_core.Solver]:
        with self._lock:
            if self._is_busy:
                raise RuntimeError("a Solver cannot be used by a rule that it is solving")
            try:
                self._is_busy = True
                yield self._native
            finally:
                self._is_busy = False

    def solve(
        self, game: GameLike | Position, position: Any = ..., *, root: Any = None, **options: Unpack[SolveOptions]
    ) -> Solution:
        """As `nimber.solve`."""
        solved = _position_of(game, position, root)
        with self._turn() as solver:
            if solved._has_own_rules():
                return _solve_own(solved, options, lambda native: solver.solve(solved._native, native))
            return Solution(solved, solver.solve(solved._native, native_options(options)))

    def reply(self, position: Position, **options: Unpack[SolveOptions]) -> Move | None:
        """The engine's move: one that wins, else one that draws, else a small one. None if the game is over."""
        with self._turn() as solver:
            move = solver.reply(position._native, native_options(options))
        return None if move is None else position._lift([move])[0]


class SweepRow(NamedTuple):
    """One position of a sweep, as it was given. If a limit stopped it, `status` is "limit", and it has no outcome."""

    position: Any
    status: Literal["solved", "limit"]
    outcome: Outcome | None
    value: int | None
    seconds: float


def sweep(
    game: GameLike, positions: Iterable[Any], *, root: Any = None, **options: Unpack[OptionsAndLimits]
) -> list[SweepRow]:
    """The outcome and value of each position. `time_limit` is for each, and one that passes a limit stops no other.

    Tables last from one position to the next, so list a family in rising order.

    >>> [row.value for row in sweep("cram", [f"2x{n}" for n in range(1, 6)])]
    [1, 0, 1, 0, 1]
    """
    if isinstance(positions, str):
        raise TypeError("positions is a list of positions, not one text")
    positions, limits = plain(positions), _take_limits(options)
    rules, solver, watch = as_game(game), Solver(**limits), watchers(limits.get("progress", True))()
    each = cast(SolveOptions, {"moves": "none", **options})
    total = len(positions) if isinstance(positions, Sized) else 0
    rows: list[SweepRow] = []
    start = told = time.perf_counter()
    try:
        for given in positions:
            position, before = Position(rules, given, root=root), time.perf_counter()
            try:
                solution = solver.solve(position, **each)
                rows.append(SweepRow(given, "solved", solution.outcome, solution.value, time.perf_counter() - before))
            except LimitError:
                rows.append(SweepRow(given, "limit", None, None, time.perf_counter() - before))
            if time.perf_counter() - told > 0.2:
                told = time.perf_counter()
                text = f"{len(rows)}{f' of {total}' if total else ''} positions swept"
                watch(("positions swept", len(rows), total, told - start, len(rows) / (told - start), text))
    finally:
        watch(None)
    return rows
