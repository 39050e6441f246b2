// The library as the page's worker calls it: one JSON request in, one JSON answer out. src/protocol.ts has their types.

#include <fmt/format.h>

#include <algorithm>

#include "analysis.hpp"
#include "nimber/nimber.hpp"
#include "scene.hpp"

#ifdef __EMSCRIPTEN__
#include <emscripten.h>

// clang-format off
EM_JS(void, show_progress, (double share, const char* text), { Module["onProgress"](share, UTF8ToString(text)); });
// clang-format on
#else
extern "C" void show_progress(double share, const char* text);
#endif

namespace nimber::page {
namespace {

using nlohmann::json;

constexpr std::uint64_t page_memory = 768U << 20;
constexpr double seconds_for_a_position = 20;
constexpr Heap most_heaps = 10'000'000;
constexpr Heap longest_table_side = 1000;

/// The library's message, without advice that the page cannot follow.
std::string for_the_page(const Error& error) {
  std::string message = error.what();
  if (message.starts_with("cannot open ")) return message.substr(0, message.rfind(':')) + ": the page reads no files";
  if (message.starts_with("unknown game ''")) return "the game is missing; type one like 0.137";
  if (message.starts_with("a file of edges")) return "this game needs a file, and the page reads none";
  for (const std::string_view advice :
       {", or join games with +", ", or games with +", " no file and", ", or list several without the sign"}) {
    if (const std::size_t at = message.find(advice); at != std::string::npos) message.erase(at, advice.size());
  }
  return message;
}

/// A game and its solver last from one turn to the next, which then costs little.
struct Kept {
  Game game;
  Solver solver;
};

std::optional<Kept>& kept() {
  static std::optional<Kept> latest;
  return latest;
}

class Request {
 public:
  explicit Request(const std::string& text) : fields_(json::parse(text)) {}

  [[nodiscard]] json answer() {
    try {
      const std::string type = fields_.at("type");
      if (type == "choice" || type == "why") return analyse(type);
      const Game game(text("game"));
      if (type == "scene" || type == "refusal") return show(game, type);
      const Heap most = game.is_grid() ? longest_table_side : most_heaps;
      const Heap to = io::parse_size(text("to"), "the last heap");
      if (to > most) throw InputError(fmt::format("the page goes up to {}", most));
      field_ = "game";
      return type == "plot" ? plot(game, to) : list(game, to);
    } catch (const InputError& error) {
      return {{"error", for_the_page(error)}, {"field", error.input() == Input::game ? "game" : field_}};
    } catch (const LimitError& error) {
      const bool is_about_size = error.limit() == Limit::range || error.limit() == Limit::heap;
      return {{"error", for_the_page(error) + (is_about_size && field_ == "game" ? "; try a smaller last heap" : "")},
              {"field", field_}};
    } catch (const Error& error) {
      return {{"error", for_the_page(error)}, {"field", field_}};
    } catch (const std::bad_alloc&) {
      return {{"error", "the browser has no more memory to give"}, {"field", field_}};
    }
  }

 private:
  /// An error from now on is put down to this field.
  [[nodiscard]] std::string text(const char* field) {
    field_ = field;
    return fields_.at(field);
  }

  [[nodiscard]] static Limits limits(double seconds) {
    const auto report = [](const Progress& progress) {
      const double share =
          progress.total == 0 ? -1 : static_cast<double>(progress.done) / static_cast<double>(progress.total);
      show_progress(share, to_text(progress).c_str());
    };
    return {.threads = 1, .memory = page_memory, .seconds = seconds, .on_progress = report};
  }

  [[nodiscard]] json show(const Game& game, const std::string& type) {
    const Scene scene(game, text("position"));
    if (type == "refusal") return {{"reason", scene.refusal(fields_.at("picks"))}};
    const Limits given = limits(seconds_for_a_position);
    return fields_.at("listed") ? scene.listed(given) : scene.drawn(fields_.at("misere"), given);
  }

  [[nodiscard]] json analyse(const std::string& type) {
    std::optional<Kept>& latest = kept();
    if (!latest || latest->game.name() != text("game"))
      latest.emplace(Kept{Game(text("game")), Solver(limits(seconds_for_a_position))});
    const Scene scene(latest->game, text("position"));
    latest->solver.restart_clock();
    try {
      return (type == "choice" ? choice_of : solution_of)(latest->solver, scene.position(), fields_.at("misere"));
    } catch (const LimitError& error) {
      if (error.limit() == Limit::fixed || error.limit() == Limit::options) throw;
      // After the time limit, its table still serves the next turn.
      if (error.limit() != Limit::time) latest.reset();
      throw LimitError("this position is too hard for the page");
    }
  }

  [[nodiscard]] json plot(const Game& game, Heap to) const {
    constexpr Heap listed = 40;
    const Plot drawn = plot_values(game, 0, to, {std::min(fields_.at("width").get<int>(), 2000)}, limits(0));
    // In a new game, since a rule may keep globals.
    const std::vector<Value> first =
        game.is_grid() ? std::vector<Value>() : values(Game(game.name()), 0, std::min(to, listed - 1), limits(0));
    return {{"svg", drawn.svg}, {"summary", drawn.summary}, {"first", first}};
  }

  [[nodiscard]] json list(const Game& game, Heap to) const {
    const ListOptions options{fields_.at("format") == "csv" ? ListFormat::csv : ListFormat::bfile};
    std::string all;
    write_values(game, 0, to, options, [&](std::string_view part) { all += part; }, limits(0));
    return {{"text", std::move(all)}};
  }

  json fields_;
  std::string field_ = "game";
};

/// Holds a request, and then its answer.
std::string& exchange() {
  static std::string text;
  return text;
}

}  // namespace
}  // namespace nimber::page

extern "C" char* nimber_buffer(std::size_t bytes) { return nimber::page::exchange().assign(bytes, ' ').data(); }

extern "C" const char* nimber_answer() {
  std::string& text = nimber::page::exchange();
  text = nimber::page::Request(text).answer().dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
  return text.c_str();
}
