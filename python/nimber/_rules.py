"""A game whose moves a function in Python lists, as the library asks about it."""

import reprlib
import threading
from collections.abc import Callable, Hashable, Iterable, Iterator, Sized
from typing import Any

from ._core import FIRST_OBJECT_KEY

Keys = tuple[int, ...]

_short = reprlib.Repr()
_short.maxtuple = _short.maxfrozenset = 40
_short.maxstring = _short.maxother = _short.maxlong = 200


class _Nothing:
    """The one part of a position that has none."""

    def __repr__(self) -> str:
        return "nothing"


_NOTHING = _Nothing()


def shown(position: object) -> str:
    return _short.repr(position)


def _listed(function: str, position: Hashable, given: Iterable[Hashable]) -> Iterable[Hashable]:
    """A text is iterable too, but is surely meant as one position."""
    if isinstance(given, str | bytes) or not hasattr(given, "__iter__"):
        raise TypeError(f"{function}({shown(position)}) gave {shown(given)}, and must give a list of positions")
    return given


class Rule:
    """Numbers the positions that it meets. A whole number below `FIRST_OBJECT_KEY` is its own key."""

    def __init__(
        self,
        moves: Callable[[Any], Iterable[Hashable]],
        split: Callable[[Any], Iterable[Hashable]] | None,
        canonical: Callable[[Any], Hashable] | None,
        weight: Callable[[Any], int] | None,
    ) -> None:
        self._moves = moves
        self.split = split
        self._canonical = canonical
        self._weight = weight
        self._lock = threading.RLock()
        self._positions: list[Hashable] = []
        self._keys: dict[Hashable, int] = {}
        # The search asks about a part again for each value that it tries.
        self._options: dict[int, list[Keys]] = {}
        self._parts: dict[Hashable, int] = {}
        self.nothing = self._key_of(_NOTHING)

    def moves(self, position: Hashable) -> Iterable[Hashable]:
        return _listed("moves", position, self._moves(position))

    def _key_of(self, position: Hashable) -> int:
        if type(position) is int and 0 <= position < FIRST_OBJECT_KEY:
            return position
        key = self._keys.get(position)
        if key is None:
            with self._lock:
                # The position is listed before any thread can see its key.
                self._positions.append(position)
                key = self._keys.setdefault(position, FIRST_OBJECT_KEY + len(self._positions) - 1)
        return key

    def _position_of(self, key: int) -> Hashable:
        return key if key < FIRST_OBJECT_KEY else self._positions[key - FIRST_OBJECT_KEY]

    def key_of_part(self, part: Hashable) -> int:
        if self._canonical is None:
            return self._key_of(part)
        key = self._parts.get(part)
        if key is None:
            key = self._parts[part] = self._key_of(self._canonical(part))
        return key

    def parts_of(self, position: Hashable) -> list[Hashable]:
        return [position] if self.split is None else list(_listed("split", position, self.split(position)))

    def keys_of(self, position: Hashable) -> Keys:
        """Equal for positions that the library cannot tell apart."""
        return tuple(sorted(map(self.key_of_part, self.parts_of(position))))

    def options(self, key: int) -> Iterator[int] | Iterator[Keys]:
        if key == self.nothing:
            return iter(())
        if self.split is None:
            return map(self.key_of_part, self.moves(self._position_of(key)))
        return iter(self._options[key]) if key in self._options else self._first_listing(key)

    def _first_listing(self, key: int) -> Iterator[Keys]:
        seen: dict[Keys, None] = {}
        for keys in map(self.keys_of, self.moves(self._position_of(key))):
            seen[keys] = None
            yield keys
        self._options[key] = list(seen)

    def weight(self, key: int) -> int:
        if key == self.nothing:
            return 0
        part = self._position_of(key)
        if self._weight is not None:
            size = self._weight(part)
        else:
            size = len(part) if isinstance(part, Sized) else part.bit_count() if isinstance(part, int) else 0
        return min(max(round(10 * size), 0), 2**20)

    def text(self, key: int) -> str:
        return shown(self._position_of(key)).encode(errors="backslashreplace").decode()
