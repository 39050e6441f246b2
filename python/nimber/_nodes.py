"""Graphs whose nodes are any objects.

The library wants names that are distinct, plain words. So it gets a tag for each node, and every text that comes back
has its tags replaced.
"""

import itertools
import re
import weakref
from collections.abc import Hashable, Iterable
from typing import Any

from . import _core

_TAG = re.compile(r"«(\d+)\.(\d+)»")
_serials = itertools.count()
_living: "weakref.WeakValueDictionary[int, NamedGraph]" = weakref.WeakValueDictionary()


def is_graph(thing: object) -> bool:
    return hasattr(thing, "nodes") and hasattr(thing, "edges")


def is_directed(graph: Any) -> bool:
    return is_graph(graph) and graph.is_directed()


class NamedGraph:
    """A copy of a networkx graph, of a list of edges, or of a dict from each node to those that its edges reach."""

    def __init__(self, graph: Any) -> None:
        nodes: Iterable[Hashable] = ()
        edges: Iterable[tuple[Hashable, Hashable]] = graph
        if is_graph(graph):
            nodes, edges = graph.nodes, graph.edges()
        elif isinstance(graph, dict):
            nodes, edges = graph, ((node, other) for node, others in graph.items() for other in others)
        self.index = {node: at for at, node in enumerate(nodes)}
        number = self.index.setdefault
        self.edges = [(number(a, len(self.index)), number(b, len(self.index))) for a, b in edges]
        self.nodes = list(self.index)
        self._serial = next(_serials)
        self._names: list[str] = []
        _living[self._serial] = self

    def native(self) -> _core.Graph:
        return _core.Graph(len(self.nodes), self.edges, [self.tag(at) for at in range(len(self.nodes))])

    def has(self, node: object) -> bool:
        return isinstance(node, Hashable) and node in self.index

    def tag(self, at: int) -> str:
        return f"«{self._serial}.{at}»"

    def name(self, at: int) -> str:
        if not self._names:
            names = [str(node) for node in self.nodes]
            # As with 1 beside "1".
            are_clear = len(set(names)) == len(names) and all(name.strip() and name.isprintable() for name in names)
            self._names = names if are_clear else [repr(node) for node in self.nodes]
        return self._names[at]


def nodes_in(text: str) -> tuple[Hashable, ...]:
    return tuple(_living[int(serial)].nodes[int(at)] for serial, at in _TAG.findall(text) if int(serial) in _living)


def in_users_names(text: str) -> str:
    def name_of(tag: re.Match[str]) -> str:
        graph = _living.get(int(tag[1]))
        return graph.name(int(tag[2])) if graph and int(tag[2]) < len(graph.nodes) else tag[0]

    return _TAG.sub(name_of, text) if "«" in text else text
