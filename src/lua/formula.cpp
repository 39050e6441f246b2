#include "lua/formula.hpp"

#include <fmt/format.h>

#include <lua.hpp>

#include "lua/source_text.hpp"
#include "nimber/errors.hpp"

namespace nimber::detail {

std::string formula_doubt(std::string_view expression) {
  bool has_caret = false;
  for_each_lua_token(expression, [&](std::string_view token) { has_caret = has_caret || token == "^"; });
  return has_caret ? "in Lua, ^ is a power; XOR is written ~" : "";
}

Formula::Formula(const std::string& expression)
    : sandbox_({.code = "local n = ...; return " + expression, .what = "the formula", .input = Input::formula}) {}

Formula::Result Formula::at(Heap heap, Budget& budget) {
  const auto subject = [&] { return fmt::format("heap {}", heap); };
  LuaSandbox::Call call(sandbox_, budget, subject);
  const std::optional argument = heap;
  sandbox_.run(call, {&argument, 1});
  lua_State* const state = sandbox_.state();
  const int type = lua_type(state, -1);
  int is_whole = 0;
  const lua_Integer number = lua_tointegerx(state, -1, &is_whole);
  const lua_Number real = lua_tonumber(state, -1);
  if (type != LUA_TNUMBER)
    throw InputError(Input::formula, fmt::format("the formula, on heap {}, gives {} and not a number", heap,
                                                 lua_typename(state, type)));
  if (is_whole != 0 && number >= 0) return {static_cast<Value>(number), {}};
  return {std::nullopt, is_whole != 0 ? std::to_string(number) : fmt::format("{}", real)};
}

}  // namespace nimber::detail
