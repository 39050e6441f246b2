"""Rules in C++, beside the same rules in Lua and beside the built-in games."""

import os
import signal
import stat
import time
import unittest

from harness import NIMBER, ROOT, ProgramTest

PASS, PASS_IN_LUA, PINS = (str(ROOT / "examples" / name) for name in ("pass.cpp", "pass.lua", "pins.cpp"))
KAYLES = "for (int take : {1, 2}) for (int left = 0; 2 * left + take <= n; ++left) move(left, n - take - left);"


class CppRuleTest(ProgramTest):
    def rule(self, body: str, before: str = "", position: str = "int", name: str = "rule.cpp") -> str:
        """The body is on line 5 if nothing comes before it."""
        (self.folder / name).write_text(f"#include <initializer_list>\n{before}\nusing Position = {position};\n"
                                        f"void moves(const Position& n, auto& move) {{\n{body}\n}}\n")
        return name


class Answers(CppRuleTest):
    def test_a_rule_on_tuples_answers_as_it_does_in_lua(self) -> None:
        for command, *words in (["solve", "9,12,7,1", "3,4,5,0:3", "--all"], ["solve", "3,2,2,1", "--misere"],
                                ["solve", "5,6,7,1", "+", "nim", "3"],
                                ["count", "--heaps", "2", "--from", "0", "--to", "3"]):
            with self.subTest(words):
                self.assertEqual(self.output(command, PASS, *words).replace(PASS, PASS_IN_LUA),
                                 self.output(command, PASS_IN_LUA, *words))

    def test_a_rule_on_heaps_has_values_and_patterns(self) -> None:
        rule = self.rule(KAYLES)
        self.assertEqual(self.json("values", rule, "--to", "500")["values"],
                         self.json("values", "kayles", "--to", "500")["values"])
        self.assertEqual(self.json("solve", rule, "1e9", "--assume-pattern", "--threads", "1")["value"],
                         self.json("solve", "kayles", "1e9")["value"])

    def test_draws(self) -> None:
        rule = self.rule("move(n % 3 + 1);")
        self.assertIn("cycle", self.error(2, "solve", rule, "7"))
        self.assertEqual(self.json("solve", rule, "7", "--loopy")["outcome"], "DRAW")

    def test_a_ring_with_many_steps_has_the_outcomes_of_plain_iteration(self) -> None:
        size, steps = 150, [[*range(1, 150, 2)], [*range(3, 75, 2)]]
        places = [(player, place) for player in (0, 1) for place in range(1, size)]
        known = {(0, 0): "Lose", (1, 0): "Lose"}
        for _ in range(4):
            for player, place in places:
                after = {known.get((1 - player, (place + step) % size)) for step in steps[player]}
                if "Lose" in after or after == {"Win"}:
                    known[player, place] = "Win" if "Lose" in after else "Lose"
        numbers = [size, len(steps[0]), *steps[0], len(steps[1]), *steps[1]]
        (self.folder / "case").write_text(" ".join(map(str, numbers)))
        said = self.output("solve", str(ROOT / "examples/ring.cpp"), "--loopy", "--file", "case",
                           "--say", "Win,Lose,Loop", "--layout", "m j a[j] k b[k] each=0..1: each=1..m-1:")
        self.assertEqual(said.split(), [known.get(place, "Loop") for place in places])
        self.assertEqual(set(said.split()), {"Win", "Lose", "Loop"})

    def test_vectors_of_any_length_with_lists_and_copies(self) -> None:
        rule = self.rule("""
            for (std::size_t at = 0; at < n.size(); ++at) {
              const Position left(n.begin(), n.begin() + at), right(n.begin() + at + 1, n.end());
              move.leave(std::vector<Position>{left, right});
              if (at + 1 < n.size()) move(left, Position(n.begin() + at + 2, n.end()));
            }
            if (n.size() == 2) move.copies(4, {1});""", "#include <vector>", "std::vector<short>")
        self.assertEqual(self.json("solve", rule, ",".join(map(str, range(40))))["value"],
                         self.json("solve", "kayles", "40")["value"])

    def test_a_split_on_64_bits_with_threads_and_a_checkpoint(self) -> None:
        words = ("solve", PINS, str(2**64 - 1), "--threads", "2", "--checkpoint", "saved", "--count-nodes")
        first, again = self.json(*words), self.json(*words)
        self.assertEqual({first["value"], again["value"]}, {self.json("solve", "kayles", "64")["value"]})
        self.assertLess(again["nodes"], first["nodes"])
        self.assertIn("saved", self.error(2, "solve", self.rule(KAYLES), "5", "--checkpoint", "saved"))

    def test_a_layout_sets_extern_variables_before_other_globals(self) -> None:
        rule = self.rule("for (int take : s) if (take <= most && take <= n) move(n - take);",
                         "#include <vector>\nextern const int k;\nextern std::vector<int> s;\nconst int most = 2 * k;")
        in_lua = "lua:for _, take in ipairs(s) do if take <= 2 * k and take <= n then move(n - take) end end"
        layout = ("--layout", "t: k=1..4 s[k]=1..9 heap=0..50")
        cases = self.output("generate", in_lua, *layout, "--cases", "60")
        self.assertEqual(self.output("solve", rule, *layout, stdin=cases),
                         self.output("solve", in_lua, *layout, stdin=cases))
        self.assertIn("'k' extern", self.error(2, "solve", rule, "5"))
        too_large = self.run_command(NIMBER, "solve", rule, "--layout", "k s[k] heap", stdin="1 5000000000 3", code=2)
        self.assertIn("'s' has a type that cannot hold", too_large.stderr)

    def test_move_may_be_copied(self) -> None:
        rule = self.rule("[=] { each_below(n, move); }();", "#include <functional>\n"
                         "void each_below(int n, std::function<void(int)> f) { while (n-- > 0) f(n); }")
        self.assertEqual(self.json("solve", rule, "500")["value"], 500)

    def test_a_split_may_take_a_position_that_is_not_const(self) -> None:
        loose = (ROOT / "examples/pins.cpp").read_text().replace("const Position&", "Position&")
        (self.folder / "loose.cpp").write_text(loose)
        self.assertEqual(self.json("solve", "loose.cpp", "2^50-1")["value"],
                         self.json("solve", "kayles", "50")["value"])

    def test_the_habits_of_contestants(self) -> None:
        before = "#include <algorithm>\nusing namespace std;\n#define int long long\nint nimber(int n){return n/2;}"
        self.assertEqual(self.json("solve", self.rule("if (n > 0) move(nimber(n));", before), "2^40")["value"], 1)


class Faults(CppRuleTest):
    def test_a_compilers_error_has_the_users_file_and_line(self) -> None:
        for body in ("move(m);", "move(n * 0.5);"):
            self.assertIn("my rule.cpp:5:", self.error(2, "solve", self.rule(body, name="my rule.cpp"), "3"))

    def test_without_a_compiler_it_says_what_to_install(self) -> None:
        os.environ["CXX"] = "no-such"
        self.assertIn("install g++", self.error(2, "solve", PASS, "0,0,0,0"))

    def test_each_fault_is_told_with_its_position(self) -> None:
        # A rule that is left by force frees nothing.
        os.environ["ASAN_OPTIONS"] = "detect_leaks=0"
        rule = self.rule("""
            volatile int zero = 0;
            if (n == 1) move(*reinterpret_cast<int*>(8 + zero));
            if (n == 2) move(n / zero - 1);
            if (n == 3) move(std::vector<int>(2)[n]);
            if (n == 4) move(std::vector<int>(2).at(n));
            if (n == 5) move(n - 6);
            if (n == 6) move(1LL << 40);
            if (n == 7) move(deep(n));
            if (n == 8) for (std::vector<int> all;;) all.push_back(zero + all.size()), zero = all[all.size() / 2];
            if (n == 9) while (zero == 0) {}
            if (n == 10) std::exit(0);
            if (n > 100) move(n - 100);""",
                         "#include <cstdlib>\n#include <vector>\n"
                         "int deep(volatile int n) { return n < 0 ? 0 : deep(n) ^ n; }")
        faults = ("crashed", "(crashed|left a negative)", "crashed", "threw", "left a negative",
                  "left a number that", "crashed")
        for heap, fault in enumerate(faults, 1):
            self.assertRegex(self.error(2, "solve", rule, str(heap + 200)), f"on heap {heap}, the rule {fault}")
        self.assertIn("on heap 10, the rule crashed", self.error(2, "solve", rule, "10"))
        self.assertIn("on heap 8, the rule's own data", self.error(3, "solve", rule, "8", "--memory", "100M"))
        self.assertIn("running on heap 9", self.error(3, "solve", rule, "109", "--time-limit", "0.3"))
        self.assertIn("on heap 9, the rule ran past its fixed limit", self.error(3, "solve", rule, "109"))
        self.assertIn("the most that the rule's Position holds", self.error(2, "solve", rule, "2^31"))

    def test_an_interrupt_ends_a_rule_that_spins(self) -> None:
        rule = self.rule('std::fclose(std::fopen("began", "w")); for (volatile int zero = 0; zero == 0;) {}',
                         "#include <cstdio>")
        process = self.start("solve", rule, "1")
        while not (self.folder / "began").exists() and process.poll() is None:
            time.sleep(0.02)
        process.send_signal(signal.SIGINT)
        self.assertEqual(process.wait(), -signal.SIGINT)

    def test_a_heap_that_doubles_is_play_that_keeps_rising(self) -> None:
        rule = self.rule("for (int k = 1; k <= n; ++k) move(n + k);")
        self.assertIn("keeps rising", self.error(3, "solve", rule, "3"))
        self.assertIn("keeps rising", self.error(3, "solve", "lua:for k = 1, n do move(n + k) end", "3"))

    def test_no_row_of_a_table_comes_before_a_wrong_promise_is_found(self) -> None:
        rule = self.rule("if (n[0] > 0) move({n[0] - 1, n[1]}); }\nPosition canonical(const Position& p) {\n"
                         "return {p[1], p[0]};", "#include <array>", "std::array<int, 2>")
        self.assertNotRegex(self.output("values", rule, "--to", "3", code=2), r"\d")

    def test_a_wrong_split_is_refused(self) -> None:
        wrong = (ROOT / "examples/pins.cpp").read_text().replace("rest & ~(rest + (rest & -rest))", "rest & -rest")
        (self.folder / "wrong.cpp").write_text(wrong)
        self.assertIn("split or canonical is wrong", self.error(2, "solve", "wrong.cpp", "2^50-1"))


class Trust(CppRuleTest):
    def setUp(self) -> None:
        super().setUp()
        self.log = self.folder / "log"
        self.log.touch()
        compiler = self.folder / "compiler"
        compiler.write_text(f'#!/bin/sh\necho >> "{self.log}"\nexec c++ "$@"\n')
        compiler.chmod(0o755)
        os.environ["CXX"] = str(compiler)

    def builds(self) -> int:
        return len(self.log.read_text())

    def test_no_file_may_name_a_rule(self) -> None:
        rule = self.rule(KAYLES)
        (self.folder / "positions").write_text(f"3 + {rule} 4\n")
        (self.folder / "games").write_text(f"{rule}\n")
        self.assertIn("is code", self.error(2, "solve", "nim", "--file", "positions"))
        self.error(2, "survey", "games", "--output", "rows.csv")
        self.assertEqual(self.builds(), 0)
        self.output("scan", rule, "--to", "50", "--checkpoint", "saved")
        self.assertNotIn(rule.encode(), (self.folder / "saved").read_bytes())
        self.assertIn("cannot be rechecked", self.error(2, "verify", "saved"))

    def test_the_cache_follows_all_that_goes_into_a_build(self) -> None:
        rule = self.rule("for (int take = 1; take <= most && take <= n; ++take) move(n - take);", '#include "a b.h"')

        def value_and_builds() -> tuple[int, int]:
            return self.json("solve", rule, "11")["value"], self.builds()

        (self.folder / "a b.h").write_text("const int most = 2;")
        self.assertEqual([value_and_builds(), value_and_builds()], [(2, 1), (2, 1)])
        (self.folder / "a b.h").write_text("const int most = 3;")
        self.assertEqual(value_and_builds(), (3, 2))
        os.environ["CXX"] += " -O1"
        self.assertEqual(value_and_builds(), (3, 3))
        cache = self.cache / "nimber/rules"
        for entry in cache.iterdir():
            entry.write_bytes(entry.read_bytes()[:-100])
        self.assertEqual([value_and_builds(), value_and_builds()], [(3, 4), (3, 4)])
        self.assertEqual(stat.S_IMODE(cache.stat().st_mode), 0o700)
        cache.chmod(0o777)
        self.assertEqual(value_and_builds(), (3, 5))


if __name__ == "__main__":
    unittest.main()
