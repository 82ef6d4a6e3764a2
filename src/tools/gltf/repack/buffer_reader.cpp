#include "buffer_reader.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "../../../core/text/utf8.hpp"
#include "../../json/parse.hpp"

namespace vertexlint::detail::gltf {
namespace {

constexpr std::uint8_t no_digit = 0x80;

constexpr std::array<std::uint8_t, 256> base64_values = [] {
  constexpr std::string_view digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::array<std::uint8_t, 256> values{};
  values.fill(no_digit);
  for (std::uint8_t value = 0; value < 64; ++value) values[static_cast<unsigned char>(digits[value])] = value;
  return values;
}();

/// Writes three bytes for every four digits, or fewer at the end. Returns false if one is no digit.
bool decode_base64(std::string_view digits, std::byte* bytes) {
  std::uint32_t seen = 0;
  for (std::size_t at = 0; at < digits.size(); at += 4) {
    std::uint32_t group = 0;
    for (std::size_t next = at; next < at + 4; ++next) {
      const std::uint32_t value = next < digits.size() ? base64_values[static_cast<unsigned char>(digits[next])] : 0U;
      group = group << 6 | value;
      seen |= value;
    }
    for (const int shift : {16, 8, 0}) *bytes++ = static_cast<std::byte>(group >> shift & 0xFF);
  }
  return (seen & no_digit) == 0;
}

}  // namespace

const std::byte* BufferReader::read(const Buffer& buffer, std::uint64_t offset, std::size_t size) {
  if (last_.buffer == &buffer && offset >= last_.offset && offset + size <= last_.offset + last_.size)
    return last_.bytes + (offset - last_.offset);
  last_ = {};
  const Opened* opened = open(buffer);
  if (opened == nullptr) return nullptr;
  const std::byte* bytes = buffer.home == Home::data_uri ? read_digits(buffer, opened->digits, offset, size)
                                                         : read_file(buffer, opened->start + offset, size);
  if (bytes != nullptr) last_ = {&buffer, offset, size, bytes};
  return bytes;
}

const BufferReader::Opened* BufferReader::open(const Buffer& buffer) {
  const auto [entry, is_new] = opened_.try_emplace(buffer.index);
  if (!is_new) return &entry->second;
  bool is_open = false;
  if (buffer.home == Home::binary_chunk) {
    is_open = open_binary_chunk(buffer, entry->second);
  } else if (buffer.home == Home::data_uri) {
    is_open = open_data_uri(buffer, entry->second);
  } else if (buffer.home == Home::nowhere) {
    file_.fields.report(
        Rule::gltf_needs_decoding, buffer.value,
        fmt::format("buffer {} has no bytes: it has no uri, and is not a GLB's binary chunk", buffer.index),
        "give the buffer a uri");
  } else if (is_out_of_reach(buffer.home)) {
    report_out_of_reach(file_.fields, Rule::invalid_document, buffer.value["uri"], buffer.home);
  } else {
    is_open = true;
  }
  if (is_open) return &entry->second;
  opened_.erase(entry);
  return nullptr;
}

bool BufferReader::open_binary_chunk(const Buffer& buffer, Opened& opened) {
  const std::byte* header = read_file(buffer, file_.container.binary_header, chunk_header_size);
  if (header == nullptr) return false;
  const std::uint32_t size = binary_chunk_size({reinterpret_cast<const char*>(header), chunk_header_size});
  opened.start = file_.container.binary_header + chunk_header_size;
  if (size < buffer.size) report_short(file_.fields, buffer, size);
  return size >= buffer.size;
}

bool BufferReader::open_data_uri(const Buffer& buffer, Opened& opened) {
  const json::Value uri = buffer.value["uri"];
  std::string_view text = uri.text().substr(1, uri.text().size() - 2);
  if (text.find('\\') != std::string_view::npos) {
    // The tree may lack the digits. Some writers escape each slash, and some break the digits into lines.
    const SourceFile literal{{}, uri.text()};
    json::Tree tree;
    opened.unescaped = json::parse(literal, max_gltf_json_size, tree, file_.builder).string();
    std::erase_if(opened.unescaped, [](char c) { return c == '\r' || c == '\n'; });
    text = opened.unescaped;
  }
  const std::optional<std::string_view> digits = base64_digits(text);
  if (!digits) {
    file_.fields.fault(uri, "a buffer's data URI must be base64",
                       "start it with data:application/octet-stream;base64,");
    return false;
  }
  opened.digits = *digits;
  const std::uint64_t size = std::uint64_t{digits->size()} * 3 / 4;
  if (size < buffer.size) report_short(file_.fields, buffer, size);
  return size >= buffer.size;
}

const std::byte* BufferReader::read_file(const Buffer& buffer, std::uint64_t offset, std::size_t size) {
  const bool is_own = buffer.home == Home::binary_chunk;
  const std::span<const std::byte> text = std::as_bytes(std::span(file_.source.text.data(), file_.source.text.size()));
  if (is_own && offset + size <= text.size()) return text.data() + offset;
  const std::string path = is_own ? std::string(file_.source.name) : buffer.path;
  std::byte* const bytes = make_room(size);
  if (options_.read && options_.read(path, offset, {bytes, size})) return bytes;
  file_.fields.fault(is_own ? buffer.value : buffer.value["uri"],
                     fmt::format("bytes {} to {} of {} cannot be read", offset, offset + size, quote(path)));
  return nullptr;
}

const std::byte* BufferReader::read_digits(const Buffer& buffer, std::string_view digits, std::uint64_t offset,
                                           std::size_t size) {
  const auto skipped = static_cast<std::size_t>(offset % 3);
  const std::size_t groups = (skipped + size + 2) / 3;
  std::byte* const bytes = make_room(3 * groups);
  if (decode_base64(digits.substr(static_cast<std::size_t>(offset / 3 * 4), 4 * groups), bytes)) return bytes + skipped;
  file_.fields.fault(buffer.value["uri"], "the data URI has a character that is not base64");
  return nullptr;
}

std::byte* BufferReader::make_room(std::size_t size) {
  if (storage_.size() < size) storage_.resize(size);
  return storage_.data();
}

}  // namespace vertexlint::detail::gltf
