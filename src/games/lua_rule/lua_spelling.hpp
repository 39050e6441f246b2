#pragma once

#include "core/files.hpp"
#include "core/text.hpp"
#include "games/lua_rule/lua_game.hpp"
#include "model/game_request.hpp"

namespace nimber::detail {

[[nodiscard]] inline GameKindPtr make_lua_game(const GameRequest& request) {
  return std::make_shared<LuaGame>(std::string(request.argument), "the rule", request.given);
}

/// The argument is the file's path.
[[nodiscard]] inline GameKindPtr make_lua_file_game(const GameRequest& request) {
  const std::string path(request.argument);
  return std::make_shared<LuaGame>(read_text(open_file(path), LuaGame::longest_code, in_quotes(path)), in_quotes(path),
                                   request.given);
}

}  // namespace nimber::detail
