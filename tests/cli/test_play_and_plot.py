"""The terminal game, and the pictures."""

import random
import re
import subprocess
import unittest
from xml.etree import ElementTree

from harness import NIMBER, ProgramTest


class Play(ProgramTest):
    def test_the_engine_wins_every_won_position_against_random_throws(self) -> None:
        throws = random.Random(2)
        for misere in (list[str](), ["--misere"]):
            for _ in range(25):
                row = "".join(throws.choice("IIIX") for _ in range(12))
                won = self.json("solve", "kayles", row, *misere)["outcome"] == "WIN"
                pins = throws.sample(range(1, 13), 12)
                typed = "".join(f"{pin} {pin + throws.randint(1, 2)}\n{pin}\n" for pin in pins)
                told = self.output("play", "kayles", row, *misere, *(["--engine-first"] if won else []), stdin=typed)
                self.assertTrue(told.endswith("The engine wins.\n"), told)

    def test_a_move_that_the_engine_cannot_answer_is_taken_back(self) -> None:
        told = self.output("play", "fibonacci-nim", "1e18", "+", "nim", "1", "1", stdin="2: 1 to 0\nhint\n")
        self.assertIn("taken back", told)
        self.assertIn("Hint: fibonacci-nim: take 2 ", told)

    def test_the_engine_keeps_a_draw(self) -> None:
        (self.folder / "edges").write_text("1 2\n2 3\n2 1\n3 4\n")
        told = self.output("play", "digraph:edges", "1", stdin=3 * "1 to 2\n" + "hint\n")
        self.assertEqual(told.count("Engine: move the token from 2 to 1."), 3)
        self.assertIn("To keep the draw", told)

    def test_a_player_who_follows_the_hints_wins(self) -> None:
        with subprocess.Popen([NIMBER, "play", "nim", "3", "4", "1e18"], stdin=subprocess.PIPE, stdout=subprocess.PIPE,
                              text=True) as game:
            assert game.stdin and game.stdout
            print("hint", file=game.stdin, flush=True)
            last = ""
            for last in game.stdout:
                if hint := re.match(r"Hint: (.*)", last):
                    game.stdin.write(f"{hint[1]}\nhint\n")
                    game.stdin.flush()
        self.assertEqual(last, "No move is left. You win.\n")

    def test_the_rule_is_stated_and_a_short_take_is_read(self) -> None:
        told = self.output("play", "sub:2,5", "7", "--misere", stdin="take 2 from 7\n")
        self.assertRegex(told, r"\ATake .*2.*5.*\nWhoever makes the last move loses")
        self.assertIn("You: take 2 from the heap of 7", told)

    def test_undo_why_illegal_moves_and_the_end_of_input(self) -> None:
        told = self.output("play", "chomp", "2x3", stdin="0,0\n\x1b[2J\n1,1\nundo\nundo\nwhy\n")
        self.assertIn("not a legal move: square 0,0 is poisoned", told)
        self.assertNotIn("\x1b", told)
        self.assertEqual(told.count("  0 P o o\n  1 o o o\n"), 2)
        self.assertIn("There is no move of yours to undo.", told)
        self.assertIn("mex{0, 1, 2, 3} = 4", told)
        self.assertNotIn("You:", self.output("play", "nim", "3", stdin="quit\n3 to 0\n"))


class Plot(ProgramTest):
    def texts(self, *words: str) -> list[str]:
        self.output("plot", *words, "-o", "plot.svg")
        self.assertLess((self.folder / "plot.svg").stat().st_size, 10**6)
        root = ElementTree.parse(self.folder / "plot.svg").getroot()
        self.assertEqual([element for element in root.iter() if element.tag.endswith("script")], [])
        return [element.text or "" for element in root.iter() if element.tag.endswith("text")]

    def test_axes_and_periods_are_named(self) -> None:
        self.assertLessEqual({"heap size", "Grundy value", "preperiod", "period", "rare value (mask 0xf)",
                              "period 12, preperiod 71: proved by the Guy-Smith theorem"},
                             set(self.texts("kayles", "--to", "150")))
        self.assertRegex(" ".join(self.texts("0.3F", "--to", "100")), "period 6, saltus 3, preperiod 0: observed up to")
        self.assertIn("lost heap (333333333333333334)", self.texts("edge", "--to", "1e18"))
        self.assertIn("lost heap (300000000000000001)", self.texts("sub:3..7", "--to", "1e18"))
        for game in ("nim", "sub:3..1e9"):
            self.assertIn("lower --to", self.error(3, "plot", game, "--to", "1e12"))
        self.assertLessEqual({"x", "y", "lost square"}, set(self.texts("queen", "--to", "700")))

    def test_noise_stays_small_and_a_rule_stays_text(self) -> None:
        noise = "lua:for k = 1, math.min(n, n * n % 401) do move(k - 1) end"
        self.assertIn("Each column of marks covers 101 heaps.", self.texts(noise, "--to", "40000"))
        rule = "lua:move() --</text><script>&\"\uffff"
        self.assertIn("Values of lua:move() --</text><script>&\"\ufffd", self.texts(rule, "--to", "5"))

    def test_a_failed_plot_leaves_the_old_file(self) -> None:
        (self.folder / "plot.svg").write_text("old")
        self.assertIn("cycle", self.error(2, "plot", "lua:move(n)", "--to", "5", "-o", "plot.svg"))
        self.assertEqual([(path.name, path.read_text()) for path in self.folder.iterdir()], [("plot.svg", "old")])


if __name__ == "__main__":
    unittest.main()
