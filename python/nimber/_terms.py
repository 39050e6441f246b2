"""A position of one game: what the library has of it, and the form in which the user gave it."""

from __future__ import annotations

import re
from collections.abc import Hashable, Iterable, Iterator, Mapping, Set
from itertools import islice
from typing import Any, Literal

from . import _core
from ._errors import InputError, warn
from ._games import Game
from ._nodes import NamedGraph, in_users_names, is_directed, is_graph
from ._numbers import LARGEST, size
from ._rules import Keys, Rule, shown

Form = Literal["text", "one", "list"]
_NUMBERS = re.compile(r"(\d+(?:,\d+)*)(?::(\d+))?")
# A longer list is better read in its spelling, which has counts.
_LONGEST_LIST = 10**7
_NO_HEADS = "T"


class Term:
    """Of a game that the library knows."""

    __slots__ = ("form", "game", "native")

    def __init__(self, game: Game, native: _core.Position, form: Form) -> None:
        self.game = game
        self.native = native
        self.form = form

    def text(self) -> str:
        return in_users_names(self.native.text())

    def data(self) -> Any:
        parts = None if self.form == "text" else self._parts()
        if parts is None:
            return self.text()
        return parts[0] if self.form == "one" and len(parts) == 1 else parts

    def _parts(self) -> list[Any] | None:
        if self.game._graph is not None:
            return [self.game._graph.nodes[key] for key in self.native.part_keys()]
        parts: list[Any] = []
        for word in self.native.text().split():
            found = _NUMBERS.fullmatch(word)
            if not found:
                return [] if word == _NO_HEADS else None
            if len(parts) + int(found[2] or 1) > _LONGEST_LIST:
                return None
            numbers = tuple(map(int, found[1].split(",")))
            is_tuple = len(numbers) > 1 and self.game.name.lower() != "chomp"
            parts += ([numbers] if is_tuple else list(numbers)) * int(found[2] or 1)
        return parts

    def graph(self) -> NamedGraph | None:
        return self.game._graph

    def after(self, native: _core.Position) -> Term:
        return Term(self.game, native, self.form)

    def moves(self, most: int | None, limits: _core.Limits) -> Iterator[tuple[str, list[Term]]]:
        """Each with what it leaves in the place of this term."""
        return ((move.description, [self.after(move.result)]) for move in self.native.moves(most, limits))


class GraphTerm(Term):
    """Of a game that is played on a graph of the user's."""

    __slots__ = ("_graph", "has_root")

    def __init__(self, game: Game, native: _core.Position, graph: NamedGraph, has_root: bool) -> None:
        super().__init__(game, native, "list")
        self._graph = graph
        self.has_root = has_root

    def graph(self) -> NamedGraph:
        return self._graph

    def taken(self) -> list[int]:
        """Without a root, its spelling is a code in graph6 and then the numbers of these."""
        return [int(word) for word in self.native.text().split()[2:]]

    def text(self) -> str:
        start = f"a graph of {len(self._graph.nodes)} nodes"
        if self.has_root:
            return f"{start}, {in_users_names(self.native.text().partition(' ')[2])}"
        return start + (f" without {', '.join(map(self._graph.name, self.taken()))}" if self.taken() else "")

    def data(self) -> Any:
        if self.has_root:
            return self.text()
        taken = set(self.taken())
        return [node for at, node in enumerate(self._graph.nodes) if at not in taken]

    def after(self, native: _core.Position) -> Term:
        return GraphTerm(self.game, native, self._graph, self.has_root)


class OwnTerm(Term):
    """Of `Game.from_moves`. The library sees only its canonical parts, so moves are told from the position itself."""

    __slots__ = ("keys", "position", "rule")

    def __init__(self, game: Game, rule: Rule, position: Hashable) -> None:
        self.rule = rule
        self.position = position
        self.keys = rule.keys_of(position)
        super().__init__(game, _core.Position.from_keys(game._native, self.keys or (rule.nothing,)), "one")

    def text(self) -> str:
        return shown(self.position)

    def data(self) -> Any:
        return self.position

    def keys_in(self, native: _core.Position) -> Keys:
        return tuple(sorted(key for key in native.part_keys() if key != self.rule.nothing))

    def options(self) -> Iterator[tuple[str, list[Term], Keys]]:
        """Each with the keys of all that it leaves. It is a sum of parts if the rule knows no moves of the whole."""
        parts = self.rule.parts_of(self.position)
        if parts == [self.position]:
            return self._replacing(self.position, self.rule.moves(self.position), [], ())
        by_parts = [option for at in range(len(parts)) for option in self._in_part(parts, at)]
        try:
            whole = list(self._replacing(self.position, self.rule.moves(self.position), [], ()))
        except Exception:
            return iter(by_parts)
        return iter(whole if {keys for *_, keys in whole} == {keys for *_, keys in by_parts} else by_parts)

    def _in_part(self, parts: list[Hashable], at: int) -> Iterator[tuple[str, list[Term], Keys]]:
        others = parts[:at] + parts[at + 1 :]
        terms: list[Term] = [PartTerm(self.game, self.rule, part) for part in others]
        return self._replacing(parts[at], self.rule.moves(parts[at]), terms, tuple(map(self.rule.key_of_part, others)))

    def _replacing(
        self, before: Hashable, afters: Iterable[Hashable], others: list[Term], other_keys: Keys
    ) -> Iterator[tuple[str, list[Term], Keys]]:
        for after in dict.fromkeys(afters):
            term = OwnTerm(self.game, self.rule, after)
            yield f"replace {shown(before)} by {shown(after)}", [term, *others], tuple(sorted(term.keys + other_keys))

    def moves(self, most: int | None, limits: _core.Limits) -> Iterator[tuple[str, list[Term]]]:
        return ((description, terms) for description, terms, _ in islice(self.options(), most))


class PartTerm(OwnTerm):
    """What `split` gave, which it need not be able to split again."""

    __slots__ = ()

    def __init__(self, game: Game, rule: Rule, part: Hashable) -> None:
        self.rule = rule
        self.position = part
        self.keys = (rule.key_of_part(part),)
        Term.__init__(self, game, _core.Position.from_keys(game._native, self.keys), "one")

    def options(self) -> Iterator[tuple[str, list[Term], Keys]]:
        return self._replacing(self.position, self.rule.moves(self.position), [], ())


def _number(number: Any) -> str:
    return str(number if type(number) is int and 0 <= number <= LARGEST else size(number, "a number of the position"))


def _word(part: Any) -> str:
    if isinstance(part, tuple | list):
        return ",".join(map(_number, part))
    if isinstance(part, range) and part.step == 1 and part:
        return f"{_number(part.start)}..{_number(part.stop - 1)}"
    return part if isinstance(part, str) else _number(part)


def _spelling(game: Game, position: Any) -> tuple[str, Form]:
    if isinstance(position, str):
        return position, "text"
    # Plain heaps are the usual case, and the tests below would cost more than solving them.
    are_heaps = type(position) is list and game._coordinates == 1
    if are_heaps and all(type(heap) is int and 0 <= heap <= LARGEST for heap in position):
        return " ".join(map(str, position)), "list"
    if isinstance(position, Mapping):
        if game.name.lower() == "staircase":
            raise InputError("a staircase is the list of its counts, from the floor upward", "position")
        return " ".join(f"{_word(part)}:{_number(count)}" for part, count in position.items()), "list"
    if isinstance(position, bytes | bytearray) or not isinstance(position, Iterable):
        return _number(position), "one"
    parts = list(position)
    # A rule in Lua may take tuples beside heaps.
    if (
        game._coordinates == 1
        and "lua" not in game.name.lower()
        and any(isinstance(part, tuple | list) for part in parts)
    ):
        raise InputError(f"a position of {game.name} is a flat list of numbers; sweep takes many", "position")
    if game._coordinates > 1 and parts and not any(isinstance(part, tuple | list | str) for part in parts):
        return _word(parts), "one"
    if game.name.lower() == "cram":
        return ("/" if all(isinstance(part, str) for part in parts) else "x").join(map(_word, parts)), "text"
    return " ".join(map(_word, parts)), "list"


def _numbers_of_nodes(graph: NamedGraph, nodes: Any) -> list[int]:
    listed = nodes if isinstance(nodes, list | set) else [nodes]
    for node in listed:
        if not graph.has(node):
            raise InputError(f"the graph has no node {shown(node)}", "position")
    return [graph.index[node] for node in listed]


def _on_graph(game: Game, graph: Any, root: Any) -> Term:
    if is_directed(graph):
        raise InputError("this graph is directed; Game.from_graph slides tokens along its edges", "position")
    named = NamedGraph(graph)
    roots = [] if root is None else _numbers_of_nodes(named, root)
    native = _core.Position.from_graph(game._native, named.native(), roots)
    for doubt in native.warnings():
        warn(doubt)
    return GraphTerm(game, native, named, bool(roots))


def plain(given: Any) -> Any:
    """NumPy's arrays and numbers as Python's."""
    if hasattr(given, "columns"):
        raise TypeError("a table is no position; give one of its columns, or its to_numpy()")
    return given.tolist() if hasattr(given, "tolist") else given


def _is_list_of_edges(game: Game, position: Any) -> bool:
    return (
        game._coordinates == 0
        and game.name.lower() != "cram"
        and isinstance(position, list | tuple | Set)
        and bool(position)
        and all(isinstance(edge, tuple | list) and len(edge) == 2 for edge in position)
    )


def terms_of(game: Game, position: Any, root: Any) -> list[Term]:
    """There are several for a spelling with a `+`, and for a list in a game of one's own."""
    position = position if type(position) in (str, int, list) else plain(position)
    may_be_graph = game._rule is None and game._graph is None and type(position) is not str
    if may_be_graph and (is_graph(position) or _is_list_of_edges(game, position)):
        return [_on_graph(game, position, root)]
    if root is not None:
        raise InputError("a root goes with a networkx graph, or a list of edges", "position")
    if game._rule is not None:
        if isinstance(position, list) and not position:
            raise InputError("the list of positions is empty", "position")
        return [OwnTerm(game, game._rule, one) for one in (position if isinstance(position, list) else [position])]
    if game._graph is not None:
        native = _core.Position.from_keys(game._native, _numbers_of_nodes(game._graph, position))
        return [Term(game, native, "list" if isinstance(position, list | set) else "one")]
    spelling, form = _spelling(game, position)
    if not spelling and form == "list":
        spelling = _NO_HEADS if game.name.lower().startswith("coins:") else "0" if game._coordinates == 1 else ""
    native = _core.Position.read(game._native, spelling, game._options)
    for doubt in native.warnings():
        warn(doubt)
    if "+" not in spelling:
        return [Term(game, native, form)]
    return [Term(Game._of(term.game()) if at else game, term, "text") for at, term in enumerate(native.terms())]
