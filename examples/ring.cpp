// Two players move a token round a ring of m places, each by a step of their own set. Whoever moves it to place 0 wins.
#include <array>
#include <vector>

using Position = std::array<int, 2>;  // The player to move, and the place.

extern int m;
extern std::vector<int> a;
extern std::vector<int> b;

void moves(const Position& p, auto& move) {
  const auto [player, place] = p;
  if (place == 0) return;
  for (const int step : player == 0 ? a : b) move({1 - player, (place + step) % m});
}
