#include "games/lua_rule/lua_rule.hpp"

#include <fmt/format.h>

#include <lua.hpp>

namespace nimber::detail {
namespace {

/// Options wait in a batch, so that most are visited after the rule has ended, and the others under one guard.
struct Listing {
  /// As many as the L1 cache holds.
  static constexpr std::size_t most_waiting = 512;

  OptionVisitor visit;
  LuaRule::Batch batch;
  LongTuples* long_tuples;
  std::uint64_t options = 0;     ///< Those that have been visited.
  std::optional<Claim> claim{};  ///< For an option with more parts than a batch holds.

  bool flush() {
    const Copies* const parts = batch.parts.data();
    std::uint32_t begin = 0;
    for (const std::uint32_t end : batch.ends) {
      if (!visit({std::span(parts + begin, end - begin)})) return false;
      begin = end;
    }
    options += batch.ends.size();
    batch.parts.clear();
    batch.ends.clear();
    return true;
  }

  void check_count(const LuaSandbox::Call& call) const {
    if (options + batch.ends.size() <= RuleGame::most_options) return;
    throw LimitError(Limit::options, fmt::format("on {}, the rule passed its limit of {} options", call.subject(),
                                                 RuleGame::most_options));
  }

  /// Makes room for one more option, unless the visitor wants no more.
  void make_room(LuaSandbox::Call& call, std::size_t parts) {
    if (batch.parts.size() + parts > most_waiting || batch.ends.size() == most_waiting) {
      check_count(call);
      call.meter.pause();
      call.abandoned = !flush();
      call.meter.resume();
      if (call.abandoned) return;
    }
    if (parts > most_waiting) {
      if (!claim) claim.emplace(call.budget, "an option of the rule");
      claim->reserve(batch.parts, parts);
    }
    const auto room_for = [](std::size_t size) { return std::min(2 * size + 16, most_waiting); };
    batch.parts.reserve(room_for(batch.parts.size() + parts));
    batch.ends.reserve(room_for(batch.ends.size()));
  }
};

/// What `copies` returns: the only userdata that a rule can see.
struct CopiesObject {
  std::uint64_t serial;
  Copies copies;
};

constexpr std::uint64_t work_of_part = 15;

Component to_long_tuple(lua_State* state, int index, std::size_t size) {
  LuaSandbox::Call& call = LuaSandbox::current_call(state);
  LongTuples* const tuples = static_cast<Listing*>(call.context)->long_tuples;
  if (tuples == nullptr)
    luaL_error(state, "a tuple of more than four numbers needs a rule that reads the list position");
  if (size > LongTuples::longest)
    luaL_error(state, "a tuple holds at most %d numbers", static_cast<int>(LongTuples::longest));
  LuaSandbox::spend(state, size * work_of_part);
  LuaSandbox::guarded(state, [&] { call.numbers.resize(size); });
  for (std::size_t i = 0; i < size; ++i) {
    lua_rawgeti(state, index, static_cast<lua_Integer>(i) + 1);
    call.numbers[i] = LuaSandbox::to_size(state, -1, "a number in a tuple");
    lua_pop(state, 1);
  }
  Component component;
  LuaSandbox::guarded(state, [&] { component = tuples->component_of(call.numbers, &call.budget); });
  return component;
}

Component to_tuple(lua_State* state, int index) {
  const auto size = static_cast<std::size_t>(lua_rawlen(state, index));
  if (size == 0) luaL_error(state, "a tuple holds at least one number, as in move({x - 1, y})");
  if (size > Component::max_size) return to_long_tuple(state, index, size);
  std::array<Heap, Component::max_size> numbers{};
  for (std::size_t i = 0; i < size; ++i) {
    lua_rawgeti(state, index, static_cast<lua_Integer>(i) + 1);
    numbers[i] = LuaSandbox::to_size(state, -1, "a number in a tuple");
  }
  lua_pop(state, static_cast<int>(size));
  return Component(std::span<const Heap>(numbers).first(size));
}

int lua_copies(lua_State* state) {
  const Heap count = LuaSandbox::to_size(state, 1, "the count of copies");
  const Component component = lua_istable(state, 2) ? to_tuple(state, 2) : LuaSandbox::to_size(state, 2, "a heap");
  void* const object = lua_newuserdatauv(state, sizeof(CopiesObject), 0);
  new (object) CopiesObject{LuaSandbox::next_serial(state), {component, count}};
  return 1;
}

int lua_move(lua_State* state) {
  LuaSandbox::Call& call = LuaSandbox::current_call(state);
  Listing& listing = *static_cast<Listing*>(call.context);
  auto& [parts, ends] = listing.batch;
  // An earlier move may have failed half-way inside pcall.
  parts.erase(parts.begin() + (ends.empty() ? 0 : ends.back()), parts.end());
  const int count = lua_gettop(state);
  const auto size = static_cast<std::size_t>(count);
  // With room made, nothing below throws.
  if (parts.size() + size > parts.capacity() || ends.size() == ends.capacity())
    LuaSandbox::guarded(state, [&] { listing.make_room(call, size); });
  if (count > 2) LuaSandbox::spend(state, size * work_of_part);
  for (int index = 1; index <= count; ++index) {
    // Each part is made in its place: a copy would wait for the narrower stores that made it.
    const int type = lua_type(state, index);
    if (type == LUA_TUSERDATA) {
      const auto* const object = static_cast<const CopiesObject*>(lua_touserdata(state, index));
      if (object->copies.count > 0) parts.push_back(object->copies);
    } else if (type == LUA_TTABLE) {
      parts.emplace_back().component = to_tuple(state, index);
    } else {
      const Heap heap = LuaSandbox::to_size(state, index, "a heap");
      parts.emplace_back().component = heap;
    }
  }
  const auto end = static_cast<std::uint32_t>(parts.size());
  ends.push_back(end);
  return 0;
}

constexpr std::string_view position_variable =
    "local position = n and {n} or (function(_, ...) return {...} end)(...); ";

constexpr std::array<LuaSandbox::Global, 2> rule_functions = {{{"move", lua_move}, {"copies", lua_copies}}};

}  // namespace

std::string LuaRule::body_of(std::string_view code) { return (code.starts_with("#!") ? "--" : "") + std::string(code); }

LuaRule::LuaRule(const RuleGame& game, std::string_view code, std::string what, const LuaAllowance& allowance,
                 LongTuples* long_tuples, std::span<const NamedNumbers> given)
    : game_(game),
      long_tuples_(long_tuples),
      sandbox_({fmt::format("local {} = ...; {}{}", variables, long_tuples != nullptr ? position_variable : "",
                            body_of(code)),
                std::move(what), Input::game, rule_functions, allowance, given}) {}

bool LuaRule::for_each_option(const Component& component, Budget& budget, OptionVisitor visit) {
  arguments_.assign(component.size() == 1 ? 0 : 1, std::nullopt);
  if (long_tuples_ != nullptr && LongTuples::is_long(component)) {
    for (const Heap number : long_tuples_->numbers_of(component)) arguments_.emplace_back(number);
  } else {
    for (std::size_t i = 0; i < component.size(); ++i) arguments_.emplace_back(component[i]);
  }
  const auto subject = [&] { return game_.named(component); };
  LuaSandbox::Call call(sandbox_, budget, subject);
  Listing listing{visit, std::move(spare_), long_tuples_};
  call.context = &listing;
  sandbox_.run(call, arguments_);
  if (call.abandoned) return false;
  if (!lua_isnil(sandbox_.state(), -1)) {
    throw InputError(
        Input::game,
        fmt::format("the rule, on {}, returned a value; give each option by calling move(...)", subject()));
  }
  listing.check_count(call);
  if (!listing.flush()) return false;
  if (!listing.claim) spare_ = std::move(listing.batch);
  return true;
}

}  // namespace nimber::detail
