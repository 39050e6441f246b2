#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/text.hpp"
#include "core/words.hpp"
#include "questions/domains.hpp"
#include "questions/tuples.hpp"
#include "questions/values.hpp"
#include "report/shared_text.hpp"

namespace nimber::detail {
namespace {

/// Writes a line for each tuple as it comes, or an entry of a JSON list.
class TupleWriter {
 public:
  TupleWriter(const Game& game, ListFormat format, const Writer& write)
      : rules_(Access::kind(game).rules()),
        axes_(game.coordinates()),
        is_named_(rules_ && rules_->domain().has_names),
        format_(format),
        write_(write) {}

  [[nodiscard]] bool is(ListFormat format) const { return format_ == format; }

  /// The columns of CSV that hold the tuple.
  [[nodiscard]] std::string_view columns() const {
    if (axes_ == 1) return is_named_ ? "node" : "n";
    return std::string_view("x,y,z,w").substr(0, 2 * axes_ - 1);
  }

  void add(std::string_view text) {
    constexpr std::size_t most_held = 1U << 14;
    text_ += text;
    if (text_.size() > most_held) flush();
  }

  void add_tuple(const Component& tuple) {
    if (is_named_ && !is(ListFormat::bfile)) {
      const std::string name = rules_->name(tuple);
      if (is(ListFormat::json)) add(json_string(name));
      if (is(ListFormat::csv)) add(csv_cell(name, true));
      if (is(ListFormat::text)) add(printable(name));
      return;
    }
    const bool is_list = is(ListFormat::json) && axes_ > 1;
    for (std::size_t axis = 0; axis < axes_; ++axis) {
      if (axis > 0 || is_list) text_ += axis > 0 ? ',' : '[';
      text_ += fmt::format_int(tuple[axis]).c_str();
    }
    add(is_list ? "]" : "");
  }

  /// Writes what there is, and `ending`, also after an error that comes once there is something.
  void run(FunctionRef<void()> work, FunctionRef<std::string()> ending, const std::uint64_t& written) {
    try {
      work();
    } catch (const Error&) {
      if (written > 0) write_(text_ + ending());
      throw;
    }
    write_(text_ + ending());
  }

 private:
  void flush() {
    write_(text_);
    text_.clear();
  }

  std::shared_ptr<const Rules> rules_;
  std::size_t axes_;
  bool is_named_;
  ListFormat format_;
  const Writer& write_;
  std::string text_;
};

}  // namespace

void write_lost_tuples(const Game& game, Heap from, Heap to, const ListOptions& options, const Writer& write,
                       const Limits& limits) {
  TupleWriter list(game, options.format, write);
  if (list.is(ListFormat::bfile) && game.coordinates() > 1)
    throw InputError("a b-file holds numbers, not tuples; choose CSV");
  if (list.is(ListFormat::csv)) list.add(fmt::format("{}\n", list.columns()));
  if (list.is(ListFormat::json)) list.add(R"({"lost":[)");
  std::uint64_t written = 0;
  const auto add = [&](const Component& tuple) {
    if (++written > 1 && list.is(ListFormat::json)) list.add(",");
    if (list.is(ListFormat::bfile)) list.add(fmt::format("{} ", written));
    list.add_tuple(tuple);
    if (!list.is(ListFormat::json)) list.add("\n");
  };
  std::string assumed;
  const auto add_zeros = [&](Heap first, std::span<const Value> run) {
    for (std::size_t i = 0; i < run.size(); ++i) {
      if (run[i] == 0) add(first + i);
    }
  };
  const auto find_all = [&] {
    if (needs_assuming(game, options.assume)) {
      check_range(from, to);
      Budget budget(limits);
      visit_values(game, {from, to}, options.assume, assumed, add_zeros, budget);
    } else {
      for_each_lost_tuple(game, from, to, options, limits, add);
    }
  };
  list.run(find_all, [&] { return list.is(ListFormat::json) ? "]" + json_ending(assumed) : ""; }, written);
}

void write_tuple_values(const Game& game, Heap from, Heap to, const ListOptions& options, const Writer& write,
                        const Limits& limits) {
  const TupleRange range(game, from, to);
  const std::size_t axes = range.corner.size();
  TupleWriter list(game, options.format, write);
  if (options.kind != ValueKind::normal)
    throw InputError(
        Input::game,
        "misère values are listed for heaps and pairs without cycles; the lost positions can be listed for any");
  if (list.is(ListFormat::bfile)) throw InputError("a b-file holds one finite value for each heap or pair; choose CSV");
  if (list.is(ListFormat::csv)) list.add(fmt::format("{},value\n", list.columns()));
  if (list.is(ListFormat::json)) list.add(fmt::format(R"({{"from":{},"values":{})", from, std::string(axes, '[')));
  std::uint64_t written = 0;
  const auto add = [&](const Component& tuple, std::optional<Value> value) {
    if (!list.is(ListFormat::json)) {
      if (!range.rules->has(tuple)) return;
      list.add_tuple(tuple);
      list.add(fmt::format("{}{}\n", list.is(ListFormat::csv) ? ',' : ' ', value ? std::to_string(*value) : "inf"));
    } else {
      // A list ends and the next begins for each of the last coordinates that starts again.
      std::size_t begun = 0;
      while (begun + 1 < axes && tuple[axes - 1 - begun] == from) ++begun;
      if (written > 0) list.add(std::string(begun, ']') + "," + std::string(begun, '['));
      list.add(value ? std::to_string(*value) : "null");
    }
    ++written;
  };
  const auto ending = [&] {
    if (!list.is(ListFormat::json)) return std::string();
    std::vector<std::string> names;
    for (Heap node = from; range.rules->domain().has_names && node < from + written; ++node)
      names.push_back(json_string(range.rules->name(node)));
    return std::string(axes, ']') + (names.empty() ? "" : fmt::format(R"(,"nodes":[{}])", fmt::join(names, ","))) +
           "}\n";
  };
  Budget budget(limits);
  list.run([&] { for_each_tuple_value(range, options.loopy, budget, add); }, ending, written);
}

}  // namespace nimber::detail
