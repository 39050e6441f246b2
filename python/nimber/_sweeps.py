"""Solving a family of positions, with rows that may be saved and resumed."""

from __future__ import annotations

import os
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from . import _core
from ._arguments import File, encoded
from ._data import plain, plain_graph
from ._errors import InputError
from ._fingerprints import Teller, Untold, digest
from ._games import Game, GameLike, Position, as_game
from ._limits import native_limits, take_limits
from ._nodes import NamedGraph, is_graph
from ._options import native_options
from ._solutions import OUTCOMES, Outcome
from ._solving import OptionsAndLimits
from ._terms import audited

if TYPE_CHECKING:
    from typing_extensions import Unpack

# The name of a row is cut here, and ends in a digest of the whole.
_LONGEST_NAME = 200


class SweepRow(NamedTuple):
    """One position of a sweep, as it was given. If a limit stopped it, `status` is "limit", and it has no outcome."""

    position: Any
    status: Literal["solved", "limit"]
    outcome: Outcome | None
    value: int | None
    seconds: float


def _essence_of(game: Game) -> Any:
    """What makes its moves, in an order that is the same in every process."""
    recipe: Any = game._recipe
    first = recipe.args[0]
    if game._shape.kind is _core.Kind.elements:
        return {(frozenset(needs), frozenset(takes)) for needs, takes in first}
    if isinstance(first, NamedGraph):
        return set(first.nodes), set(first.edges()), recipe.args[1]
    return recipe.args


def _version_of(game: Game) -> str:
    try:
        return digest(Teller().tell(_essence_of(game)))
    except (Untold, RecursionError) as untold:
        what = untold if isinstance(untold, Untold) else "data that holds itself"
        raise InputError(
            f"the game depends on {what}, so no file can tell whether it has changed; give a version, such as "
            "version='1', and another whenever its moves change",
            "game",
        ) from None


def _is_text(game: Game, given: Any) -> bool:
    return isinstance(given, str | bytes | os.PathLike if game._shape.kind is _core.Kind.graph else str)


def _lone_term(game: Game, given: Any, root: Any) -> Position:
    position = Position(game, given, root=root)
    if any(term.game != game for term in position._terms) or (len(position._terms) > 1 and game._rule is None):
        raise InputError("a saved row takes a sum of several terms only as a text, such as '3 + king 2,3'", "position")
    return position


def _spelling(game: Game, given: Any, root: Any) -> bytes:
    if _is_text(game, given) and root is None:
        return encoded(given)
    return encoded(_lone_term(game, given, root)._native.text())


def _named(game: Game, given: Any, root: Any, teller: Teller) -> tuple[str, Position]:
    if game._shape.kind is not _core.Kind.graph or not game._is_spelled:
        position = _lone_term(game, given, root)
        data = position.data
        if game._shape.kind is _core.Kind.elements and not isinstance(data, str):
            data = frozenset(data)
    elif isinstance(given, Position) or _is_text(game, given):
        raise InputError("for saved rows, give every position as a graph, or every one as a text", "position")
    else:
        position, data = Position(game, given, root=root), plain_graph(given)
        if is_graph(data):
            data = list(data.nodes), "arrows" if data.is_directed() else "edges", list(data.edges())
        elif not isinstance(data, list | tuple | set | dict):
            raise InputError("for saved rows, give each graph as a networkx graph or a list of edges", "position")
        data = data if root is None else (data, plain(root))
    try:
        name = teller.tell(data)
    except Untold as untold:
        advice = "give a version for records and enums, or use numbers, texts, tuples and sets"
        raise InputError(f"no row can name a position that holds {untold}; {advice}", "position") from None
    return name if len(name) <= _LONGEST_NAME else f"{name[:_LONGEST_NAME]}... {digest(name)}", position


def _saved_rows(
    game: Game, given: list[Any], root: Any, version: str | None, saving: tuple[bytes, _core.SolveOptions, _core.Limits]
) -> list[tuple[int | None, int | None, float]]:
    def is_users_graph(each: Any) -> bool:
        if isinstance(each, Position):
            return each._terms[0].graph is not None
        return game._shape.kind is _core.Kind.graph and not _is_text(game, each)

    if game._is_spelled and version is not None:
        raise TypeError("a game that is spelled needs no version")
    if game._is_spelled and not any(is_users_graph(each) for each in given):
        spellings = [_spelling(game, each, root) for each in given]
        return _core.sweep_spelled(game._native, game._options, spellings, *saving)
    if version is not None and not (isinstance(version, str) and version):
        raise TypeError("version is a text that is not empty, such as '1'")
    teller = Teller(trusts_classes=version is not None)
    version = version or ("" if game._is_spelled else _version_of(game))
    named = [_named(game, each, root, teller) for each in given]
    with audited([term for _, position in named for term in position._terms], saving[2]):
        return _core.sweep_named([(name, position._native) for name, position in named], version, *saving)


def _rows_of(given: Iterable[Any], rows: list[tuple[int | None, int | None, float]]) -> list[SweepRow]:
    return [
        SweepRow(each, "limit", None, None, seconds)
        if outcome is None
        else SweepRow(each, "solved", OUTCOMES[outcome], value, seconds)
        for each, (outcome, value, seconds) in zip(given, rows, strict=True)
    ]


def sweep(
    game: GameLike,
    positions: Iterable[Any],
    *,
    root: Any = None,
    output: File | None = None,
    version: str | None = None,
    **options: Unpack[OptionsAndLimits],
) -> list[SweepRow]:
    """The outcome and value of each position. `time_limit` is for each, and one that passes a limit stops no other.

    They are spread over the threads. Tables last from one position to the next, so list a family in rising order.

    output: a file of CSV, as the command writes it. Each row is saved as it ends, and a later sweep skips those that
        the file has. It refuses a file whose rows answer another question. Of the keywords of `solve`, it goes with
        `misere` and `loopy`.
    version: a text that you change whenever the moves of your own game do. Unless told, it is a digest of the rule's
        code and of all the data that it reads, and a rule that reads what no digest covers is refused.

    >>> [row.value for row in sweep("cram", [f"2x{n}" for n in range(1, 6)])]
    [1, 0, 1, 0, 1]
    """
    if isinstance(positions, str | bytes):
        raise TypeError("positions is a list of positions, not one text")
    rules, given, limits = as_game(game), list(plain(positions)), take_limits(options)
    rules._checkpoint(options.get("checkpoint"))
    if rules._rule is not None and rules._rule.needs_gil:
        limits["threads"] = 1
    asked = native_options(options), native_limits(limits)
    if output is None:
        if version is not None:
            raise TypeError("a version goes with an output")
        read = [Position(rules, each, root=root) for each in given]
        with audited([term for position in read for term in position._terms], asked[1]):
            rows = _core.sweep([position._native for position in read], *asked)
    elif unsaved := options.keys() - {"misere", "loopy"}:
        raise TypeError(f"a saved row cannot tell {min(unsaved)}, so that does not go with output")
    else:
        rows = _saved_rows(rules, given, root, version, (encoded(output), *asked)) if given else []
    return _rows_of(given, rows)


def sweep_roots(game: GameLike, graph: Any, **options: Unpack[OptionsAndLimits]) -> list[SweepRow]:
    """A sweep of "geography" from every start, or of "hackenbush" on every ground. Each row's `position` is its node.

    One analysis of the graph serves them all. It is a networkx graph, a list of edges, a family or the path of a file.

    >>> [row.value for row in sweep_roots("hackenbush", [(0, 1), (1, 2), (2, 3)])]
    [3, 3, 3, 3]
    >>> [row.position for row in sweep_roots("geography", "path:5") if row.outcome is Outcome.LOSE]
    ['1', '3', '5']
    """
    rules, limits = as_game(game), take_limits(options)
    asked = native_options(options), native_limits(limits)
    if isinstance(graph, str | bytes | os.PathLike):
        return _rows_of(*_core.sweep_roots(rules._native, encoded(graph), *asked))
    named = NamedGraph(plain_graph(graph))
    return _rows_of(named.nodes, _core.sweep_roots(rules._native, named.native, *asked)[1])
