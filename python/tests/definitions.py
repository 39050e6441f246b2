"""Slow twins, from the definitions, and rules that several tests share."""

import functools
import itertools
from collections.abc import Callable, Hashable, Iterable, Iterator
from typing import Any

Moves = Callable[[Any], Iterable[Hashable]]
Stones = frozenset[tuple[int, int]]


def plain_value(moves: Moves) -> "functools._lru_cache_wrapper[int]":
    @functools.cache
    def value(position: Hashable) -> int:
        reached = {value(after) for after in moves(position)}
        return next(least for least in itertools.count() if least not in reached)

    return value


def plain_misere_win(moves: Moves) -> Callable[[Any], bool]:
    @functools.cache
    def wins(position: Hashable) -> bool:
        afters = list(moves(position))
        return not afters or not all(map(wins, afters))

    return wins


def dominoes(free: Stones) -> Iterator[Stones]:
    """Cram, on any set of free squares."""
    for x, y in sorted(free):
        for other in ((x + 1, y), (x, y + 1)):
            if other in free:
                yield free - {(x, y), other}


def regions(free: Stones) -> Iterator[Stones]:
    left = set(free)
    while left:
        region = [left.pop()]
        for x, y in region:
            near = left & {(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)}
            left -= near
            region += near
        yield frozenset(region)


def in_corner(region: Stones) -> Stones:
    left, top = min(x for x, _ in region), min(y for _, y in region)
    return frozenset((x - left, y - top) for x, y in region)


def board(width: int, height: int) -> Stones:
    return frozenset(itertools.product(range(width), range(height)))
