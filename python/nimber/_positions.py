"""Positions, their sums, and moves."""

from __future__ import annotations

from collections.abc import Hashable, Iterable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from . import _core, _drawing
from ._errors import InputError
from ._games import Game, GameLike, as_game
from ._limits import Limits, native_limits
from ._nodes import in_users_names, nodes_in
from ._numbers import optional_size
from ._rules import shown
from ._terms import GraphTerm, OwnTerm, Term, plain, terms_of

if TYPE_CHECKING:
    from typing_extensions import Unpack

# A position that is played to is sought among so many moves.
_MOST_MOVES_SEARCHED = 100_000


class Position:
    """A position of a game, or a sum of positions, in which a move is a move in one of them. `+` makes sums.

    A position is given as one of these:

    - its spelling on the command line: "IIXII", "5x7" or "grid:3x4";
    - a heap, a list or an array of heaps, or a dict from heaps to their counts;
    - a tuple for a square, or a list of tuples;
    - a list of the lengths of the rows of "chomp"; the two sides of a board of "cram", or a list of its rows;
    - a networkx graph or a list of edges, with `root` for the ground of "hackenbush" or the token of "geography";
    - any hashable value, in a game of `Game.from_moves`. A list of those is their sum.

    It equals its `data`, and draws itself in a notebook.
    """

    __slots__ = ("_native", "_terms")

    def __init__(self, game: GameLike, position: Any, *, root: Any = None) -> None:
        if isinstance(position, Position):
            if position.game != as_game(game) and position.game.name != game:
                raise InputError(f"the position is one of {position.game.name}, not of that game", "position")
            self._adopt(position._terms)
        else:
            self._adopt(terms_of(as_game(game), position, root))

    def _adopt(self, terms: list[Term]) -> None:
        self._terms = terms
        natives = terms[0].native if len(terms) == 1 else _core.Position.sum([term.native for term in terms])
        self._native: _core.Position = natives

    @classmethod
    def _of(cls, terms: list[Term]) -> Position:
        position = cls.__new__(cls)
        position._adopt(terms)
        return position

    @property
    def game(self) -> Game:
        """That of its first term."""
        return self._terms[0].game

    @property
    def terms(self) -> list[Position]:
        """The positions that it is the sum of, each of one game."""
        return [Position._of([term]) for term in self._terms]

    @property
    def data(self) -> Any:
        """In the form that it was given in; for a sum, a list of those.

        For a graph it is the nodes that are left, or a text if it has a root.
        """
        return self._terms[0].data() if len(self._terms) == 1 else [term.data() for term in self._terms]

    @property
    def is_over(self) -> bool:
        """Whether there is no move."""
        return not self.moves(1)

    def moves(self, most: int | None = None, **limits: Unpack[Limits]) -> list[Move]:
        """The legal moves, or the first `most` of them."""
        most = optional_size(most, "most")
        found: list[Move] = []
        for at, term in enumerate(self._terms):
            for description, left in term.moves(None if most is None else most - len(found), native_limits(limits)):
                found.append(self._move(self._in_term(at, description), at, left))
        return found

    def play(self, move: Any) -> Position:
        """The position after a move. One that is not legal raises `InputError` with the reason.

        A move is a `Move`; a text as the command `play` takes it, such as "3 4" or "7 to 4"; a node or a pair of nodes,
        in a game on your graph; or the `data` of the position that it leaves.

        >>> Position("nim", [3, 4, 5]).play("5 to 1").play([3, 2, 1]).data
        [3, 2, 1]
        """
        if isinstance(move, Move):
            if move._before != self:
                raise InputError(f"that is a move of {move._before}, not of {self}", "move")
            return move.result
        refusal, move = None, plain(move)
        try:
            if (typed := self._typed(move)) is not None:
                return self._lift([self._native.read_move(typed, native_limits({}))])[0].result
        except InputError as error:
            refusal = error
        legal = self.moves(None if self._has_own_rules() else _MOST_MOVES_SEARCHED)
        for candidate in legal:
            if candidate.result == move or move in (candidate.description, candidate.nodes or ...):
                return candidate.result
        if refusal:
            raise refusal
        among = f" of the first {len(legal)}" if len(legal) == _MOST_MOVES_SEARCHED else ""
        raise InputError(f"no move{among} leads from {self} to {shown(move)}", "move")

    def _typed(self, move: Any) -> str | None:
        """As the library reads it, if it is for the library to read."""
        graph = self._terms[0].graph() if len(self._terms) == 1 else None
        if graph is None:
            return move if isinstance(move, str) and not all(isinstance(t, OwnTerm) for t in self._terms) else None
        nodes = move if isinstance(move, tuple) and not graph.has(move) else (move,)
        if isinstance(move, list | Position):
            return None
        if not all(map(graph.has, nodes)):
            raise InputError(f"{shown(move)} is neither a node nor a pair of nodes", "move")
        tags = [graph.tag(graph.index[node]) for node in nodes]
        if self.game._graph is None:
            return " ".join(tags)
        # A token slides from a node, which goes without saying for a lone one.
        return " to ".join(tags if len(tags) > 1 else [self._native.text(), *tags])

    def _has_own_rules(self) -> bool:
        return any(isinstance(term, OwnTerm) for term in self._terms)

    def _in_term(self, at: int, description: str) -> str:
        return description if len(self._terms) == 1 else f"{self._terms[at].game.name}: {description}"

    def _move(self, description: str, at: int, left: list[Term]) -> Move:
        result = Position._of(self._terms[:at] + left + self._terms[at + 1 :])
        return Move(in_users_names(description), result, nodes_in(description), self)

    def _lift(self, natives: Iterable[_core.Move]) -> list[Move]:
        """The library's moves as ours. In a game of one's own, one of those may stand for several, or for the same."""
        moves: list[Move] = []
        wanted: dict[int, set[tuple[int, ...]]] = {}
        for native in natives:
            results = native.result.terms()
            changed = (at for at, term in enumerate(self._terms) if not term.native.equals(results[at]))
            at = next(changed, 0) if len(results) > 1 else 0
            term = self._terms[at]
            if not isinstance(term, OwnTerm):
                moves.append(self._move(native.description, at, [term.after(results[at])]))
            elif len(results) > 1 and term.native.equals(results[at]):
                moves.append(self._move(native.description, at, [term]))
            else:
                wanted.setdefault(at, set()).add(term.keys_in(results[at]))
        for at, term in enumerate(self._terms):
            if at in wanted and isinstance(term, OwnTerm):
                found = [(text, left) for text, left, keys in term.options() if keys in wanted[at]]
                if not found:
                    raise InputError(
                        f"the moves of {term.text()} are not those of its canonical form, or they changed", "game"
                    )
                moves += [self._move(self._in_term(at, text), at, left) for text, left in found]
        return moves

    def __add__(self, other: Position) -> Position:
        return Position._of(self._terms + other._terms) if isinstance(other, Position) else NotImplemented

    def __radd__(self, other: int) -> Position:
        """For the 0 that `sum` starts with."""
        return self if isinstance(other, int) and other == 0 else NotImplemented

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Position):
            if isinstance(other, list | set) and len(self._terms) == 1 and isinstance(self._terms[0], GraphTerm):
                return len(self.data) == len(other) and all(node in self.data for node in other)
            return bool(self.data == plain(other))
        games = [[(term.game, term.graph()) for term in position._terms] for position in (self, other)]
        return games[0] == games[1] and bool(self.data == other.data)

    def __deepcopy__(self, memo: object) -> Position:
        return self

    def __hash__(self) -> int:
        return hash(_frozen(self.data))

    def __str__(self) -> str:
        if len(self._terms) == 1:
            return self._terms[0].text()
        return " + ".join(f"{term.game.name} {term.text()}" for term in self._terms)

    def __repr__(self) -> str:
        return f"<Position {self}>" if len(self._terms) > 1 else f"<Position {self.game.name} {self}>"

    def _repr_html_(self) -> str:
        return _drawing.as_html(_drawing.sum_of(self._terms))


def _frozen(data: Any) -> Hashable:
    frozen: Hashable = tuple(map(_frozen, data)) if isinstance(data, list) else data
    return frozen


@dataclass(frozen=True)
class Move:
    """A move in words, and the position that it leaves. In a game on your graph, `nodes` are those that it names."""

    description: str
    result: Position
    nodes: tuple[Hashable, ...] = field(repr=False)
    _before: Position = field(repr=False)

    def __str__(self) -> str:
        return self.description

    def _repr_html_(self) -> str:
        return _drawing.as_html(_drawing.move_of(self.description, self._before._terms, self.result._terms))
