#!/usr/bin/env python3
"""Checks a certificate of Cram, a graph game or a game on sets: python3 check_proof.py FILE

It is for reading, and far slower than `nimber verify`. docs/certificates.md has the format. A set is the bits of a
number. A position *has* the value k if it has an option of each lesser value, and none of value k. An option lacks the
value k if it has another, or an option of value k. A smallest false claim would be held to true ones alone, and fail.
"""

import re
import sys
from collections import Counter
from collections.abc import Hashable, Iterator
from functools import cache
from itertools import count
from pathlib import Path
from string import ascii_letters
from typing import Any

# What the heading states.
stated: dict[str, list[list[str]]] = {word: [] for word in "play game join move twins shift symmetry small".split()}
moves: list[tuple[int, int]] = []  # What each needs, and what it takes.
orders: list[list[Any]] = []  # Ways to rank the elements. Any will do, since `shape` trusts none of them.
claims: dict[Hashable, int] = {}


def require(holds: object, otherwise: str) -> None:
    if not holds:
        raise ValueError(otherwise)


def bits(elements: Any) -> int:
    return sum({1 << int(element) for element in elements})


def members(part: int) -> list[int]:
    return [element for element in range(part.bit_length()) if part >> element & 1]


def read_rules() -> int:
    """Returns the set of all elements."""
    [[game, *size]], [[_]] = stated["game"], stated["play"]
    require(game in ("cram", "node-kayles", "arc-kayles", "graph-kayles", "sets"), f"this program knows no {game}")
    edges = {(int(a), int(b)) for a, *others in stated["join"] for b in others}
    if game == "cram":
        width, length = map(int, size[0].split("x"))
        places = [divmod(cell, width + 1) for cell in range(length * (width + 1))]
        elements = [cell for cell, (_, across) in enumerate(places) if across < width]
        edges = {(a, a + step) for a in elements for step in (1, width + 1) if a + step in elements}
        orders.extend([(up * y, right * x)[::turn] for y, x in places]
                      for up in (1, -1) for right in (1, -1) for turn in (1, -1))
    else:
        elements = list(range(int(size[0])))
        orders.extend([elements, *(list(map(int, images)) for images in stated["symmetry"])])
    require(game.endswith("kayles") or not stated["join"], "only a graph has edges")
    require(all(a in elements and b in elements and a != b for a, b in edges), "an edge does not join two vertices")
    for a in elements:
        neighbours = [b for b in elements if (a, b) in edges or (b, a) in edges]
        if game in ("node-kayles", "graph-kayles"):
            moves.append((bits([a]), bits([a, *neighbours] if game == "node-kayles" else [a])))
        if game in ("cram", "arc-kayles", "graph-kayles"):
            moves.extend((bits([a, b]), bits([a, b])) for b in neighbours if b > a)
    for words in stated["move"]:
        needs, _, others = map(str.split, " ".join(words).partition("->"))
        require(game == "sets" and needs, "a move is out of place, or needs nothing")
        moves.append((bits(needs), bits(needs + others)))
    return bits(elements)


def legal(left: int) -> list[tuple[int, int]]:
    return [(needs, takes & left) for needs, takes in moves if needs & left == needs]


def parts(left: int) -> list[int]:
    """What no move needs is dropped, and the rest part where no move joins them."""
    found: list[int] = []
    live = bits(element for needs, _ in legal(left) for element in members(needs))
    for _, takes in legal(live):
        found = [part for part in found if not part & takes] + [takes | sum(part for part in found if part & takes)]
    return [without_spare_ends(part) for part in found]


def dead_ends(part: int) -> dict[int, int]:
    """In Cram, the cells with one neighbour, and that neighbour."""
    dominoes = [members(needs) for needs, _ in legal(part)] if stated["game"][0][0] == "cram" else []
    uses = Counter(cell for domino in dominoes for cell in domino)
    return {a: b for domino in dominoes for a, b in (domino, domino[::-1]) if uses[a] == 1}


@cache
def without_spare_ends(part: int) -> int:
    """Only one of the dead ends at a cell can ever be covered."""
    ends = dead_ends(part)
    return part - bits(ends) + bits({cell: end for end, cell in ends.items()}.values())


@cache
def shape(part: int) -> Hashable:
    """The moves of the part, with its elements numbered anew. So parts of one shape are the same game."""
    ends = dead_ends(part)
    stands_for = {element: ends.get(element, element) for element in members(part)}
    for twins in stated["twins"]:
        stands_for.update(zip([int(twin) for twin in twins if part >> int(twin) & 1], map(int, twins), strict=False))
    listed = [(members(needs), members(takes)) for needs, takes in legal(part)]
    shapes = []
    for order in orders:
        ranked = sorted((order[stands_for[element]], element in ends, element) for element in members(part))
        number = {element: rank for rank, (_, _, element) in enumerate(ranked)}
        shapes.append(sorted({(bits(map(number.get, needs)), bits(map(number.get, takes))) for needs, takes in listed}))
    return tuple(min(shapes))


class Normal:
    """A position is a list of parts, whose values add by XOR."""

    def of_sets(self, sets: list[int]) -> Any:
        return [part for left in sets for part in parts(left)]

    def options(self, position: Any) -> Iterator[Any]:
        for index, part in enumerate(position):
            for _, takes in legal(part):
                yield position[:index] + position[index + 1:] + parts(part - takes)

    def key(self, position: Any) -> Hashable:
        require(len(position) == 1, "a claim is about one part")
        return shape(position[0])

    def value(self, position: Any) -> int | None:
        """If the claims give it. Equal parts cancel."""
        small = max((int(size) for [size] in stated["small"]), default=0)
        total = 0
        for each, copies in Counter(small_value(p) if p.bit_count() <= small else shape(p) for p in position).items():
            value = each if isinstance(each, int) else claims.get(each)
            if copies % 2 == 1:
                if value is None:
                    return None
                total ^= value
        return total


@cache
def small_value(left: int) -> int:
    reached = {small_value(left - takes) for _, takes in legal(left)}
    return next(value for value in count() if value not in reached)


# In misère play the end of the game has the value 1. A position is a sorted tuple of atoms, and whether a Nim heap of 1
# lies beside them, which flips the last bit of the value. Two of those cancel. An atom is the number of a large part,
# or of the set of options of a short game.
Position = tuple[tuple[int, ...], int]
END: Position = ((), 0)
atoms: list[int | frozenset[Position]] = []
numbers: dict[Hashable, int] = {}


def plus(*positions: Position) -> Position:
    return tuple(sorted(atom for own, _ in positions for atom in own)), sum(star for _, star in positions) % 2


def new_atom(key: Hashable, atom: int | frozenset[Position]) -> Position:
    if numbers.setdefault(key, len(atoms)) == len(atoms):
        atoms.append(atom)
    return (numbers[key],), 0


def options_of_part(part: int) -> frozenset[Position]:
    return frozenset(plus(*map(form, parts(part - takes))) for _, takes in legal(part))


@cache
def options_of(position: Position) -> frozenset[Position]:
    own, star = position
    found = {(own, 0)} if star else set()
    for index, atom in enumerate(atoms[number] for number in own):
        others = (own[:index] + own[index + 1:], star)
        found |= {plus(others, option) for option in (options_of_part(atom) if isinstance(atom, int) else atom)}
    return frozenset(found)


@cache
def is_lost(position: Position) -> bool:
    return position != END and not any(map(is_lost, options_of(position)))


@cache
def form(part: int) -> Position:
    """Conway's rule: a game equals a simpler one if it has all its options, and each of its others has the simpler as
    an option. If that is the end, the game must also be won."""
    if part.bit_count() > 32 or len(legal(part)) > 16:
        return new_atom(shape(part), part)
    options = options_of_part(part)
    equal = [simpler for option in options for simpler in (plus(option, ((), 1)), *options_of(option))
             if options_of(simpler) <= options
             and all(simpler in options_of(other) for other in options - options_of(simpler))
             and (simpler != END or any(map(is_lost, options)))]
    return max(equal, key=lambda simpler: (len(simpler[0]), simpler[1])) if equal else new_atom(options, options)


class Misere(Normal):
    def of_sets(self, sets: list[int]) -> Any:
        return plus(*map(form, super().of_sets(sets)))

    def options(self, position: Any) -> Iterator[Any]:
        return iter(options_of(position))

    def key(self, position: Any) -> Hashable:
        require(position[0] and not position[1], "a claim is about atoms alone")
        return tuple(position[0])

    def value(self, position: Any) -> int | None:
        value = claims.get(position[0]) if position[0] else 1
        return None if value is None else value ^ int(position[1])


def lacks(play: Normal, position: Any, value: int) -> bool:
    if (own := play.value(position)) is not None:
        return own != value
    return any(play.value(option) == value for option in play.options(position))


def check_pairing(part: int, partners: list[int]) -> None:
    """The second player answers each move with its image, which the move has not touched."""
    partner = dict(zip(members(part), partners, strict=True))
    require(all(partner.get(partner[a]) == a for a in partner), "its partners are not pairs")
    for needs, takes in legal(part):
        image = (bits(map(partner.get, members(needs))), bits(map(partner.get, members(takes))))
        require(image in legal(part) and not image[0] & takes, "its pairing does not answer every move")


def check_claim(play: Normal, sets: list[int], hints: str, value: int) -> None:
    if hints.startswith("="):
        require(value == 0 and len(sets) == 1 and not isinstance(play, Misere), "a pairing shows 0, in normal play")
        check_pairing(sets[0], [int(word) for word in hints[1:].split(",")])
        return
    position = play.of_sets(sets)
    options = list(play.options(position))
    require(set(range(value)) <= set(map(play.value, options)), "no option is shown to have some lesser value")
    # Hints only save time, and this program reads those of normal play.
    replies = [] if isinstance(play, Misere) else re.findall(r"(\d*)([a-zA-Z-])", hints)
    for index, option in enumerate(options):
        if index < len(replies) and replies[index][1] != "-":
            needs, takes = moves[52 * int(replies[index][0] or 0) + ascii_letters.index(replies[index][1])]
            left = position[0] - legal(position[0])[index][1]
            if needs & left == needs and play.value(parts(left & ~takes)) == value:
                continue
        require(lacks(play, option, value), "an option is not shown to have another value")


def main(path: str) -> str:
    text = Path(path).read_text("utf-8-sig", errors="replace")
    lines = [(number, line.strip()) for number, line in enumerate(text.split("\n"), 1)]
    (number, signature), *lines = [(number, line) for number, line in lines if line and not line.startswith("#")]
    try:
        require(signature == "nimber proof 1", "it is no proof of version 1 in UTF-8")
        while lines[0][1].endswith(";"):
            number, line = lines.pop(0)
            keyword, *words = line[:-1].split()
            stated[keyword].append(words)
        everything = read_rules()
        play = {"normal": Normal(), "misere": Misere()}[stated["play"][0][0]]
        listed = []
        for number, line in lines:
            sets, *middle, value = line.removeprefix("question ").split()
            require(re.fullmatch("[0-9a-f+]+", sets) and value.isdigit(), "it is not a position and a value")
            listed.append((number, [int(each, 16) for each in sets.split("+")], "".join(middle), int(value)))
            require(all(each & everything == each for each in listed[-1][1]), "it has elements that the game lacks")
            if len(listed) > 1:
                claims.setdefault(play.key(play.of_sets(listed[-1][1])), int(value))
        for number, *claim in reversed(listed[1:]):  # noqa: B007 (the message below names the line)
            check_claim(play, *claim)  # type: ignore[arg-type]
        number, asked, verb, answer = listed[0]
        position = play.of_sets(asked)
        holds = {"is": play.value(position) == answer, "is-not": verb == "is-not" and lacks(play, position, answer)}
        require(holds[verb], "its answer is not shown")
    except (ValueError, LookupError) as error:
        sys.exit(f"FAILED: line {number}: {error}")
    return f"OK. In {stated['play'][0][0]} play of {' '.join(stated['game'][0])}: {lines[0][1].split(maxsplit=1)[1]}"


if __name__ == "__main__":
    print(main(sys.argv[1]) if len(sys.argv) == 2 else __doc__)
