#!/usr/bin/env python3
"""Checks that includes point down the layers of docs/architecture.md, and that front ends use public headers alone."""

import re
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
# A folder may include those before it.
LAYERS = ["core", "verify/proofs", "model", "lua", "formats", "engines/memo", "engines/octal", "engines/sequence",
          "engines/pattern", "engines/search", "engines/game_tree", "engines/misere", "engines/quotient",
          "engines/loopy", "games/shared/graphs", "games/shared/wholes", "games/shared/rules", "games/*", "games",
          "certify", "solve", "questions", "contest", "verify", "report"]
# The checker of searches shares nothing with the solver but these, which know no game and no set.
CHECKER = Path("verify/proofs")
CHECKER_MAY_INCLUDE = {"core/budget.hpp", "core/files.hpp", "core/numbers.hpp", "core/text.hpp", "nimber/errors.hpp"}
CHECKER_MAY_SERVE = {"certify", "verify"}
FRONT_ENDS = ("app", "web/engine", "python/native")


def layer_of(path: Path) -> int:
    folder = path.parent.as_posix()
    return LAYERS.index("games/*" if path.parent.parent.name == "games" else folder)


def fault_in_library(source: Path, header: Path) -> str:
    if header.parent == source.parent:
        return ""
    if source.parent == CHECKER and header.as_posix() not in CHECKER_MAY_INCLUDE:
        return "which the checker may not share with the solver"
    if header.parent == CHECKER and source.parent.as_posix() not in CHECKER_MAY_SERVE:
        return "which the solver may not share with the checker"
    if header.parts[0] == "nimber":
        return ""
    if layer_of(header) >= layer_of(source):
        return "which is not in a lower layer"
    return "which belongs to one game" if header.parent.parent.name == "games" and source.parent.name != "games" else ""


def faults() -> list[str]:
    found = []
    for top in ("src", "include", *FRONT_ENDS):
        for path in sorted((ROOT / top).rglob("*.?pp")):
            text = path.read_text()
            place = path.relative_to(ROOT)
            if top in FRONT_ENDS and re.search(r"(?<!nanobind::)\bdetail\b", text):
                found.append(f"{place} reaches into nimber::detail")
            for header in map(Path, re.findall(r'^#include "(.+)"', text, re.MULTILINE)):
                if top == "src":
                    fault = fault_in_library(path.relative_to(ROOT / top), header)
                else:
                    fault = "which is private" if (ROOT / "src" / header).exists() else ""
                if fault:
                    found.append(f"{place} includes {header}, {fault}")
    return found


if __name__ == "__main__":
    sys.exit("\n".join(faults()) or None)
