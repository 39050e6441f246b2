"""The keywords of `solve`, of which other questions take some."""

from collections.abc import Callable, Mapping
from typing import Any, Literal, TypedDict

from . import _core
from ._arguments import File, Size, encoded, lua, optional_size, size
from ._errors import InputError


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
        A formula in x, y, z and w serves tuples.
    method: "minimax" searches the whole game tree, with `memo`, `mirror` and `table` unless they are False.
    max_nodes: bounds that search, and one in misère play.
    checkpoint: a file to save the search of a board or a graph to, and to resume from, at least each
        `checkpoint_every` seconds.
    certificate: a file for the proof of the search of Cram, a graph game, a game on sets or Sprouts, for `verify`.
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
    checkpoint: File | None
    checkpoint_every: float
    certificate: File | None


def _one_of(*words: str) -> Callable[[Any, str], int]:
    """They are in the order of the library's enum."""

    def index(word: Any, name: str) -> int:
        if word not in words:
            raise InputError(f"{name} is one of {list(words)}, not {word!r}")
        return words.index(word)

    return index


def _flag(given: Any, name: str) -> bool:
    if isinstance(given, str):
        raise TypeError(f"{name} is True or False, not a text")
    return bool(given)


_CONVERTERS: dict[str, Callable[[Any, str], Any]] = {
    "moves": _one_of("none", "one", "all"),
    "method": _one_of("grundy", "minimax"),
    "max_moves": size,
    "max_nodes": size,
    "max_options": size,
    "limit": optional_size,
    "formula": lua,
    "checkpoint": lambda path, _: encoded(path),
    "certificate": lambda path, _: encoded(path),
    "checkpoint_every": lambda seconds, _: float(seconds),
}
_USUAL = _core.SolveOptions({})


def native_options(given: Mapping[str, Any], allowed: Any = SolveOptions) -> _core.SolveOptions:
    if not given:
        return _USUAL
    if unknown := given.keys() - allowed.__optional_keys__:
        raise TypeError(f"unexpected keyword argument {min(unknown)!r}")
    return _core.SolveOptions({name: (_CONVERTERS.get(name) or _flag)(value, name) for name, value in given.items()})
