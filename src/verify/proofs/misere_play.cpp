#include "verify/proofs/misere_play.hpp"

#include <algorithm>
#include <cstring>
#include <map>
#include <mutex>

namespace nimber::detail::proofs {
namespace {

// An atom is its length in two bytes, a mark, and then a piece, or a tree's hash and address. The hash is of the tree's
// shape alone, so that atoms have the same order in every run.
constexpr char piece_mark = 'p';
constexpr char tree_mark = 't';
constexpr std::size_t atom_heading = 3;
constexpr std::size_t bytes_of_entry = 160;

std::string_view atom_at(std::string_view atoms, std::size_t at) {
  return atoms.substr(at, static_cast<std::uint8_t>(atoms[at]) * 256U + static_cast<std::uint8_t>(atoms[at + 1]));
}

void list_atoms(std::string_view atoms, std::vector<std::string_view>& list) {
  list.clear();
  for (std::size_t at = 0; at < atoms.size(); at += list.back().size()) list.push_back(atom_at(atoms, at));
}

template <class Visitor>
void for_each_atom(std::string_view atoms, const Visitor& visit) {
  for (std::size_t at = 0; at < atoms.size(); at += atom_at(atoms, at).size()) visit(atom_at(atoms, at));
}

void write_atom(char mark, std::string_view bytes, std::string& atom) {
  const std::size_t length = atom_heading + bytes.size();
  atom = {static_cast<char>(length / 256), static_cast<char>(length % 256), mark};
  atom += bytes;
}

void insert_atoms(std::string_view more, std::string& atoms) {
  for (std::size_t from = 0, to = 0; from < more.size();) {
    const std::string_view atom = atom_at(more, from);
    while (to < atoms.size() && atom_at(atoms, to) < atom) to += atom_at(atoms, to).size();
    atoms.insert(to, atom);
    from += atom.size();
  }
}

/// `atom` lies within `atoms`.
std::string without_atom(const std::string& atoms, std::string_view atom) {
  return std::string(atoms).erase(static_cast<std::size_t>(atom.data() - atoms.data()), atom.size());
}

template <class T>
void keep_each_once(std::vector<T>& items) {
  std::sort(items.begin(), items.end());
  items.erase(std::unique(items.begin(), items.end()), items.end());
}

}  // namespace

struct MiserePlay::Tree {
  std::vector<Position> options;
  Part piece;
  std::uint64_t hash = 0;
  unsigned length = 0;
};

/// The trees of all threads, which never change or move.
struct MiserePlay::Forest {
  explicit Forest(Budget& budget) : memory(budget, "the trees of short games") {}

  std::mutex mutex;
  Claim memory;
  std::map<std::vector<Position>, Tree> trees;
};

MiserePlay::MiserePlay(std::unique_ptr<TextPlay> pieces, Budget& budget)
    : pieces_(std::move(pieces)),
      budget_(budget),
      memory_(budget, "the forms of short games"),
      forest_(std::make_shared<Forest>(budget)) {}

std::unique_ptr<TextPlay> MiserePlay::copy() const {
  auto other = std::make_unique<MiserePlay>(pieces_->copy(), budget_);
  other->forest_ = forest_;
  return other;
}

const MiserePlay::Tree* MiserePlay::tree_of(std::string_view atom) {
  const void* address = nullptr;
  if (atom[2] == tree_mark)
    std::memcpy(static_cast<void*>(&address), &atom[atom.size() - sizeof address], sizeof address);
  return static_cast<const Tree*>(address);
}

unsigned MiserePlay::length_of(const Position& trees) {
  unsigned length = trees.star;
  for_each_atom(trees.atoms, [&](std::string_view atom) { length += tree_of(atom)->length; });
  return length;
}

std::vector<MiserePlay::Position> MiserePlay::options_of(const Position& trees) {
  std::vector<Position> options;
  if (trees.star == 1) options.push_back({trees.atoms});
  for_each_atom(trees.atoms, [&](std::string_view atom) {
    for (const Position& option : tree_of(atom)->options) {
      options.push_back({without_atom(trees.atoms, atom), trees.star ^ option.star});
      insert_atoms(option.atoms, options.back().atoms);
    }
  });
  keep_each_once(options);
  return options;
}

bool MiserePlay::is_lost(const Position& trees) {
  if (const auto known = lost_.find(trees); known != lost_.end()) return known->second;
  budget_.check();
  memory_.add(bytes_of_entry + trees.atoms.size());
  const std::vector<Position> options = options_of(trees);
  const bool has_lost_option =
      std::any_of(options.begin(), options.end(), [&](const Position& one) { return is_lost(one); });
  return lost_[trees] = !options.empty() && !has_lost_option;
}

/// A game equals a simpler one if it has all its options, and each of its others can be answered by a move to the
/// simpler. If that is the empty game, it must also be won.
bool MiserePlay::simplifies(const std::vector<Position>& options, const Position& simpler) {
  const std::vector<Position> kept = options_of(simpler);
  const auto is_in = [](const Position& one, const std::vector<Position>& all) {
    return std::binary_search(all.begin(), all.end(), one);
  };
  return std::includes(options.begin(), options.end(), kept.begin(), kept.end()) &&
         std::all_of(
             options.begin(), options.end(),
             [&](const Position& option) { return is_in(option, kept) || is_in(simpler, options_of(option)); }) &&
         (!kept.empty() ||
          std::any_of(options.begin(), options.end(), [&](const Position& one) { return is_lost(one); }));
}

/// The simpler game is an option of a longest option, or a longest option beside a heap of 1. Of several, it takes that
/// with the most atoms, and then one with such a heap.
std::optional<MiserePlay::Position> MiserePlay::simplified(const std::vector<Position>& options) {
  if (options.empty()) return Position();
  const Position& longest = *std::max_element(
      options.begin(), options.end(), [](const Position& a, const Position& b) { return length_of(a) < length_of(b); });
  std::vector<Position> candidates = options_of(longest);
  for (const Position& option : options) {
    if (option.star == 0 && length_of(option) == length_of(longest)) candidates.push_back({option.atoms, 1});
  }
  const auto rank = [](const Position& trees) { return std::pair(trees.atoms.size(), trees.star); };
  std::optional<Position> best;
  for (const Position& candidate : candidates) {
    if ((!best || rank(*best) < rank(candidate)) && simplifies(options, candidate)) best = candidate;
  }
  return best;
}

MiserePlay::Position MiserePlay::planted(const std::vector<Position>& options, const Part& piece) {
  Tree made{options, piece};
  std::size_t bytes = bytes_of_entry;
  for (const Position& option : options) {
    for_each_atom(option.atoms, [&](std::string_view atom) { made.hash = mix_bits(made.hash + tree_of(atom)->hash); });
    made.hash = mix_bits(made.hash + 1 + option.star);
    made.length = std::max(made.length, 1 + length_of(option));
    bytes += 2 * (sizeof option + option.atoms.size());
  }
  std::string name;
  for (unsigned byte = 0; byte < 8; ++byte) name += static_cast<char>(made.hash >> 8 * byte);
  const std::lock_guard lock(forest_->mutex);
  const auto [entry, is_new] = forest_->trees.try_emplace(options, std::move(made));
  if (is_new) forest_->memory.add(bytes);
  const void* const address = &entry->second;
  name.append(reinterpret_cast<const char*>(&address), sizeof address);
  Position alone;
  write_atom(tree_mark, name, alone.atoms);
  return alone;
}

const MiserePlay::Position& MiserePlay::form_of(const Part& piece) {
  if (const auto known = forms_.find(piece); known != forms_.end()) return known->second;
  budget_.check();
  std::vector<MoveCode> moves;
  pieces_->list_moves(piece, moves);
  std::vector<Position> options(moves.size());
  for (std::size_t i = 0; i < moves.size(); ++i) {
    Parts<Part> left;
    pieces_->play(piece, moves[i], left);
    for (const Part& each : left.list) {
      const Position& form = form_of(each);
      insert_atoms(form.atoms, options[i].atoms);
      options[i].star ^= form.star;
    }
  }
  keep_each_once(options);
  auto known = by_options_.find(options);
  if (known == by_options_.end()) {
    const std::optional<Position> simpler = simplified(options);
    memory_.add(bytes_of_entry * (1 + options.size()));
    known = by_options_.emplace(options, simpler ? *simpler : planted(options, piece)).first;
  }
  memory_.add(bytes_of_entry + piece.size());
  return forms_[piece] = known->second;
}

void MiserePlay::add_pieces(const std::vector<Part>& pieces, Position& position) {
  for (const Part& piece : pieces) {
    if (pieces_->has_short_tree(piece)) {
      const Position& form = form_of(piece);
      insert_atoms(form.atoms, position.atoms);
      position.star ^= form.star;
    } else {
      write_atom(piece_mark, piece, atom_);
      insert_atoms(atom_, position.atoms);
    }
  }
}

void MiserePlay::add_whole(Position whole, Parts<Part>& sum) {
  sum.known ^= whole.star ^ (whole.atoms.empty() ? 1 : 0);
  if (!whole.atoms.empty()) sum.list.push_back(std::move(whole.atoms));
}

void MiserePlay::read(std::string_view position, Parts<Part>& sum) {
  left_.clear();
  pieces_->read(position, left_);
  Position whole;
  add_pieces(left_.list, whole);
  add_whole(std::move(whole), sum);
}

void MiserePlay::for_each_piece(const Part& whole, FunctionRef<void(const Part&)> visit) {
  for_each_atom(whole, [&](std::string_view atom) {
    if (const Tree* const tree = tree_of(atom)) {
      visit(tree->piece);
    } else {
      visit(Part(atom.substr(atom_heading)));
    }
  });
}

std::string MiserePlay::spell(const Part& whole) {
  std::string text;
  for_each_piece(whole, [&](const Part& piece) { text += (text.empty() ? "" : "+") + pieces_->spell(piece); });
  return text;
}

unsigned MiserePlay::size(const Part& whole) const {
  unsigned total = 0;
  for_each_atom(whole, [&](std::string_view atom) {
    const Tree* const tree = tree_of(atom);
    total += tree != nullptr ? tree->length : pieces_->size(Part(atom.substr(atom_heading)));
  });
  return total;
}

void MiserePlay::list_moves(const Part& whole, std::vector<MoveCode>& moves) {
  moves.clear();
  list_atoms(whole, atoms_);
  for (std::size_t index = 0; index < atoms_.size(); ++index) {
    if (index > 0 && atoms_[index] == atoms_[index - 1]) continue;
    if (const Tree* const tree = tree_of(atoms_[index])) {
      for (MoveCode move = 0; move < tree->options.size(); ++move) moves.push_back(move * atoms_.size() + index);
    } else {
      pieces_->list_moves(Part(atoms_[index].substr(atom_heading)), moves_);
      for (const MoveCode move : moves_) moves.push_back(move * atoms_.size() + index);
    }
  }
}

bool MiserePlay::play(const Part& whole, MoveCode move, Parts<Part>& sum) {
  list_atoms(whole, atoms_);
  const std::string_view atom = atoms_[static_cast<std::size_t>(move % atoms_.size())];
  const MoveCode own = move / atoms_.size();
  Position after{without_atom(whole, atom)};
  if (const Tree* const tree = tree_of(atom)) {
    if (own >= tree->options.size()) return false;
    const Position& option = tree->options[static_cast<std::size_t>(own)];
    insert_atoms(option.atoms, after.atoms);
    after.star = option.star;
  } else {
    left_.clear();
    if (!pieces_->play(Part(atom.substr(atom_heading)), own, left_)) return false;
    add_pieces(left_.list, after);
  }
  add_whole(std::move(after), sum);
  return true;
}

}  // namespace nimber::detail::proofs
