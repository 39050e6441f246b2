"""Certificates of searches, as a user makes them, and as the reference checker reads them."""

import sys
import unittest

from harness import ROOT, ProgramTest

REFERENCE = (sys.executable, str(ROOT / "examples/check_proof.py"))


class Certificates(ProgramTest):
    def test_the_reference_checker_agrees_with_verify(self) -> None:
        (self.folder / "moves").write_text("".join(f"e{n} e{n + 1}\ne{n} e{n + 2} -> e{n + 3}\n" for n in range(9)))
        proof = self.folder / "proof"
        for words in ("cram 3x7", "cram 4x4", "node-kayles petersen:9,2", "graph-kayles star:14", "sets:moves all",
                      "cram 3x7 + nim 1 --misere"):
            with self.subTest(words):
                proof.unlink(missing_ok=True)
                self.output("solve", *words.split(), "--certificate", "proof")
                self.assertTrue(self.json("verify", "proof")["ok"])
                self.assertIn("OK", self.run_command(*REFERENCE, "proof").stdout)
                lines = proof.read_text().splitlines()
                first = 1 + [line.split()[0] for line in lines].index("question")
                start, _, value = lines[-1].rpartition(" ")
                for forged in (lines[:first] + lines[first + 1:], [*lines[:-1], f"{start} {int(value) ^ 1}"]):
                    proof.write_text("\n".join(forged))
                    self.assertIn("line", self.output("verify", "proof", code=1))
                    self.assertIn("line", self.run_command(*REFERENCE, "proof", code=1).stderr)

    def test_a_certificate_after_a_resume(self) -> None:
        words = ("solve", "cram", "4x7", "--checkpoint", "saved")
        value = self.json(*words)["value"]
        self.assertEqual(self.json(*words, "--certificate", "proof", "--count-nodes")["nodes"], 0)
        self.assertIn(f"cram on 4x7 has the value {value},", self.output("verify", "proof"))

    def test_sprouts_in_the_format_of_glop(self) -> None:
        self.output("solve", "sprouts", "6", "--certificate", "six.spr")
        lines = (self.folder / "six.spr").read_text().splitlines()
        self.assertEqual(lines[:2], ["[Positions+Nimber]", "0*6 0"])
        for line in lines[1:]:
            self.assertRegex(line, r"\A[012a-lA-Y.|*\d]+ \d+\Z")
        self.assertIn(f"Its {len(lines) - 1} claims", self.output("verify", "six.spr"))
        self.assertIn("normal play", self.error(2, "solve", "sprouts", "6", "--misere", "--certificate", "six.spr"))

    def test_what_has_no_certificate_is_refused_before_the_search(self) -> None:
        (self.folder / "notes").write_text("mine\n")
        for words, cause in (("nim 3 --certificate p", "period"), ("cram 9x9 + nim 1 --certificate p", "Nim heap"),
                             ("cram 9x9 + cram 3x3 --certificate p", "several"),
                             ("cram 9x9 --method minimax --certificate p", "minimax"),
                             ("cram 9x9 --certificate notes", "something else"),
                             ("cram 9x9 --certificate p --checkpoint p", "one file"),
                             ("cram --file notes --certificate p", "excludes")):
            self.assertIn(cause, self.error(2, "solve", *words.split()))
        self.assertEqual([path.read_text() for path in self.folder.iterdir()], ["mine\n"])

    def test_a_proof_is_replaced_only_by_one_of_its_position(self) -> None:
        for name, position in (("p", "cram 3x4"), ("p", "cram 3x4"), ("p.spr", "sprouts 3")):
            self.output("solve", *position.split(), "--certificate", name)
        before = [(self.folder / name).read_bytes() for name in ("p", "p.spr")]
        for words, cause in (("solve cram 3x5 --certificate p", "another position"),
                             ("solve cram 3x4 --misere --certificate p", "another position"),
                             ("solve sprouts 2 --certificate p.spr", "another position"),
                             ("solve cram 3x4 --certificate q.spr", "Sprouts"),
                             ("period 0.77 --certificate p", "proof of a search")):
            self.assertIn(cause, self.error(2, *words.split()))
        self.assertEqual([(self.folder / name).read_bytes() for name in ("p", "p.spr")], before)

    def test_a_vertex_with_no_move_needs_no_claim(self) -> None:
        heading = "nimber proof 1\nplay normal;\ngame arc-kayles 4;\njoin 0 2 3;\njoin 2 3;\n"
        (self.folder / "p").write_text(heading + "question d is 1\nd 1\n")
        self.assertIn("OK", self.output("verify", "p"))
        self.assertIn("OK", self.run_command(*REFERENCE, "p").stdout)
        for old, new in (("question d", "question 1d"), ("join 2 3", "join 2 3 4"), ("game", "play misere;\ngame")):
            (self.folder / "p").write_text((heading + "question d is 1\nd 1\n").replace(old, new))
            self.assertIn("line", self.run_command(*REFERENCE, "p", code=1).stderr)

    def test_stored_proofs_still_verify(self) -> None:
        stored = sorted((ROOT / "tests/data/format1").glob("*.proof"))
        self.assertEqual(len(stored), 4)
        for path in stored:
            self.assertTrue(self.json("verify", str(path))["ok"], path)


if __name__ == "__main__":
    unittest.main()
