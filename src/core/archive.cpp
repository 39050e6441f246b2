#include "core/archive.hpp"

#include <fmt/format.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <algorithm>
#include <bit>
#include <charconv>

#include "core/text.hpp"

namespace nimber::detail {
namespace {

static_assert(std::endian::native == std::endian::little, "fields are stored little-endian, as they lie in memory");

constexpr std::string_view last_words = "nimber xxh64 ";
constexpr std::size_t closing_line = last_words.size() + 17;
constexpr std::size_t longest_heading = 100;

class Checksum {
 public:
  Checksum() { XXH64_reset(&state_, 0); }
  void add(std::string_view bytes) {
    if (!bytes.empty()) XXH64_update(&state_, bytes.data(), bytes.size());
  }
  [[nodiscard]] std::string line() const { return fmt::format("{}{:016x}\n", last_words, XXH64_digest(&state_)); }

 private:
  XXH64_state_t state_{};
};

bool read_decimal(std::string_view text, std::uint64_t& number) {
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  return error == std::errc() && end == text.data() + text.size();
}

}  // namespace

std::uint64_t checksum_of(std::string_view bytes) { return XXH64(bytes.data(), bytes.size(), 0); }

void ArchiveWriter::save(SavedFile& file, Format format, FunctionRef<void(ArchiveWriter&)> fill) {
  file.replace([&](ByteSink sink) {
    Checksum checksum;
    const auto summed = [&](std::string_view bytes) {
      checksum.add(bytes);
      sink(bytes);
    };
    summed(fmt::format("{}{} {}\n", first_word_of_ours, format.kind, format.version));
    ArchiveWriter writer(summed);
    fill(writer);
    sink(checksum.line());
  });
}

void ArchiveWriter::put_field(std::string_view name, std::size_t width, std::string_view bytes) {
  sink_(fmt::format("{} {} {}\n", name, width, bytes.size() / width));
  sink_(bytes);
  sink_("\n");
}

Archive::Archive(std::string path) : path_(std::move(path)), file_(open_random_access(path_)) {
  verify_checksum(file_.size);
  index_fields(file_.size - closing_line);
}

std::string Archive::bytes_at(std::uint64_t offset, std::size_t count) const {
  std::string bytes(static_cast<std::size_t>(std::min<std::uint64_t>(count, file_.size - offset)), '\0');
  file_.read(offset, {bytes.data(), bytes.size()});
  return bytes;
}

void Archive::verify_checksum(std::uint64_t size) {
  const std::uint64_t end = size - std::min<std::uint64_t>(size, closing_line);
  const std::string last_line = bytes_at(end, closing_line);
  if (!last_line.starts_with(last_words) && bytes_at(0, first_word_of_ours.size()) != first_word_of_ours) {
    throw InputError(fmt::format("'{}' is not a nimber checkpoint or certificate", printable(path_)));
  }
  // The one file of ours that is no archive.
  if (constexpr std::string_view proof = "nimber proof "; bytes_at(0, proof.size()) == proof)
    throw InputError(fmt::format("'{}' holds the proof of a search, which serves only verify", printable(path_)));
  demand(last_line.starts_with(last_words), "it is cut short, or its last line was changed");
  Checksum checksum;
  constexpr std::uint64_t piece = 1U << 18;
  for (std::uint64_t at = 0; at < end; at += piece) {
    checksum.add(bytes_at(at, static_cast<std::size_t>(std::min(piece, end - at))));
  }
  demand(checksum.line() == last_line, "its checksum does not match its contents");
  checksum_ = last_line;
}

void Archive::index_fields(std::uint64_t end) {
  for (std::uint64_t at = 0; at < end;) {
    const std::string ahead = bytes_at(at, longest_heading);
    const std::string_view heading = std::string_view(ahead).substr(0, ahead.find('\n'));
    const std::vector<std::string_view> words = split(heading, ' ');
    std::uint64_t last_word = 0;
    demand(words.size() == 3 && read_decimal(words[2], last_word), "a field has no heading");
    const bool first_line = at == 0;
    at += heading.size() + 1;
    if (first_line) {
      kind_ = words[1];
      version_ = last_word;
      continue;
    }
    Field& field = fields_[std::string(words[0])];
    std::uint64_t width = 0;
    demand(read_decimal(words[1], width) && width > 0 && (field.width == 0 || field.width == width) && at < end &&
               last_word <= (end - at) / width,
           "a field's length is wrong");
    field.width = width;
    field.length += last_word;
    field.extents.push_back({at, width * last_word});
    at += width * last_word + 1;
  }
}

void Archive::expect(Format format) const {
  if (kind_ != format.kind) {
    throw InputError(fmt::format("'{}' is a {}, not a {}", printable(path_), printable(kind_), format.kind));
  }
  if (version_ > format.version) {
    throw InputError(fmt::format("'{}' has format version {}, and this program reads up to {}; use a newer nimber",
                                 printable(path_), version_, format.version));
  }
}

void Archive::demand(bool consistent, std::string_view what) const {
  if (!consistent) throw DamagedFile(fmt::format("'{}' is damaged: {}", printable(path_), what));
}

const Archive::Field& Archive::field(const std::string& name) const {
  demand(has(name), "it lacks the field " + name);
  return fields_.at(name);
}

void Archive::read_bytes(const std::string& name, std::size_t width, std::uint64_t skip, std::span<char> into) const {
  const Field& found = field(name);
  demand(found.width == width && skip + into.size() <= found.length * width, "the field " + name + " has a wrong size");
  for (const Extent& extent : found.extents) {
    const std::uint64_t skipped = std::min(skip, extent.bytes);
    const auto count = static_cast<std::size_t>(std::min<std::uint64_t>(extent.bytes - skipped, into.size()));
    if (count > 0) file_.read(extent.offset + skipped, into.first(count));
    skip -= skipped;
    into = into.subspan(count);
  }
}

std::uint64_t Archive::number(const std::string& name) const {
  std::uint64_t number = 0;
  read(name, 0, std::span(&number, 1));
  return number;
}

std::string Archive::text(const std::string& name) const {
  const std::vector<char> characters = numbers<char>(name);
  return {characters.begin(), characters.end()};
}

}  // namespace nimber::detail
