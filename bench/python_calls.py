"""Times the installed Python package beside the command that came with it."""

import json
import subprocess
import sys
import timeit
from collections.abc import Callable
from pathlib import Path

import nimber


def least_seconds(*works: Callable[[], object]) -> list[float]:
    """The works take turns, so that a slow spell of the machine meets them all."""
    rounds = [[timeit.timeit(work, number=1) for work in works] for _ in range(11)]
    return [min(times) for times in zip(*rounds, strict=True)]


def scan() -> int:
    words = [str(Path(sys.executable).with_name("nimber")), "scan", "0.161", "--to", "1e7", "--threads", "1", "--json"]
    return int(json.loads(subprocess.check_output(words))["sum"])


def values() -> int:
    return int(nimber.values("0.161", 10**7, threads=1).sum())


def small_calls() -> None:
    for call in range(10**5):
        nimber.solve("kayles", [call % 50, call % 7, 3])


if __name__ == "__main__":
    if scan() != values():
        raise SystemExit("the package and the command disagree")
    command, call = least_seconds(scan, values)
    print(f"0.161 to 10^7: the command {command:.2f} s, values() {call:.2f} s")
    print(f"10^5 calls of solve(): {least_seconds(small_calls)[0]:.2f} s")
