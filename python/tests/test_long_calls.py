import os
import pty
import signal
import subprocess
import sys
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import nimber
from definitions import board, dominoes, in_corner, regions

ENDLESS = 10**9  # Heaps of 0.007, which would take years.


@pytest.fixture(autouse=True)
def hear_ctrl_c() -> None:
    """A job that a shell starts in the background ignores it, and would compute for ever."""
    signal.signal(signal.SIGINT, signal.default_int_handler)


def press_ctrl_c(progress: nimber.Progress) -> None:
    threading.Timer(0.01, os.kill, (os.getpid(), signal.SIGINT)).start()


def once(function: Callable[[nimber.Progress], None]) -> Callable[[nimber.Progress], None]:
    waiting = [function]
    return lambda progress: waiting.pop()(progress) if waiting else None


def test_ctrl_c_saves_the_checkpoint(tmp_path: Path) -> None:
    with pytest.raises(KeyboardInterrupt):
        nimber.scan("0.007", ENDLESS, checkpoint=tmp_path / "scan", progress=once(press_ctrl_c), memory="8G")
    assert nimber.verify(tmp_path / "scan")
    with pytest.raises(KeyboardInterrupt):
        nimber.solve("cram", "7x9", checkpoint=tmp_path / "search", progress=once(press_ctrl_c))
    assert (tmp_path / "search").stat().st_size > 1000


def test_ctrl_c_stops_a_rule_in_python() -> None:
    with pytest.raises(KeyboardInterrupt):
        nimber.solve(nimber.Game.from_moves(dominoes, regions), board(9, 9), progress=once(press_ctrl_c))


def test_an_exception_from_progress_stops_the_call() -> None:
    def enough(progress: nimber.Progress) -> None:
        raise StopAsyncIteration(progress.done)

    with pytest.raises(StopAsyncIteration) as raised:
        nimber.period("0.007", ENDLESS, progress=enough)
    assert raised.value.args[0] > 0


def test_other_threads_run_during_a_call() -> None:
    """With the GIL held, this thread would get a turn only at each report of progress."""
    has_started, turns = threading.Event(), 0

    def work() -> None:
        has_started.set()
        with pytest.raises(nimber.LimitError, match="time_limit"):
            nimber.solve("cram", "7x9", time_limit=0.5, threads=1, progress=False)

    worker = threading.Thread(target=work)
    worker.start()
    has_started.wait()
    while worker.is_alive():
        worker.join(0.001)
        turns += 1
    assert turns > 20


def test_threads_share_games_and_solvers() -> None:
    own, lua, solver = (
        nimber.Game.from_moves(dominoes, regions, in_corner),
        "lua:for k = 1, n do move(n - k) end",
        nimber.Solver(),
    )

    def answers(n: int) -> list[int | None]:
        return [
            nimber.solve(own, board(3, n % 6 + 1)).value,
            solver.solve("cram", f"3x{n % 6 + 1}").value,
            nimber.solve(lua, n).value,
            int(nimber.values("0.161", 3000 + n)[-1]),
        ]

    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(answers, range(64))) == list(map(answers, range(64)))


@pytest.mark.parametrize("is_terminal", [True, False])
def test_progress_shows_in_a_terminal_alone(is_terminal: bool) -> None:
    ours, theirs = pty.openpty() if is_terminal else os.pipe()
    script = "import nimber\ntry: nimber.solve('cram', '7x9', time_limit=1.8)\nexcept nimber.LimitError: pass"
    subprocess.run([sys.executable, "-c", script + "\nimport os; os.write(2, b'.')"], stderr=theirs, check=True)
    shown = os.read(ours, 10000)
    os.close(ours)
    os.close(theirs)
    assert (b"positions" in shown and shown.endswith(b"\r\x1b[K.")) if is_terminal else shown == b"."
