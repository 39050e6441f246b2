"""Questions about a whole game, each as the command of that name."""

from __future__ import annotations

import os
from collections.abc import Iterable
from typing import TYPE_CHECKING, Literal, NamedTuple

from . import _core
from ._arguments import File, Size, encoded, from_decimal, optional_size, size
from ._errors import InputError, warn
from ._games import Game, GameLike, as_game
from ._limits import Limits, native_limits
from ._options import native_options
from ._results import Count, Pattern, Period, Statistics, Verification
from ._sequences import Numbers, pattern_of_numbers, period_of_numbers
from ._values import range_of

if TYPE_CHECKING:
    from typing_extensions import Unpack

_GAME_TYPES = (Game, str, bytes, os.PathLike)


class NamedGame(NamedTuple):
    """A game that has a name, with another spelling of it, if any, and its rule in a line."""

    name: str
    same_as: str
    rule: str


def games() -> list[NamedGame]:
    """The games that have a name."""
    return [NamedGame(*game) for game in _core.named_games()]


def kernels() -> list[str]:
    """The instruction sets that this processor runs, fastest first."""
    return _core.kernels()


def scan(
    game: GameLike,
    to: Size | None = None,
    *,
    kernel: str | None = None,
    checkpoint: File | None = None,
    checkpoint_every: float = 60,
    **limits: Unpack[Limits],
) -> Statistics:
    """Statistics of the heaps up to `to`, in far less memory than their values take.

    `checkpoint` is a file to resume from. It is saved each `checkpoint_every` seconds, at a limit, and on Ctrl-C.
    """
    rules = as_game(game)
    options = kernel or "", rules._checkpoint(checkpoint), checkpoint_every
    last, within = range_of(rules, 0, to)[1], native_limits(limits)
    return Statistics(**_core.scan(rules._numbered(within, 0, last), last, *options, within))


def period(
    game: GameLike | Numbers,
    limit: Size | None = None,
    *,
    certificate: File | None = None,
    kernel: str | None = None,
    checkpoint: File | None = None,
    checkpoint_every: float = 60,
    **limits: Unpack[Limits],
) -> Period:
    """The least period of the values, sought up to heap `limit` or for some seconds of work. Check its `status`.

    A proof is saved to `certificate`, for `verify`. The other keywords are as for `scan`.

    In place of a game it takes whole numbers from anywhere, as heaps 0, 1, 2 and so on: a list, an array or an
    iterator. Their period is at best "observed": three times over, on the later half of them, and on 12 at least.

    >>> print(period("0.156"))
    Period 349, preperiod 3479: proved by the Guy-Smith theorem, from heaps up to 7658.
    >>> print(period([n // 3 for n in range(30)]))
    Period 3, preperiod 0, saltus 1: observed up to heap 29, with no proof.
    """
    if not isinstance(game, _GAME_TYPES):
        if certificate or kernel or checkpoint:
            raise TypeError("certificate, kernel and checkpoint go with a game, not with a sequence of numbers")
        return period_of_numbers(game, optional_size(limit, "limit"), limits)
    rules = as_game(game)
    options = kernel or "", rules._checkpoint(checkpoint), checkpoint_every
    last, path, within = optional_size(limit, "limit"), encoded(certificate), native_limits(limits)
    found = Period(**_core.period(rules._numbered(within, 0, last), last, *options, path, within))
    if path and found.status != "proved":
        warn("no period is proved, so no certificate was written")
    return found


def survey(games: File | Iterable[File], limit: Size, **limits: Unpack[Limits]) -> dict[str, Period]:
    """`period` up to heap `limit` for many games, on all threads: a list, or a pattern such as "0.7?", or a file."""
    if isinstance(games, str | bytes | os.PathLike):
        listed = _core.survey_games(encoded(games))
    else:
        listed = [os.fsdecode(game) for game in games]
        if any(game.startswith("0.") and "?" in game for game in listed):
            raise InputError("give a pattern such as '0.7?' alone; for a game with the mark ?, use period", "game")
    found = _core.survey([encoded(game) for game in listed], size(limit, "limit"), native_limits(limits))
    return {game: Period(**members) for game, members in zip(listed, found, strict=True)}


def pattern(
    game: GameLike | Numbers,
    to: Size | None = None,
    *,
    emit: Literal["python", "cpp"] = "python",
    **limits: Unpack[Limits],
) -> Pattern:
    """A law of the values up to heap `to`, or for a second of work. Check its `status`. Its `code` is in `emit`.

    In place of a game it takes numbers from 0 up, as `period` does. Their law is at best "observed".

    >>> pattern("coins:ruler").description
    'G(n) = the largest power of 2 that divides n, from n = 1 on'
    """
    if emit not in ("python", "cpp"):
        raise InputError(f"emit is 'python' or 'cpp', not {emit!r}")
    if not isinstance(game, _GAME_TYPES):
        return pattern_of_numbers(game, optional_size(to, "to"), emit == "cpp", limits)
    last, within = optional_size(to, "to"), native_limits(limits)
    return Pattern(**_core.pattern(as_game(game)._numbered(within, 0, last), last, emit == "cpp", within))


def count(
    game: GameLike,
    heaps: Size,
    start: Size,
    to: Size,
    *,
    unordered: bool = False,
    mod: Size | None = None,
    formula: str | None = None,
    assume_pattern: bool = False,
    limit: Size | None = None,
    **limits: Unpack[Limits],
) -> Count:
    """Counts the won and lost positions of so many `heaps`, each from `start` to `to`, perhaps modulo `mod`.

    `unordered` counts positions that differ only in order once. The other keywords are as for `solve`.

    >>> count("nim", 3, 0, 2**40 - 1).lose == 2**80
    True
    """
    sizes = size(heaps, "heaps"), size(start, "start"), size(to, "to")
    assume = native_options({"formula": formula, "assume_pattern": assume_pattern, "limit": limit})
    modulus, within = optional_size(mod, "mod"), native_limits(limits)
    rules = as_game(game)._numbered(within, *sizes[1:])
    win, lose, assumed = _core.count(rules, *sizes, unordered, modulus, assume, within)
    return Count(from_decimal(win), from_decimal(lose), assumed or None)


def verify(path: File, **limits: Unpack[Limits]) -> Verification:
    """Rechecks a certificate or a checkpoint, with plain code that shares nothing with the engines."""
    return Verification(*_core.verify(encoded(path), native_limits(limits)))
