#!/usr/bin/env python3
"""Times whole runs of nimber beside other programs, and checks that their answers agree."""

import argparse
import json
import os
import random
import re
import statistics
import subprocess
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

BENCH = Path(__file__).resolve().parent
SPARSE = [("0.6", 20), ("grundy", 20), ("0.161", 21), ("0.354", 22), ("0.167", 22), ("0.106", 23)]
LARGE = [("0.364", 19), ("0.416", 19), ("0.744", 19), ("0.564", 19)]
DENSE = [("0.007", 18), ("0.06", 18), ("0.346", 17), ("0.414", 17)]
# The games of up to three digits with no known period, from the table of Achim Flammenkamp.
OPEN = """
0.6 0.04 0.06 0.14 0.36 0.64 0.74 0.76 0.004 0.005 0.006 0.014 0.015 0.016 0.024 0.026 0.034 0.064 0.114 0.125 0.126
0.135 0.136 0.142 0.143 0.146 0.161 0.162 0.163 0.164 0.166 0.167 0.172 0.174 0.204 0.205 0.206 0.207 0.224 0.244
0.245 0.264 0.314 0.324 0.334 0.336 0.342 0.344 0.346 0.362 0.364 0.366 0.371 0.374 0.404 0.414 0.416 0.444 0.564
0.604 0.606 0.744 0.764 0.774 0.776 4.004 4.007 4.026 4.044 4.045 4.324 4.327 4.367
""".split()
GREAT_PERIODS = [("0.376", 2268248, 4), ("0.354", 10061916, 1180), ("0.454", 160949019, 60620715),
                 ("0.104", 197769598, 11770282), ("0.054", 193235616, 10015179)]
BOARDS = [("chomp", "13x13", 33), ("chomp", "3x1000", 2159), ("cram", "5x8", 1), ("cram", "4x11", 1),
          ("cram", "5x9", 1), ("cram", "3x16", 4), ("node-kayles", "queens:12", 0), ("node-kayles", "petersen:31,2", 0),
          ("node-kayles", "grid:7x9", 2), ("node-kayles", "grid:3x35", 4), ("graph-kayles", "triangle:7", 1)]
SPROUTS_POSITIONS = ["0*11.1ab2ba", "0*10.1a1a", "0*8.ABC|0*2.1ABC"]
BESIDE_IGSOLVE = ("5x8", "4x11")
# A game, a layout and a count of cases.
JUDGES = [("nim", "t: n=1..5 heaps[n]=1..1e9", 10**6), ("kayles", "t: n=1..20 word[n]", 10**6),
          ("wythoff", "t: square=0..1e9", 10**6), ("staircase", "t: n=1..5 heaps[n]=0..1e9", 10**6),
          ("coins:mock-turtles", "t: n=1..5 heaps[n]=1..1000", 10**6),
          ("hackenbush", "t: n=2..6 edges[n-1]", 10**6), ("sub:$s", "t: k=1..4 s[k]=1..30 heap=1..100", 10**6),
          ("staircase", "t: n=200000..200000 heaps[n]=0..1e9", 1),
          ("hackenbush", "t: n=100000..100000 edges[n-1]", 1),
          ("kayles:$l..$r", "t: n=200000..200000 l=1..1000 r=1001..200000 edges[n]", 1)]


@dataclass
class Run:
    seconds: float
    output: str


def agree(got: object, expected: object) -> None:
    if got != expected:
        raise SystemExit(f"nimber says {str(got)[:200]}, and the other side {str(expected)[:200]}")


def timed(*command: str, stdin: Path = Path(os.devnull), repeats: int = 1) -> Run:
    """The run with the median time."""
    runs = []
    for _ in range(repeats):
        with stdin.open("rb") as source, tempfile.TemporaryFile("w+") as output:
            start = time.perf_counter()
            code = subprocess.run(command, stdin=source, stdout=output).returncode
            seconds = time.perf_counter() - start
            if code not in (0, 3):
                raise SystemExit(f"{command} exited with code {code}")
            output.seek(0)
            runs.append(Run(seconds, output.read()))
    return sorted(runs, key=lambda run: run.seconds)[repeats // 2]


def compare(work: str, other: Run, ours: Run) -> float:
    ratio = other.seconds / ours.seconds
    print(f"{work:44} {other.seconds:8.4f} s {ours.seconds:8.4f} s {ratio:6.2f}x", flush=True)
    return ratio


class Benchmarks:
    def __init__(self, options: argparse.Namespace, folder: Path) -> None:
        self.options = options
        self.folder = folder

    def nimber(self, words: str, threads: int = 1, repeats: int = 1) -> Run:
        return timed(self.options.nimber, *words.split(), "--threads", str(threads), "--json", repeats=repeats)

    def build(self, name: str) -> str:
        program = str(self.folder / name)
        subprocess.run(["c++", "-O3", "-march=native", str(BENCH / f"{name}.cpp"), "-o", program], check=True)
        return program

    def bowling(self) -> None:
        rows, pins = self.folder / "rows", random.Random(1)
        letters = str.maketrans("01", "XI")
        with rows.open("w") as file:
            file.write("1000000\n")
            file.writelines(f"300\n{f'{pins.getrandbits(300):0300b}'.translate(letters)}\n" for _ in range(10**6))
        usual = timed(self.build("usual_bowling"), stdin=rows, repeats=3)
        ours = timed(self.options.nimber, "bowling", stdin=rows, repeats=3)
        agree(ours.output, usual.output)
        compare("10^6 rows: the usual solution", usual, ours)
        sample = BENCH.parent / "examples/bowling.txt"
        compare("the sample: an empty program", timed(self.build("empty"), repeats=101),
                timed(self.options.nimber, "bowling", stdin=sample, repeats=101))
        long_row = "echo 1 1000000000; head -c 1000000000 /dev/zero | tr '\\0' I"
        for work, source in (("10^6 rows", 'cat "$1"'), ("one row of 10^9 pins", long_row)):
            command = f'({source}) | /usr/bin/time -f "{work}: peak %M kB" "$0" bowling > /dev/null'
            subprocess.run(["sh", "-c", command, self.options.nimber, rows], check=True)

    def judges(self) -> None:
        cases = self.folder / "cases"
        for game, layout, count in JUDGES:
            problem = (game, "--layout", layout)
            cases.write_text(timed(self.options.nimber, "generate", *problem, "--cases", str(count)).output)
            run = timed(self.options.nimber, "solve", *problem, stdin=cases, repeats=3)
            agree(len(run.output.split()), count)
            print(f"{count:7} of {game:18} {layout:55} {run.seconds:8.4f} s", flush=True)

    def scan(self, game: str, power: int, repeats: int = 1) -> Run:
        return self.nimber(f"scan {game} --to 2^{power} --kernel {self.options.kernel}", repeats=repeats)

    def beside_peer(self, game: str, power: int) -> float:
        """Beside the better of ogsolve's two methods, or else beside the plain kernel."""
        ours = self.scan(game, power, repeats=3)
        if self.options.ogsolve:
            runs = [timed(self.options.ogsolve, game, "-n", str(2**power), "-m", way, "-p") for way in ("rc", "rc2")]
            other = min(runs, key=lambda run: run.seconds)
            total = sum(map(int, re.findall(r"nimbers:(.*)", other.output)[0].split()))
        else:
            other = self.nimber(f"scan {game} --to 2^{power} --kernel plain")
            total = json.loads(other.output)["sum"]
        agree(json.loads(ours.output)["sum"], total)
        return compare(f"{game} to 2^{power}: {'ogsolve' if self.options.ogsolve else 'plain'}", other, ours)

    def open(self) -> None:
        ratios = [self.beside_peer(game, self.options.open_power) for game in OPEN]
        print(f"geometric mean {statistics.geometric_mean(ratios):.1f}x, from {min(ratios):.1f}x to {max(ratios):.1f}x")

    def long_peers(self) -> None:
        for game, power in (("0.161", 21), ("0.6", 19), ("0.364", 19), ("0.007", 17)):
            self.beside_peer(game, power)

    def kernels(self) -> None:
        for game, power in SPARSE + LARGE + DENSE:
            print(f"{game} to 2^{power}".ljust(44), f"{self.scan(game, power).seconds:8.4f} s", flush=True)

    def scaling(self) -> None:
        for words in ("scan 0.6 --to 2^24", "scan 0.007 --to 2^19"):
            one, two = self.nimber(words), self.nimber(words, threads=2)
            agree(two.output, one.output)
            compare(f"{words}: one thread, two", one, two)
        compare("0.167: 2 x 10^8 heaps, 2 x 10^7", self.nimber("scan 0.167 --to 2e8"),
                self.nimber("scan 0.167 --to 2e7", repeats=3))

    def periods(self) -> None:
        for game, preperiod, period in GREAT_PERIODS:
            run = self.nimber(f"period {game}")
            found = json.loads(run.output)
            agree((found["status"], found["preperiod"], found["period"]), ("proved", preperiod, period))
            print(f"period {game:37} {run.seconds:8.4f} s, to heap {found['checked_to']}", flush=True)

    def squares(self) -> None:
        plain, ours = timed(self.build("plain_squares")), self.nimber("scan sub:squares --to 2^22")
        agree(json.loads(ours.output)["sum"], int(plain.output))
        compare("sub:squares to 2^22: the plain loop", plain, ours)

    def search(self) -> None:
        for game, board, value in BOARDS:
            run = self.nimber(f"solve {game} {board} --count-nodes")
            found = json.loads(run.output)
            agree(found["value"], value)
            print(f"{game + ' ' + board:44} {run.seconds:8.4f} s, {found['nodes']} nodes", flush=True)
            if run.seconds > 5:
                two = self.nimber(f"solve {game} {board}", threads=2)
                agree(json.loads(two.output)["value"], value)
                compare(f"{game} {board}: one thread, two", run, two)
            if self.options.igsolve and board in BESIDE_IGSOLVE:
                compare(f"{game} {board}: igsolve", self.igsolve(board, value), run)

    def igsolve(self, board: str, value: int) -> Run:
        """In the better of the board's two orientations."""
        sides = board.split("x")
        runs = [timed(self.options.igsolve, "--tt", "hash-map", "cram", "-r", rows, "-c", columns)
                for rows, columns in (sides, sides[::-1])]
        for run in runs:
            agree([str(value)], re.findall(r"initial position: (\d+)", run.output))
        return min(runs, key=lambda run: run.seconds)

    def sets(self) -> None:
        def on_grid(rows: int, columns: int, dominates: bool) -> Run:
            cells = [(row, column) for row in range(rows) for column in range(columns)]
            moves = self.folder / "moves"
            with moves.open("w") as file:
                for row, column in cells:
                    near = [f"{r},{c}" for r, c in cells if abs(r - row) + abs(c - column) <= 1]
                    needs = near if dominates else [f"{row},{column}"]
                    file.writelines(f"{need} -> {' '.join(near)}\n" for need in needs)
            return self.nimber(f"solve sets:{moves} all")

        for rows, columns in ((7, 9), (3, 35)):
            built_in, ours = self.nimber(f"solve node-kayles grid:{rows}x{columns}"), on_grid(rows, columns, False)
            agree(json.loads(ours.output)["value"], json.loads(built_in.output)["value"])
            compare(f"node-kayles grid:{rows}x{columns}: built in, as sets", built_in, ours)
        run = on_grid(3, 11, True)
        agree(json.loads(run.output)["value"], 1)
        print(f"{'domination on 3x11':44} {run.seconds:8.4f} s", flush=True)

    def sprouts(self) -> None:
        ratios = []
        for position in [f"0*{spots}" for spots in range(12, 18)] + SPROUTS_POSITIONS:
            ours = self.nimber(f"solve sprouts {position} --outcome-only", repeats=3)
            outcome = json.loads(ours.output)["outcome"]
            if not self.options.spots:
                print(f"{'sprouts ' + position:44} {ours.seconds:8.4f} s, {outcome}", flush=True)
                continue
            other = timed(self.options.spots, position)
            agree([outcome], re.findall("WIN|LOSE", other.output))
            ratios.append(compare(f"sprouts {position}: SPOTS", other, ours))
        if ratios:
            print(f"geometric mean of the starts {statistics.geometric_mean(ratios[:6]):.0f}x")

    def long_sprouts(self) -> None:
        for spots in range(18, 26):
            words = f"solve sprouts {spots} --outcome-only"
            run = self.nimber(words)
            agree(json.loads(run.output)["outcome"], "WIN" if spots % 6 >= 3 else "LOSE")
            print(f"{f'sprouts {spots}':44} {run.seconds:8.4f} s", flush=True)
            if run.seconds > 5:
                compare(f"sprouts {spots}: one thread, two", run, self.nimber(words, threads=2))

    def misere(self) -> None:
        for words, key, expected in (("quotient 0.644", "order", 172), ("quotient 0.07 --max-heap 33", "order", 638),
                                     ("solve kayles 1e18 25 9 --misere", "outcome", "WIN"),
                                     ("solve grundy 94 --misere", "outcome", "LOSE"),
                                     ("solve cram 3x15 --misere", "outcome", "WIN")):
            run = self.nimber(words, repeats=3)
            agree(json.loads(run.output)[key], expected)
            print(f"{words:44} {run.seconds:8.4f} s", flush=True)

    def rules(self) -> None:
        rule = timed(self.options.nimber, "scan", "lua:for k=1,n do move(n-k) end", "--to", "8000", "--json")
        agree(json.loads(rule.output)["sum"], 8000 * 8001 // 2)
        print(f"{'Nim in Lua, to 8000':44} {rule.seconds:8.4f} s", flush=True)
        for language, position, value in (("lua", "35,36,37,1", 35), ("lua", "70,71,72,1", 79),
                                          ("cpp", "35,36,37,1", 35), ("cpp", "70,71,72,1", 79)):
            run = self.nimber(f"solve {BENCH.parent}/examples/pass.{language} {position}", repeats=3)
            agree(json.loads(run.output)["value"], value)
            print(f"{f'Nim with a pass in {language}, {position}':44} {run.seconds:8.4f} s", flush=True)
        # Each node reaches the ten below it, so its value is its number modulo 11.
        graph = self.folder / "edges.txt"
        with graph.open("w") as file:
            file.writelines(f"{node} {node - step}\n" for node in range(10**6) for step in range(1, min(node, 10) + 1))
        for game in ("dag", "digraph"):
            run = self.nimber(f"solve {game}:{graph} 999998", repeats=3)
            agree(json.loads(run.output)["value"], 999998 % 11)
            print(f"{game + ', 10^7 edges':44} {run.seconds:8.4f} s", flush=True)

    def large(self) -> None:
        def show(*words: str, stdin: Path = Path(os.devnull)) -> str:
            run = timed(self.options.nimber, *words, "--threads", "1", stdin=stdin, repeats=3)
            print(f"{' '.join(words[:3])[:60]:60} {run.seconds:8.4f} s", flush=True)
            return run.output

        for size in (1000, 5000):
            agree(json.loads(show("solve", "node-kayles", f"path:{size}", "--json"))["value"],
                  json.loads(self.nimber(f"solve 0.137 {size}").output)["value"])
        show("solve", "node-kayles", "grid:2x1001")
        for star in ("", "*"):
            show("values", f"grid:-1,0*/0,-1*/-1,-1*/-1,-2{star}/-2,-1{star}", "--lost", "--to", "1e7")
        agree(show("solve", "geography", "grid:1000x1000 from 0,1")[:3], "WIN")
        agree(show("sweep", "geography", "grid:317x317").count("WIN"), 317 * 317 // 2)
        agree(show("sweep", "hackenbush", "path:100001").count("LOSE"), 1)
        ring = self.folder / "ring.txt"
        ring.write_text("7000" + " ".join(map(str, ["", 6999, *range(1, 7000)])) * 2)
        agree(show("solve", f"{BENCH.parent}/examples/ring.cpp", "--loopy", "--layout",
                   "m j a[j] k b[k] each=0..1: each=1..m-1:", stdin=ring).split(), ["WIN"] * 13998)


def main() -> None:
    suites = ["bowling", "judges", "open", "long_peers", "kernels", "scaling", "periods", "squares", "search", "sets",
              "sprouts", "long_sprouts", "misere", "rules", "large"]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("nimber")
    parser.add_argument("--only", nargs="+", choices=suites, default=suites)
    parser.add_argument("--kernel", default="auto")
    parser.add_argument("--open-power", type=int, default=15, help="the open games are scanned to 2 to this power")
    parser.add_argument("--ogsolve", help="the path of Beling's ogsolve; without it, the plain kernel stands in")
    parser.add_argument("--igsolve", help="the path of Beling's igsolve")
    parser.add_argument("--spots", help="a program that prints WIN or LOSE for a string of Glop's, by SPOTS")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        for suite in options.only:
            getattr(Benchmarks(options, Path(folder)), suite)()


if __name__ == "__main__":
    main()
