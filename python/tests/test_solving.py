import random
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import networkx
import numpy as np
import pytest

import nimber
from definitions import plain_misere_win, plain_value
from nimber import Game, Outcome, Position


def nim_moves(heaps: tuple[int, ...]) -> Iterator[tuple[int, ...]]:
    return ((*heaps[:at], left, *heaps[at + 1 :]) for at, heap in enumerate(heaps) for left in range(heap))


def test_a_row_of_pins() -> None:
    solution = nimber.solve("kayles", "IIXIIII")
    assert (solution.outcome.name, solution.value) == ("WIN", 3)
    assert (solution.moves[0].description, solution.moves[0].result.data) == ("knock down pin 1", "XIXIIII")
    assert not nimber.solve(solution.moves[0].result).outcome


def test_lists_agree_with_the_definition_in_both_conventions() -> None:
    value, wins, seeded = plain_value(nim_moves), plain_misere_win(nim_moves), random.Random(1)
    for _ in range(200):
        heaps = tuple(seeded.randint(1, 5) for _ in range(seeded.randint(1, 4)))
        solution = nimber.solve("nim", list(heaps), moves="all", count_moves=True)
        winning = {tuple(filter(None, after)) for after in nim_moves(heaps) if value(after) == 0}
        assert solution.value == value(heaps)
        assert {tuple(filter(None, move.result.data)) for move in solution.moves} == winning
        assert solution.winning_moves == sum(value(after) == 0 for after in nim_moves(heaps))
        assert bool(nimber.solve("nim", heaps, misere=True).outcome) == wins(heaps)


@pytest.mark.parametrize(
    ("game", "given", "spelling"),
    [
        ("nim", 7, "7"),
        ("nim", np.int32(7), "7"),
        ("nim", np.array([3, 4]), "3 4"),
        ("nim", {3: 10**15 + 1, 4: 2}, "3"),
        ("nim", range(1, 5), "1 2 3 4"),
        ("nim", [], "0"),
        ("kayles", 1e15, "1e15"),
        ("king", (2, 3), "2,3"),
        ("king", [(2, 3), (4, 1)], "2,3 4,1"),
        ("staircase", [1, 2, 5], "1 2 5"),
        ("cram", (3, 4), "3x4"),
        ("cram", ["..#", "..."], "..#/..."),
        ("coins:ruler", [], "TT"),
        ("chomp", [3, 2], "3,2"),
        ("fibonacci-nim", [8, 8], "8 8"),
        ("fibonacci-nim", np.array([8, 3]), "8 3"),
        ("fibonacci-nim", (8, 8), "8,8"),
        ("king", [2, 3], "2,3"),
        ("king", np.array([[2, 3], [4, 1]]), "2,3 4,1"),
        ("treblecross", 6, "6"),
        ("silver-dollar", [2, 5, 9], "2 5 9"),
        ("node-kayles", [("a", "b"), ("b", "c")], "path:3"),
    ],
)
def test_forms_of_a_position(game: str, given: Any, spelling: str) -> None:
    assert nimber.solve(game, given).value == nimber.solve(game, spelling).value


@pytest.mark.parametrize(
    ("game", "given"),
    [
        ("kayles", "IIXI"),
        ("chomp", [3, 2]),
        ("cram", (2, 3)),
        ("coins:ruler*ruler", [(1, 2)]),
        ("welter", [1, 4]),
        ("cram", ["..", ".#"]),
        ("silver-dollar", [2, 5]),
        ("fibonacci-nim", 5),
        ("staircase", [1, 0, 2]),
        ("treblecross", 6),
        ("moore:2", [1, 2]),
        ("coins:ruler", [3, 4]),
        ("nim", {2: 2}),
    ],
)
def test_the_data_of_a_result_reads_back_and_can_be_played_to(game: str, given: Any) -> None:
    position = Position(game, given)
    for move in position.moves():
        assert Position(game, move.result.data) == move.result == position.play(move.result.data)


def test_sums_and_play() -> None:
    both = Position("nim", [3]) + Position("king", (2, 3))
    assert nimber.solve(both).value == 3 ^ int(nimber.values("king", 3)[2, 3])
    assert len(both.moves()) == 6
    assert both.play([[1], (2, 3)]).terms[0] == [1]
    assert sum([both, both], start=both).data == both.data * 3
    solver, position, turns = nimber.Solver(), Position("nim", [3, 4, 5]), 0
    while move := solver.reply(position):
        position, turns = position.play(move), turns + 1
    assert position.is_over and turns % 2 == 1
    with pytest.raises(nimber.InputError, match="no move leads"):
        both.play([[3], (2, 3)])


def test_moves_on_a_graph_are_told_in_its_names() -> None:
    names = [("a", 1), "two words", 3, "3", frozenset(), "<b>", "x" * 300]
    for seed in range(30):
        graph = networkx.relabel_nodes(networkx.gnp_random_graph(7, 0.35, seed), dict(enumerate(names)))

        def after(left: frozenset[Any], node: Any, graph: Any = graph) -> frozenset[Any]:
            return left - {node, *graph[node]}

        value = plain_value(lambda left: [after(left, node) for node in left])
        solution = nimber.solve("node-kayles", graph, moves="all")
        assert solution.value == value(frozenset(names))
        winners = {node for node in names if value(after(frozenset(names), node)) == 0}
        assert {move.nodes[0] for move in solution.moves} == winners
        for move in solution.moves:
            assert repr(move.nodes[0]) in move.description
            assert set(move.result.data) == after(frozenset(names), move.nodes[0])
            assert solution.position.play(move.nodes[0]) == move.result


def test_graphs_with_a_root() -> None:
    stalk = networkx.path_graph(["soil", "stem", "bud", "tip"])
    solution = nimber.solve("hackenbush", stalk, root="soil")
    assert (solution.value, set(solution.moves[0].nodes)) == (3, {"soil", "stem"})
    assert nimber.solve("geography", stalk, root="soil").moves[0].nodes[-1] == "stem"
    with pytest.raises(nimber.InputError, match="needs a root"):
        nimber.solve("hackenbush", stalk)
    with pytest.raises(nimber.InputError, match="no node 'air'"):
        nimber.solve("hackenbush", stalk, root="air")


def test_tokens_on_a_directed_graph() -> None:
    edges = [((0, 0), "b"), ("b", "c"), ((0, 0), "c")]
    game = Game.from_graph(networkx.DiGraph(edges))
    assert nimber.values(game).tolist() == [2, 1, 0]
    assert nimber.lost(game).tolist() == ["c"]
    assert nimber.solve(game, [(0, 0), "b"]).moves[0].result == ["b", "b"]
    assert game((0, 0)).play("b") == "b"
    with pytest.raises(nimber.InputError, match=r"a -> b -> a.*cycles=True"):
        Game.from_graph([("a", "b"), ("b", "a")])
    circle = Game.from_graph([("a", "b"), ("b", "a"), ("c", "d")], cycles=True)
    assert [nimber.solve(circle, node).outcome for node in "acd"] == [Outcome.DRAW, Outcome.WIN, Outcome.LOSE]
    assert nimber.values(circle).tolist() == [None, None, 1, 0]


def test_a_sweep_goes_on_past_a_limit() -> None:
    rows = nimber.sweep("cram", ["2x3", "8x7", "2x4"], time_limit=0.2)
    assert [(row.status, row.value) for row in rows] == [("solved", 1), ("limit", None), ("solved", 0)]


def test_errors_keep_their_cause() -> None:
    with pytest.raises(ValueError, match=r"kayles.*nimber\.games\(\)") as unknown:
        nimber.solve("kales", 3)
    assert isinstance(unknown.value, nimber.InputError) and unknown.value.about == "game_name"
    with pytest.raises(nimber.LimitError, match="raise memory") as large:
        nimber.values("0.161", 10**9, memory="1M")
    assert large.value.limit == "memory" and large.value.bytes_needed > 2**20
    with pytest.raises(nimber.WrongFormula, match="heap 4"):
        nimber.solve("kayles", 10**18, formula="n")
    for position in (-1, 2**63, 1.5, 1e18, [3, -1]):
        with pytest.raises(nimber.InputError):
            nimber.solve("nim", position)
    with pytest.raises(TypeError, match="miser"):
        nimber.solve("nim", 3, miser=True)  # type: ignore[call-arg]


def test_numpy_stands_wherever_a_number_or_a_list_does() -> None:
    assert [row.value for row in nimber.sweep(Game.from_moves(range), np.arange(3))] == [0, 1, 2]
    assert nimber.solve(Game.from_moves(range), np.int64(4)).value == 4
    assert Position("nim", [3, 4]).play(np.array([1, 4])) == [1, 4]
    assert nimber.solve("node-kayles", np.array([[0, 1], [1, 2]])).value == 2
    assert nimber.solve("node-kayles", networkx.path_graph(3).edges).value == 2


@pytest.mark.parametrize(
    ("game", "position"),
    [
        ("kayles", True),
        ("kayles", np.True_),
        ("kayles", [True, True]),
        ("kayles", np.array([True, True])),
        ("kayles", list("IIXI")),
        ("kayles", {3: True}),
        ("coins:ruler", [1, 0, 1]),
        ("king", (True, 2)),
        ("king", {2, 3}),
        ("king", {2: 1, 3: 1}),
        ("king", [1, 2, 3, 4]),
        ("coins:ruler*ruler", (1, 2, 3, 4)),
        ("king", np.ones((3, 3), int)),
        ("nim", np.ones((2, 1), int)),
        ("nim", np.ma.masked_array([1, 2], [True, False])),
        ("chomp", np.ones((3, 3), int)),
        ("chomp", {3, 2}),
        ("chomp", {3: 2}),
        ("staircase", {1, 2}),
        ("cram", np.ones((2, 2), int)),
        ("cram", np.ones((2, 2), bool)),
        ("cram", {"..", ".#"}),
        ("cram", ["../..", ".."]),
        ("cram", [2, 3, 4]),
        ("lua:for k = 1, n do move(n - k) end", (3, 4)),
        ("node-kayles", np.array([[0, 1], [1, 0]])),
        ("node-kayles", np.ones((3, 3), int)),
        ("node-kayles", ["ab", "bc"]),
        ("node-kayles", {"a": "bc"}),
        ("node-kayles", 5),
        ("nim", networkx.path_graph(3)),
        ("king", networkx.path_graph([(0, 1), (1, 1)])),
    ],
)
def test_no_data_becomes_another_position(game: str, position: Any) -> None:
    with pytest.raises((TypeError, nimber.InputError)):
        nimber.solve(game, position)


@pytest.mark.parametrize("seed", range(20))
def test_geography_follows_arrows(seed: int) -> None:
    graph = networkx.gnp_random_graph(6, 0.3, seed, directed=True)
    value = plain_value(lambda path: [(*path, to) for to in graph[path[-1]] if to not in path])
    solution = nimber.solve("geography", graph, root=0, moves="all")
    assert {move.nodes for move in solution.moves} == {(0, to) for to in graph[0] if value((0, to)) == 0}
    assert bool(solution) == bool(value((0,)))
    if graph[0]:
        assert nimber.solve("geography", graph.edges, root=0).outcome is solution.outcome


def test_a_move_is_played_by_its_nodes() -> None:
    path = networkx.path_graph("abc")
    token, bush = Position("geography", path, root="a"), Position("hackenbush", path, root="a")
    assert token.play("b") == token.play(("a", "b")) == token.moves()[0].result
    assert bush.play(("c", "b")) == bush.play(("b", "c")) != bush.play(("a", "b"))
    for position, move in ((token, ("b", "a")), (token, "c"), (bush, "b")):
        with pytest.raises(nimber.InputError, match="no move"):
            position.play(move)


@pytest.mark.parametrize(
    ("kind", "texts"), [("dag:", ["0 1", "1 0"]), ("", ["if n > 0 then move(0) end", "if n > 1 then move(0) end"])]
)
def test_a_file_is_read_anew(kind: str, texts: list[str], tmp_path: Path) -> None:
    file, found = tmp_path / ("edges" if kind else "rule.lua"), set()
    for text in texts:
        file.write_text(text)
        found.add(nimber.solve(f"{kind}{file}", "1").value)
    assert found == {0, 1}


def test_tokens_on_a_file_go_by_their_names(tmp_path: Path) -> None:
    (tmp_path / "edges").write_text("2 b\nb 0\n2 0\n")
    game = Game(f"dag:{tmp_path}/edges")
    assert [nimber.solve(game, tokens).value for tokens in (0, 2, [2, "b"])] == [0, 2, 3]
    assert nimber.lost(game).tolist() == ["0"]
    with pytest.raises(nimber.InputError, match="no node '1'"):
        game(1)


def test_a_file_has_one_reading_or_is_refused(tmp_path: Path) -> None:
    file = tmp_path / "graph"
    file.write_text("3 2\n1 2\n2 3\n")
    with pytest.raises(nimber.InputError, match="graph_format="):
        nimber.solve("node-kayles", file)
    solution = nimber.solve(Game("node-kayles", graph_format="counted"), file)
    assert (solution.value, solution.graphs) == (
        2,
        [{"file": str(file), "format": "counted", "vertices": 3, "edges": 2}],
    )
    with pytest.warns(nimber.NimberWarning, match="100,200"):
        assert nimber.solve("nim", "100,200").value == 100 ^ 200


def test_a_solution_prints_in_the_users_names() -> None:
    text = str(nimber.solve("node-kayles", networkx.path_graph([7, 1, 0]), explain=True))
    assert text.startswith("WIN") and 0 < text.index("without 7, 1, 0") < text.index("mex")


def test_what_could_be_misread_is_refused() -> None:
    class Table:
        columns = (0, 1)

    for game, position in (("nim", Table()), ("nim", [[3, 4], [5, 6]]), ("staircase", {3: 2}), ("nim", bytearray(2))):
        with pytest.raises((TypeError, nimber.InputError)):
            nimber.solve(game, position)
    backward = Game.from_graph({1: [0], 0: []})
    assert nimber.values(backward).tolist() == [1, 0]
    with pytest.raises(nimber.InputError, match="in that order"):
        nimber.check(backward, formula="n")


def test_a_game_tree() -> None:
    tree = nimber.solve("nim", 2, tree=True).tree
    assert [(node.depth, node.position, bool(node.outcome)) for node in tree] == [
        (0, "2", True),
        (1, "1", True),
        (2, "0", False),
        (1, "0", False),
    ]


@pytest.mark.parametrize("game", ["geography", "hackenbush"])
def test_every_root_is_each_root_alone(game: str) -> None:
    graph = networkx.relabel_nodes(networkx.gnm_random_graph(270, 260, seed=1), lambda node: (node, "node"))
    rows = nimber.sweep_roots(game, graph, outcome_only=True)
    assert [row.position for row in rows] == list(graph)
    for row in rows[::9]:
        assert row.outcome is nimber.solve(game, graph, root=row.position, outcome_only=True).outcome
    with pytest.raises(nimber.InputError, match="root"):
        nimber.sweep_roots("node-kayles", graph)


def test_a_large_graph_has_moves_by_its_nodes() -> None:
    solution = nimber.solve("graph-kayles", networkx.path_graph(301))
    assert solution.value == nimber.solve("kayles", 301).value
    assert solution.moves[0].nodes == (150,)
    assert nimber.solve(solution.moves[0].result).value == 0


def test_a_search_leaves_a_certificate(tmp_path: Path) -> None:
    proof = tmp_path / "proof.txt"
    sets = Game.from_sets(([n, n + 1], [n + 2]) for n in range(12))
    for game, position in (("cram", (4, 5)), ("node-kayles", networkx.petersen_graph()), (sets, "all"), ("sprouts", 5)):
        proof.unlink(missing_ok=True)
        value = nimber.solve(game, position, certificate=proof).value
        result = nimber.verify(proof)
        assert result.ok
        assert f"has the value {value}," in result.finding
    proof.write_text(proof.read_text() + "22 0\n")
    assert not nimber.verify(proof).ok
    with pytest.raises(nimber.InputError, match="needs a position of Cram"):
        nimber.solve(Game.from_moves(nim_moves), (1, 2), certificate=proof)
