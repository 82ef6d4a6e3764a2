#include "feeds.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "../../core/text/utf8.hpp"
#include "../../core/text/words.hpp"
#include "../model/usual_names.hpp"

namespace vertexlint::detail {
namespace {

/// Where the components that come from the source end. A default has no others.
std::uint64_t end_of_values(const Feed& feed) {
  const ElementType to = element_type(feed.conversion.to);
  const bool is_whole = feed.source == none || to.special != VertexFormat::undefined;
  return feed.offset +
         to.component_size * (is_whole ? to.components : smaller(to.components, feed.conversion.from.components));
}

/// Whether two feeds write the same bytes, as far as both go.
bool are_aliases(const Feed& a, const Feed& b) {
  ElementType type = element_type(a.conversion.to);
  type.components = info(b.conversion.to).components;
  return a.offset == b.offset && a.source == b.source && a.conversion.fill == b.conversion.fill &&
         type == element_type(b.conversion.to);
}

/// The shortest digits that give the value back, as the float that it most likely was.
std::string shortest(double value) {
  const bool is_float = std::abs(value) <= std::numeric_limits<float>::max() && static_cast<float>(value) == value;
  return is_float && std::abs(value) < 1e6 ? fmt::format("{}", static_cast<float>(value)) : fmt::format("{}", value);
}

}  // namespace

const RepackDefault* find_default(std::span<const RepackDefault> defaults,
                                  std::initializer_list<std::string_view> names, std::uint32_t location) {
  const auto fits = [&](const RepackDefault& given) {
    const auto is_meant = [&](std::string_view name) {
      return !name.empty() && usual_name(name) == usual_name(given.name);
    };
    return given.name == std::to_string(location) || std::any_of(names.begin(), names.end(), is_meant);
  };
  const auto found = std::find_if(defaults.rbegin(), defaults.rend(), fits);
  return found == defaults.rend() ? nullptr : &*found;
}

std::vector<FeedMisfit> order_feeds(std::vector<Feed>& feeds, std::uint64_t stride) {
  std::stable_sort(feeds.begin(), feeds.end(), [](const Feed& a, const Feed& b) { return a.offset < b.offset; });
  std::vector<FeedMisfit> misfits;
  for (auto feed = feeds.begin(); feed != feeds.end(); ++feed) {
    const auto overlapped = std::find_if(feeds.begin(), feed, [&](const Feed& earlier) {
      return feed->offset < end_of_values(earlier) && !are_aliases(earlier, *feed);
    });
    if (feed->source != none && !can_convert(feed->conversion.from.encoding, feed->conversion.to)) {
      misfits.push_back({FeedMisfit::Reason::not_an_integer, feed->attribute});
    } else if (stride == 0 && feed->varies) {
      misfits.push_back({FeedMisfit::Reason::zero_stride, feed->attribute});
    } else if (overlapped != feed) {
      misfits.push_back({FeedMisfit::Reason::overlap, feed->attribute, overlapped->attribute});
    }
  }
  return misfits;
}

std::uint64_t output_size(const VertexBufferLayout& buffer, std::uint64_t count) {
  return buffer.array_stride == 0 ? extent_of(buffer) : multiply(count, buffer.array_stride);
}

bool are_losses_told(const Losses& losses, const VertexBufferLayout& buffer, const VertexAttribute& attribute) {
  if (losses.count == 0 || (buffer.allow | attribute.allow).contains(Rule::repack_range)) return false;
  const Encoding encoding = info(attribute.format).encoding;
  const std::string thing = usual_name(attribute.label.substr(0, attribute.label.find('@')));
  const bool is_direction = thing == usual_name("NORMAL") || thing == usual_name("TANGENT");
  constexpr double tolerance = 0.01 + std::numeric_limits<float>::epsilon();
  return !is_direction || (encoding != Encoding::snorm && encoding != Encoding::unorm) || losses.has_nan ||
         losses.excess > tolerance;
}

void word_misfit(Diagnostic& diagnostic, const FeedMisfit& misfit, const VertexBufferLayout& buffer) {
  const VertexAttribute& attribute = buffer.attributes[misfit.attribute];
  switch (misfit.reason) {
    case FeedMisfit::Reason::not_an_integer:
      diagnostic.message = fmt::format("{} holds floats, which cannot be repacked as the integers of {}",
                                       name_of(attribute), name(attribute.format));
      diagnostic.help = "use a float or normalized format, and convert it in the shader";
      return;
    case FeedMisfit::Reason::zero_stride:
      diagnostic.message = fmt::format(
          "{} has a value for each element, but a buffer with a stride of 0 holds only one", name_of(attribute));
      diagnostic.help = fmt::format("0 does not mean packed; the packed stride is {}", align_up(extent_of(buffer), 4));
      return;
    case FeedMisfit::Reason::overlap:
      diagnostic.message = fmt::format("{} would be written over {}, because they share bytes", name_of(attribute),
                                       name_of(buffer.attributes[misfit.other]));
      diagnostic.help = "give each attribute bytes of its own";
      return;
  }
}

void word_losses(Diagnostic& diagnostic, const Losses& losses, const VertexAttribute& attribute) {
  const bool is_one = losses.count == 1;
  const bool overflows = info(attribute.format).encoding == Encoding::floating;
  const std::string_view fate =
      overflows ? (is_one ? "becomes infinite" : "become infinite") : (is_one ? "is clamped" : "are clamped");
  diagnostic.message =
      fmt::format("{} of {} {} not fit {}, and {}; the worst is {}", counted(losses.count, "value"), name_of(attribute),
                  is_one ? "does" : "do", name(attribute.format), fate, shortest(losses.worst));
  diagnostic.help = "choose a format with more range, or scale the data";
  diagnostic.values = {{"count", losses.count}};
}

std::string name_of(const VertexAttribute& attribute) {
  return attribute.label.empty() ? fmt::format("the attribute at location {}", attribute.shader_location)
                                 : quote(attribute.label);
}

}  // namespace vertexlint::detail
