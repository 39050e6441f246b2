#include "lua/free_names.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <lua.hpp>

#include "core/text.hpp"
#include "lua/sandbox.hpp"
#include "lua/source_text.hpp"

namespace nimber::detail {

std::vector<std::string> free_names(std::string_view body, std::vector<std::string> names) {
  std::erase_if(names, [&](const std::string& name) { return !names_in_lua(body, name); });
  if (names.empty()) return names;
  // Lua's compiler tells: they are the upvalues of a function with that body.
  LuaSandbox sandbox({fmt::format("local {}; return function(...) {}\nend", join(names, ", "), body), "the rule"});
  Budget budget({.threads = 1});
  const auto subject = [] { return std::string("no position"); };
  LuaSandbox::Call call(sandbox, budget, subject);
  sandbox.run(call, {});
  std::vector<std::string> found;
  while (const char* const name = lua_getupvalue(sandbox.state(), -1, static_cast<int>(found.size()) + 1)) {
    lua_pop(sandbox.state(), 1);
    found.emplace_back(name);
  }
  std::erase_if(names, [&](const std::string& name) { return std::count(found.begin(), found.end(), name) == 0; });
  return names;
}

}  // namespace nimber::detail
