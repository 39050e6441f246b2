#include <memory>

#include "call.hpp"

namespace nimber::python {
namespace {

/// A rule in Python names each position by a key. One below this is a heap, so that the questions about heaps apply to
/// it. Any other is a tuple to the library, which never takes it for a large heap.
constexpr Heap first_object_key = Heap{1} << 62U;

Component component_of(Heap key) {
  return key < first_object_key ? Component(key) : Component{key - first_object_key, 1};
}
Heap key_of(const Component& component) { return component[0] + (component.size() == 1 ? 0 : first_object_key); }

/// The library may drop its last copy without the GIL.
std::shared_ptr<const nb::object> shared_object(nb::object object) {
  return {new nb::object(std::move(object)), [](const nb::object* held) {
            const nb::gil_scoped_acquire gil;
            delete held;
          }};
}

/// Options in a row, and where the parts of each end.
struct OptionList {
  std::vector<Copies> parts;
  std::vector<std::size_t> ends;
};

/// From an iterator with a key or a tuple of keys for each option. It needs the GIL.
OptionList next_options(nb::handle iterator, std::size_t most) {
  OptionList list;
  for (const nb::handle option : iterator) {
    if (nb::isinstance<nb::tuple>(option)) {
      for (const nb::handle part : option) list.parts.push_back({component_of(nb::cast<Heap>(part))});
    } else {
      list.parts.push_back({component_of(nb::cast<Heap>(option))});
    }
    list.ends.push_back(list.parts.size());
    if (list.ends.size() == most) break;
  }
  return list;
}

/// A few at a time, so that the limits hold against a rule that lists options for ever.
void list_options(const nb::object& rule, const Component& component, Moves& move) {
  constexpr std::size_t at_once = 1024;
  std::shared_ptr<const nb::object> rest;
  do {
    OptionList list;
    {
      const nb::gil_scoped_acquire gil;
      const nb::object iterator = rest ? *rest : rule.attr("options")(key_of(component));
      list = next_options(iterator, at_once);
      rest = list.ends.size() == at_once ? shared_object(iterator) : nullptr;
    }
    for (std::size_t start = 0; const std::size_t end : list.ends) {
      move.leave(std::span(list.parts).subspan(start, end - start));
      start = end;
    }
  } while (rest);
}

Game game_of_rule(const std::string& name, nb::object given, bool is_searched) {
  const std::shared_ptr<const nb::object> rule = shared_object(std::move(given));
  RuleOptions options;
  options.text = [rule](const Component& component) {
    const nb::gil_scoped_acquire gil;
    return nb::cast<std::string>(rule->attr("text")(key_of(component)));
  };
  if (is_searched) {
    options.weight = [rule](const Component& component) {
      const nb::gil_scoped_acquire gil;
      return nb::cast<std::uint32_t>(rule->attr("weight")(key_of(component)));
    };
  }
  return Game::from_tuple_rule(
      name, [rule](const Component& component, Moves& move) { list_options(*rule, component, move); }, options);
}

template <class Doubted>
std::vector<std::string> warnings_of(const Doubted& doubted) {
  std::vector<std::string> messages;
  for (const Warning& warning : doubted.warnings()) messages.push_back(warning.message);
  return messages;
}

Position read_position(const Game& game, const std::string& spelling, const GameOptions& options) {
  // To take the GIL back can take milliseconds, so it is let go only where a long text or a file may be read.
  constexpr std::size_t longest_short_text = 4096;
  std::optional<nb::gil_scoped_release> released;
  if (spelling.size() > longest_short_text || game.coordinates() == 0) released.emplace();
  return {game, spelling, options};
}

/// By halves, since each `+` copies both sides.
Position sum_of(std::span<const Position> terms) {
  if (terms.empty()) throw InputError(Input::position, "a sum needs a position");
  return terms.size() == 1 ? terms[0] : sum_of(terms.first(terms.size() / 2)) + sum_of(terms.subspan(terms.size() / 2));
}

auto board_of(const Position& position) {
  const Board board = position.board();
  std::vector<std::tuple<std::string, std::size_t, std::size_t, bool>> cells;
  for (const Board::Cell& cell : board.cells) cells.emplace_back(cell.name, cell.row, cell.column, cell.occupied);
  return std::tuple(static_cast<int>(board.kind), cells);
}

void bind_game(nb::module_& module) {
  using Edges = std::vector<std::pair<std::size_t, std::size_t>>;
  const nb::call_guard<nb::gil_scoped_release> without_gil;
  nb::class_<Graph>(module, "Graph").def(nb::init<std::size_t, Edges, std::vector<std::string>>());
  nb::class_<GameOptions>(module, "GameOptions")
      .def("__init__", [](GameOptions* made, const std::string& board, int format) {
        new (made) GameOptions{board, static_cast<GraphFormat>(format)};
      });
  nb::class_<Game>(module, "Game")
      .def(nb::init<const std::string&, const GameOptions&>(), without_gil)
      .def_static("from_rule", &game_of_rule)
      .def_static(
          "from_edges",
          [](const std::string& name, const Graph& graph, bool has_cycles) {
            return has_cycles ? Game::from_cyclic_edges(name, graph) : Game::from_edges(name, graph);
          },
          without_gil)
      .def("name", &Game::name)
      .def("coordinates", &Game::coordinates)
      .def("last", &Game::last)
      .def("warnings", &warnings_of<Game>);
  module.def("named_games", [] { return to_json(named_games()); });
}

void bind_position(nb::module_& module) {
  nb::class_<Position>(module, "Position")
      .def_static("read", &read_position)
      .def_static("from_keys",
                  [](const Game& game, const std::vector<Heap>& keys) {
                    std::vector<Component> components;
                    for (const Heap key : keys) components.push_back(component_of(key));
                    return Position::from_components(game, components);
                  })
      .def_static(
          "from_graph",
          [](const Game& game, const Graph& graph, const std::vector<std::size_t>& roots) {
            return Position::from_graph(game, graph, roots);
          },
          nb::call_guard<nb::gil_scoped_release>())
      .def("part_keys",
           [](const Position& position) {
             std::vector<Heap> keys;
             for (const Piece& piece : position.components())
               keys.insert(keys.end(), piece.count, key_of(piece.component));
             return keys;
           })
      .def("text", &Position::text)
      .def("terms", &Position::terms)
      .def("game", &Position::game, nb::rv_policy::copy)
      .def("board", &board_of)
      .def("warnings", &warnings_of<Position>)
      .def_static("sum", [](const std::vector<Position>& terms) { return sum_of(terms); })
      .def("equals", [](const Position& a, const Position& b) { return a == b; })
      .def(
          "moves",
          [](const Position& position, std::optional<std::size_t> most, const CallLimits& given) {
            return within(given, [&](const Limits& limits) {
              if (!most) return legal_moves(position, limits);
              std::vector<Move> moves;
              for_each_move(
                  position,
                  [&](const Move& move) {
                    if (moves.size() < *most) moves.push_back(move);
                    return moves.size() < *most;
                  },
                  limits);
              return moves;
            });
          },
          nb::arg("most").none(), nb::arg("limits"))
      .def("read_move", [](const Position& position, const std::string& typed, const CallLimits& given) {
        return within(given, [&](const Limits& limits) { return read_move(position, typed, limits); });
      });
  nb::class_<Move>(module, "Move")
      .def_ro("description", &Move::description)
      .def_ro("result", &Move::result, nb::rv_policy::copy);
}

}  // namespace

void bind_games(nb::module_& module) {
  module.attr("FIRST_OBJECT_KEY") = first_object_key;
  bind_game(module);
  bind_position(module);
}

}  // namespace nimber::python
