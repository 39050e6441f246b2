"""Large inputs, within bounded memory and an ordinary stack."""

import json
import unittest

from harness import ProgramTest


class Scale(ProgramTest):
    def within(self, megabytes: int, command: str) -> str:
        return self.run_command("sh", "-c", f"ulimit -v {megabytes * 1024}; {command}").stdout

    def test_one_row_of_a_hundred_million_pins(self) -> None:
        row = "(echo 1 100000002; head -c 100000000 /dev/zero | tr '\\0' I; echo XI)"
        self.assertEqual(self.within(32, f"{row} | nimber bowling"), "LOSE\n")

    def test_scan_keeps_to_its_memory(self) -> None:
        words = "scan 0.167 --to 2^26 --threads 1"
        self.assertEqual(json.loads(self.within(72, f"nimber {words} --memory 64M --json")), self.json(*words.split()))

    def test_a_late_value_with_a_new_bit_needs_no_dropped_history(self) -> None:
        found = self.json("scan", "0.167", "--to", "3.4e8", "--memory", "64M")
        # The largest value and the count of rare heaps are Rogalski's.
        self.assertEqual((found["max"], found["max_at"], found["rare_heaps"]), (64, 332129728, 60))

    def test_a_chain_ten_million_deep(self) -> None:
        self.assertEqual(self.json("solve", "lua:if n > 0 then move(n - 1) end", "10000001")["value"], 1)

    def test_endless_play_ends(self) -> None:
        self.assertIn("may never end", self.error(3, "solve", "grid:1,0", "0,0"))
        self.assertIn("may never end", self.error(3, "solve", "grid:1,0", "0,0", "--misere"))

    def test_a_long_graph(self) -> None:
        edges = (f"{node} {node + step}\n" for node in range(300000) for step in (1, 2) if node + step <= 300000)
        (self.folder / "edges").write_text("".join(edges))
        self.assertEqual([self.json("solve", "dag:edges", node)["value"] for node in "012"], [0, 2, 1])

    def test_hackenbush_needs_no_deep_stack(self) -> None:
        found = self.json("solve", "hackenbush", "cycle:299999", "ground", "1", "--count-moves")
        self.assertEqual((found["value"], found["winning_moves"], found["moves"][0]["result"]),
                         (1, "1", "cycle:299999 ground 1 cut 150000 150001"))

    def test_lost_triples_need_no_table(self) -> None:
        game = "grid:-1,0,0*/0,-1,0*/0,0,-1*/-1,-1,0*/-1,0,-1*/0,-1,-1*/-1,-1,-1*"
        lost = json.loads(self.within(32, f"nimber values '{game}' --to 400 --lost --threads 1 --json"))["lost"]
        # The example of Project Euler 260.
        self.assertEqual(sum(x + y + z for x, y, z in lost if x <= y <= z <= 100), 173895)

    def test_moves_of_a_million_heaps_are_counted(self) -> None:
        heaps = " ".join(map(str, range(1, 1000001)))
        self.assertEqual(self.output("solve", "nim", "--file", "-", "--count-moves", stdin=heaps), "WIN 475713\n")


if __name__ == "__main__":
    unittest.main()
