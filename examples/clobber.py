"""Impartial Clobber on a chequered board: move any stone onto a neighbour of the other colour, which is removed.

usage: python clobber.py ROWS COLUMNS [--plain]
"""

import functools
import itertools
import sys
import time
from collections.abc import Iterator

import nimber

Stone = tuple[int, int, bool]
Stones = frozenset[Stone]


def neighbours(x: int, y: int) -> tuple[tuple[int, int], ...]:
    return (x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)


def moves(stones: Stones) -> Iterator[Stones]:
    for x, y, is_black in stones:
        for near in neighbours(x, y):
            if (*near, not is_black) in stones:
                yield stones ^ {(x, y, is_black), (*near, True), (*near, False)}


def groups(stones: Stones) -> Iterator[Stones]:
    """No stone moves to an empty square, so groups never meet. One of a single colour has no move."""
    left = {(x, y): is_black for x, y, is_black in stones}
    while left:
        square, is_black = left.popitem()
        group = [(*square, is_black)]
        for x, y, _ in group:
            group += [(*near, left.pop(near)) for near in neighbours(x, y) if near in left]
        if any(colour != is_black for _, _, colour in group):
            yield frozenset(group)


def least_image(group: Stones) -> Stones:
    """Under shifts, reflections, turns and a swap of the colours."""
    xs, ys, colours = zip(*group, strict=True)

    def both_ways(places: tuple[int, ...]) -> tuple[list[int], list[int]]:
        low, high = min(places), max(places)
        return [place - low for place in places], [high - place for place in places]

    images = []
    for one, other in itertools.product(both_ways(xs), both_ways(ys)):
        for image in (sorted(zip(one, other, colours, strict=True)), sorted(zip(other, one, colours, strict=True))):
            images.append([(x, y, not colour) for x, y, colour in image] if image[0][2] else image)
    return frozenset(min(images))


@functools.cache
def plain_value(stones: Stones) -> int:
    reached = {plain_value(after) for after in moves(stones)}
    return next(value for value in itertools.count() if value not in reached)


def main() -> None:
    board = frozenset((x, y, (x + y) % 2 == 0) for y in range(int(sys.argv[1])) for x in range(int(sys.argv[2])))
    start, listed = time.perf_counter(), functools.cache(lambda stones: list(moves(stones)))
    if "--plain" in sys.argv:
        value, visited = plain_value(board), plain_value.cache_info().currsize
    else:
        solution = nimber.solve(nimber.Game.from_moves(listed, groups, least_image), board)
        value, visited = solution.value or 0, listed.cache_info().currsize
    print(f"value {value}, from the moves of {visited} positions, in {time.perf_counter() - start:.2f} s")


if __name__ == "__main__":
    main()
