"""Questions about a whole game, each as the command of that name."""

from __future__ import annotations

import os
from collections.abc import Iterable
from typing import TYPE_CHECKING, Literal

from . import _core
from ._errors import InputError, warn
from ._games import GameLike, checkpoint_path, numbered
from ._limits import Limits, native_limits
from ._numbers import Size, from_decimal, lua, optional_size, size
from ._results import Count, Mismatch, Pattern, Period, Quotient, Statistics, Verification, result_of
from ._values import assumptions, range_of

if TYPE_CHECKING:
    from typing_extensions import Unpack

File = str | os.PathLike[str]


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
    rules = numbered(game)
    options = _core.ScanOptions(kernel or "", checkpoint_path(rules, checkpoint), checkpoint_every)
    return result_of(
        Statistics, _core.scan(rules._native, range_of(rules, 0, to)[1], options, native_limits(limits)), sum=int
    )


def period(
    game: GameLike,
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

    >>> print(period("0.156"))
    Period 349, preperiod 3479: proved by the Guy-Smith theorem, from heaps up to 7658.
    """
    rules = numbered(game)
    options = _core.ScanOptions(kernel or "", checkpoint_path(rules, checkpoint), checkpoint_every)
    last, path = optional_size(limit, "limit"), os.fspath(certificate or "")
    found = result_of(Period, _core.period(rules._native, last, options, path, native_limits(limits)))
    if path and found.status != "proved":
        warn("no period is proved, so no certificate was written")
    return found


def survey(games: str | Iterable[str], limit: Size, **limits: Unpack[Limits]) -> dict[str, Period]:
    """`period` up to heap `limit` for many games, on all threads: a list, or a pattern such as "0.7?", or a file."""
    listed = _core.survey_games(games) if isinstance(games, str) else list(games)
    if not all(isinstance(game, str) for game in listed):
        raise TypeError("survey takes the spellings of games")
    if not isinstance(games, str) and any(game.startswith("0.") and "?" in game for game in listed):
        warn("in a list, ? is the mark for heaps that are not all equal; give a pattern such as '0.7?' alone")
    found = dict(_core.survey(listed, size(limit, "limit"), native_limits(limits)))
    return {game: result_of(Period, found[game]) for game in listed}


def pattern(
    game: GameLike, to: Size | None = None, *, emit: Literal["python", "cpp"] = "python", **limits: Unpack[Limits]
) -> Pattern:
    """A law of the values up to heap `to`, or for a second of work. Check its `status`. Its `code` is in `emit`.

    >>> pattern("coins:ruler").description
    'G(n) = the largest power of 2 that divides n, from n = 1 on'
    """
    if emit not in ("python", "cpp"):
        raise InputError(f"emit is 'python' or 'cpp', not {emit!r}")
    report = _core.pattern(numbered(game)._native, optional_size(to, "to"), emit == "cpp", native_limits(limits))
    return result_of(Pattern, report)


def check(
    game: GameLike,
    to: Size | None = None,
    *,
    formula: str | None = None,
    lose: str | None = None,
    start: Size = 0,
    misere: bool = False,
    loopy: bool = False,
    **limits: Unpack[Limits],
) -> Mismatch | None:
    """Where a `formula` for the values, or a guess at who is to `lose`, is first wrong. None if it is right up to `to`.

    Each is an expression of Lua in n. A guess may read x, y, z and w instead, and takes `misere` and `loopy`.

    >>> check("kayles", 100, formula="n")
    Mismatch(heap=4, expected=1, got=4)
    """
    rules = numbered(game)
    first, last = range_of(rules, start, to)
    if lose is not None and formula is None:
        report = _core.check_guess(rules._native, lua(lose, "lose"), first, last, misere, loopy, native_limits(limits))
    elif formula is not None and lose is None and not misere and not loopy:
        report = _core.check_formula(rules._native, lua(formula, "formula"), first, last, native_limits(limits))
    else:
        raise TypeError("check takes either formula, or lose with perhaps misere and loopy")
    return report and result_of(Mismatch, report, heap=lambda heap: tuple(heap) if isinstance(heap, list) else heap)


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
    assume, modulus = assumptions(formula, assume_pattern, limit), optional_size(mod, "mod")
    win, lose, assumed = _core.count(numbered(game)._native, *sizes, unordered, modulus, assume, native_limits(limits))
    return Count(from_decimal(win), from_decimal(lose), assumed or None)


def quotient(
    game: GameLike, *, max_heap: Size | None = None, max_order: Size | None = None, **limits: Unpack[Limits]
) -> Quotient:
    """The misère quotient of a heap game. A limit gives the last verified partial one, so check its `status`."""
    bounds = optional_size(max_heap, "max_heap"), optional_size(max_order, "max_order")
    report = _core.quotient(numbered(game)._native, *bounds, native_limits(limits))
    return result_of(Quotient, report, generators=lambda listed: {each["name"]: each["heap"] for each in listed})


def verify(path: File, **limits: Unpack[Limits]) -> Verification:
    """Rechecks a certificate or a checkpoint, with plain code that shares nothing with the kernels."""
    return Verification(*_core.verify(os.fspath(path), native_limits(limits)))
