"""Solves impartial games exactly: who wins, by which move, and why.

>>> import nimber
>>> solution = nimber.solve("kayles", "IIXIIII")
>>> solution.outcome.name, solution.value
('WIN', 3)
>>> nimber.values("0.77", 9)
array([0, 1, 2, 3, 1, 4, 3, 2, 1, 4])

A game is a spelling of the command line, as `games()` lists them, or a `Game`. Each call that can take long also takes
the keywords of `Limits`.
"""

from importlib.metadata import version

from ._checks import check
from ._contests import Problem, StressTest, bowling
from ._errors import Error, InputError, LimitError, NimberWarning, WrongFormula
from ._explanations import Explanation, MisereExplanation, Working
from ._games import Game, Move, Position
from ._limits import Limits, Progress
from ._misere import Form, form, quotient
from ._options import SolveOptions
from ._questions import NamedGame, count, games, kernels, pattern, period, scan, survey, verify
from ._results import Check, Count, Mismatch, Pattern, Period, Quotient, Statistics, Verification
from ._solutions import Outcome, Solution, TreeNode
from ._solving import Solver, solve
from ._sweeps import SweepRow, sweep, sweep_roots
from ._values import Plot, genus, lost, plot, values

__version__ = version("nimber")

__all__ = [
    "Check",
    "Count",
    "Error",
    "Explanation",
    "Form",
    "Game",
    "InputError",
    "LimitError",
    "Limits",
    "MisereExplanation",
    "Mismatch",
    "Move",
    "NamedGame",
    "NimberWarning",
    "Outcome",
    "Pattern",
    "Period",
    "Plot",
    "Position",
    "Problem",
    "Progress",
    "Quotient",
    "Solution",
    "SolveOptions",
    "Solver",
    "Statistics",
    "StressTest",
    "SweepRow",
    "TreeNode",
    "Verification",
    "Working",
    "WrongFormula",
    "bowling",
    "check",
    "count",
    "form",
    "games",
    "genus",
    "kernels",
    "lost",
    "pattern",
    "period",
    "plot",
    "quotient",
    "scan",
    "solve",
    "survey",
    "sweep",
    "sweep_roots",
    "values",
    "verify",
]

# As tracebacks name them.
for _raised in (Error, InputError, LimitError, NimberWarning, WrongFormula):
    _raised.__module__ = __name__
