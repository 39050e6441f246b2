"""Games: by their spelling, from a function, or from a directed graph."""

from __future__ import annotations

import functools
import json
import os
from collections.abc import Callable, Hashable, Iterable
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from . import _core
from ._errors import InputError, warn
from ._nodes import NamedGraph, is_directed, is_graph
from ._numbers import size
from ._rules import Rule

if TYPE_CHECKING:
    from ._positions import Position

GraphFormat = Literal["edges", "adjacency", "counted"]
_GRAPH_FORMATS = (None, "edges", "adjacency", "counted")


def game_options(board: tuple[int, int] | str | None, graph_format: GraphFormat | None) -> _core.GameOptions:
    if graph_format not in _GRAPH_FORMATS:
        raise InputError(f"graph_format is one of {_GRAPH_FORMATS}, not {graph_format!r}", "graph_format")
    if board is not None and not isinstance(board, str):
        board = "x".join(str(size(side, "a side of the board")) for side in board)
    return _core.GameOptions(board or "", _GRAPH_FORMATS.index(graph_format))


_NO_OPTIONS = game_options(None, None)


class Game:
    """The rules of a game. Calling it gives a `Position`, and threads may share it.

    >>> knight = Game("knight", board=(15, 15))
    >>> knight([(4, 1), (7, 7)]) + Game("nim")(3)
    <Position knight 4,1 7,7 + nim 3>
    """

    def __init__(
        self,
        spelling: str | os.PathLike[str],
        *,
        board: tuple[int, int] | str | None = None,
        graph_format: GraphFormat | None = None,
    ) -> None:
        """Reads any GAME of the command line, such as "kayles", "0.137", "sub:1,3,4" or a file of Lua.

        `board` bounds a grid game. `graph_format` settles a graph's file that could be read in two ways.
        """
        if not isinstance(spelling, str | os.PathLike):
            raise TypeError(f"a game is a text such as 'kayles', or a Game, not {type(spelling).__name__}")
        options = game_options(board, graph_format)
        self._adopt(_core.Game(os.fspath(spelling), options))
        self._options = options
        if not _may_read_a_file(self.name):
            self._identity: Hashable = (self.name, str(board))
        for doubt in self._native.warnings():
            warn(doubt)

    def _adopt(self, native: _core.Game) -> None:
        self._native = native
        self._options = _NO_OPTIONS
        self._coordinates = native.coordinates()
        self._identity = object()
        self._rule: Rule | None = None
        self._graph: NamedGraph | None = None

    @classmethod
    def _of(cls, native: _core.Game) -> Game:
        game = cls.__new__(cls)
        game._adopt(native)
        return game

    @classmethod
    def from_moves(
        cls,
        moves: Callable[[Any], Iterable[Hashable]],
        split: Callable[[Any], Iterable[Hashable]] | None = None,
        canonical: Callable[[Any], Hashable] | None = None,
        *,
        weight: Callable[[Any], int] | None = None,
        name: str = "rule",
    ) -> Game:
        """A game of your own, in which a position is any hashable value.

        moves: gives the positions after each move, and the same ones whenever it is asked.
        split: gives the independent parts of a position. With it, `moves` is asked about parts, and a pruning search
            visits few of them. For misère play it must keep every part that has a move.
        canonical: gives one form for all parts that play alike, such as the least of a board's reflections.
        weight: gives about how many moves a part lasts, so that the search can try small ones first. Unless told, that
            is its `len`, or its count of 1 bits.

        >>> half = Game.from_moves(lambda n: [n - k for k in range(1, n // 2 + 1)])
        >>> [move.result.data for move in half(5).moves()]
        [4, 3]
        """
        for function in (moves, *filter(None, (split, canonical, weight))):
            if not callable(function):
                raise TypeError(f"a rule is a function, not {type(function).__name__}")
        rule = Rule(moves, split, canonical, weight)
        game = cls._of(_core.Game.from_rule(name, rule, split is not None))
        game._rule = rule
        return game

    @classmethod
    def from_graph(cls, graph: Any, *, cycles: bool = False, name: str = "graph") -> Game:
        """Tokens that slide along the edges of a networkx `DiGraph`, of a list of pairs, or of a dict of lists.

        A position is a node, or a list of nodes. With `cycles`, play that goes on for ever is a draw.
        """
        if is_graph(graph) and not is_directed(graph):
            raise InputError("the edges of this graph have no direction; use graph.to_directed() for both ways", "game")
        named = NamedGraph(graph)
        try:
            game = cls._of(_core.Game.from_edges(name, named.native(), cycles))
        except InputError as error:
            cause, is_cycle, _ = str(error).partition("; digraph: in place of")
            raise InputError(cause + ("; pass cycles=True to allow that" if is_cycle else ""), error.about) from None
        game._graph = named
        return game

    @property
    def name(self) -> str:
        """As it was spelled."""
        return self._native.name()

    def __call__(self, position: Any, *, root: Any = None) -> Position:
        """The same as `Position(self, position, root=root)`."""
        from ._positions import Position

        return Position(self, position, root=root)

    def __eq__(self, other: object) -> bool:
        return self._identity == other._identity if isinstance(other, Game) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._identity)

    def __repr__(self) -> str:
        return f"<Game {self.name}>"


GameLike = Game | str | os.PathLike[str]


def _may_read_a_file(spelling: str) -> bool:
    lower = spelling.strip().lower()
    return lower.endswith(".lua") or lower.startswith(("dag:", "digraph:"))


@functools.lru_cache(maxsize=64)
def _remembered(spelling: str) -> Game | None:
    return None if _may_read_a_file(spelling) else Game(spelling)


def as_game(game: GameLike) -> Game:
    if isinstance(game, str):
        return _remembered(game) or Game(game)
    return game if isinstance(game, Game) else Game(game)


def numbered(game: GameLike) -> Game:
    """For a question about a range of heaps."""
    rules = as_game(game)
    if rules._graph is not None and rules._graph.nodes != list(range(len(rules._graph.nodes))):
        raise InputError("this asks about a range of nodes, so they must be 0, 1, 2 and so on, in that order", "range")
    return rules


def checkpoint_path(game: Game, checkpoint: str | os.PathLike[str] | None) -> str:
    if checkpoint and game._rule is not None:
        raise InputError("a game of Game.from_moves has no checkpoint: no file could tell its rule", "checkpoint")
    return os.fspath(checkpoint or "")


class NamedGame(NamedTuple):
    """A game that has a name, with another spelling of it, if any, and its rule in a line."""

    name: str
    same_as: str
    rule: str


def games() -> list[NamedGame]:
    """The games that have a name."""
    return [NamedGame(**game) for game in json.loads(_core.named_games())["games"]]
