"""Local ranks of nimber-mpi answer, fail and warn as the threads of nimber do."""

import contextlib
import json
import os
import signal
import subprocess
import time
import unittest
from typing import Any

from harness import BUILD, NIMBER, ProgramTest

MPIRUN = ("mpirun", "--oversubscribe", "--allow-run-as-root", "--mca", "btl", "self,vader")


@unittest.skipUnless((BUILD / "nimber-mpi").exists(), "built without MPI")
class Ranks(ProgramTest):
    def test_an_error_on_rank_0_ends_the_busy_ranks(self) -> None:
        # Rank 0 cannot write the first row, while another rank has hours to go. A b-file has no header to fail on.
        command = "exec nimber-mpi sweep cram 2x2 9x9 --format bfile > /dev/full"
        done = self.run_command(*MPIRUN, "-n", "3", "sh", "-c", command, code=3)
        self.assertIn("cannot write", done.stderr)

    def test_mpi_ranks_give_the_same_rows(self) -> None:
        (self.folder / "codes").write_text("code\r\n0.77,x\r\n# note\r\nsub:1,3\r\n0.6\r\n")
        launch = (*MPIRUN, "-n", "4")
        swept = ("sweep", "node-kayles", *(f"grid:3x{n}" for n in range(1, 13)), "--format", "bfile")
        self.assertEqual(self.run_command(*launch, NIMBER + "-mpi", *swept).stdout, self.output(*swept))
        for games, count in (("0.??", 65), ("codes", 4)):
            words = ("survey", games, "--limit", "2000")
            rows = self.run_command(*launch, NIMBER + "-mpi", *words).stdout.splitlines()
            self.assertEqual(len(rows), count)
            self.assertEqual(sorted(rows), sorted(self.output(*words).splitlines()))

    def test_mpi_ranks_verify_a_file(self) -> None:
        on_ranks = (*MPIRUN, "-n", "3", NIMBER + "-mpi", "verify")
        self.output("period", "0.16", "--certificate", "a proof")
        self.assertEqual(self.run_command(*on_ranks, "a proof").stdout, self.output("verify", "a proof"))
        (self.folder / "cut").write_bytes((self.folder / "a proof").read_bytes()[:-99])
        self.assertIn("FAILED", self.run_command(*on_ranks, "cut", code=1).stdout)
        self.output("solve", "cram", "4x5", "--certificate", "searched")
        self.assertEqual(self.run_command(*on_ranks, "searched").stdout, self.output("verify", "searched"))
        self.assertIn("missing", self.run_command(*on_ranks, "missing", code=2).stderr)

    def test_a_rank_needs_no_copy_of_an_input_and_ignores_its_own(self) -> None:
        (self.folder / "elsewhere").mkdir()
        (self.folder / "edges").write_text("a b\nb c\n")
        (self.folder / "elsewhere/edges").write_text("c a\n")
        (self.folder / "rule.lua").write_text("if n > 0 then move(n - 1) end\n")
        for question in (("node-kayles", "edges"), ("dag:edges", "a", "b"), ("rule.lua", "3")):
            words = ("sweep", *question, "--format", "bfile")
            ranks = ("-n", "1", NIMBER + "-mpi", *words, ":", "-n", "1", "-wdir", "elsewhere", NIMBER + "-mpi")
            self.assertEqual(self.run_command(*MPIRUN, *ranks).stdout, self.output(*words))

    def test_an_error_of_a_rank_keeps_its_code_and_advice(self) -> None:
        for words, code, advice in ((("sweep", "lua:move(n)", "3"), 2, "--loopy"),
                                    (("survey", "0.007", "--limit", "1e9", "--time-limit", "0.1"), 3, "--time-limit")):
            self.assertIn(advice, self.run_command(*MPIRUN, "-n", "2", NIMBER + "-mpi", *words, code=code).stderr)

    def test_a_missing_lock_is_told(self) -> None:
        words = (*self.with_fault("flock"), NIMBER + "-mpi", "sweep", "nim", "3", "-o", "rows")
        self.assertIn("without a lock", self.run_command(*MPIRUN, "-n", "2", *words).stderr)

    def test_threads_need_the_leave_of_mpi(self) -> None:
        words = (*MPIRUN, "-n", "2", *self.with_fault("threads"), NIMBER + "-mpi", "sweep", "nim", "3")
        self.assertIn("3,solved,WIN,3", self.run_command(*words).stdout)
        self.assertIn("no threads", self.run_command(*words, "--threads", "2", code=2).stderr)


@unittest.skipUnless((BUILD / "nimber-mpi").exists(), "built without MPI")
class OneSearch(ProgramTest):
    def solve_shared(self, ranks: int, *words: str) -> Any:
        """The ranks after the first run in a folder that has none of the files."""
        (self.folder / "empty").mkdir(exist_ok=True)
        program = NIMBER + "-mpi"
        done = self.run_command(*MPIRUN, "-n", "1", program, "solve", *words, "--json",
                                ":", "-n", str(ranks - 1), "-wdir", "empty", program)
        self.assertNotRegex(done.stderr, "alone|warning")
        return json.loads(done.stdout)

    def test_ranks_share_the_search_of_each_game_in_a_sum(self) -> None:
        (self.folder / "edges").write_text("".join(f"{v} {(v + step) % 53}\n" for v in range(53) for step in (1, 5)))
        (self.folder / "sets").write_text("".join(f"e{v} e{v + step}\n" for v in range(17) for step in (1, 5)))
        words = "cram 4x7 + node-kayles edges + sets:sets all + sprouts 12".split()
        self.assertEqual(self.solve_shared(3, *words)["value"], self.json("solve", *words)["value"])

    def test_ranks_with_threads_write_a_certificate(self) -> None:
        self.assertEqual(self.solve_shared(2, "cram", "5x8", "--threads", "2", "--certificate", "proof")["value"], 1)
        self.output("verify", "proof")

    def test_ranks_prove_a_misere_outcome(self) -> None:
        words = ("cram", "4x9", "--misere")
        shared = self.solve_shared(3, *words, "--certificate", "proof")
        self.assertEqual(shared["outcome"], self.json("solve", *words)["outcome"])
        self.output("verify", "proof")

    def test_a_killed_search_resumes_on_other_ranks(self) -> None:
        words = ("cram", "5x7", "--checkpoint", "saved", "--checkpoint-every", "0.01", "--count-nodes")
        launch = (*MPIRUN, "-n", "2", "sh", "-c", 'echo $$ >> ranks; exec "$@"', "sh", NIMBER + "-mpi", "solve", *words)
        with subprocess.Popen(launch, cwd=self.folder, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as first:
            while not (self.folder / "saved").exists() and first.poll() is None:
                time.sleep(0.002)
            for rank in (self.folder / "ranks").read_text().split():
                with contextlib.suppress(ProcessLookupError):
                    os.kill(int(rank), signal.SIGKILL)
        resumed = json.loads(self.run_command(*MPIRUN, "-n", "3", NIMBER + "-mpi", "solve", *words, "--json").stdout)
        self.assertEqual(resumed["value"], 1)
        # What all ranks have proved is in the file.
        self.assertLess(self.json("solve", *words)["nodes"], 1000)

    def test_a_limit_ends_all_ranks_after_a_line_of_progress(self) -> None:
        words = (*MPIRUN, "-n", "2", NIMBER + "-mpi", "solve", "cram", "9x9", "--time-limit", "1.5", "--memory", "20M")
        self.assertRegex(self.run_command(*words, code=3).stderr, r"positions.*\n(.*\n)*.*time limit of 1.5 s")

    def test_rank_0_says_when_it_is_alone(self) -> None:
        done = self.run_command(*MPIRUN, "-n", "2", NIMBER + "-mpi", "solve", "nim", "3", "4")
        self.assertEqual(done.stdout, self.output("solve", "nim", "3", "4"))
        self.assertIn("alone", done.stderr)


if __name__ == "__main__":
    unittest.main()
