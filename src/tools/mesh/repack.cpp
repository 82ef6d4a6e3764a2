#include "vertexlint/repack.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "../../core/collect.hpp"
#include "../../core/text/words.hpp"
#include "../../core/words/describe.hpp"
#include "../model/usual_names.hpp"
#include "feeds.hpp"
#include "vertexlint/core/owned.hpp"

namespace vertexlint {
namespace detail {

/// An attribute of the source layout.
struct SourceAttribute {
  std::size_t slot;
  VertexAttribute attribute;
  std::string usual_name;
};

namespace {

/// Few enough elements that they stay in the cache while each of their attributes is written.
constexpr std::size_t elements_at_once = 1536;

/// Reports what makes a layout meaningless, and nothing that only WebGPU minds. In a source, elements may overlap.
void check_meaning(BufferLayouts buffers, bool is_source, ReportBuilder& builder) {
  const auto wants = [&](const Finding& finding) {
    return finding.rule == Rule::invalid_value || finding.rule == Rule::unknown_format ||
           finding.rule == Rule::too_many_attributes || (finding.rule == Rule::attribute_out_of_bounds && !is_source);
  };
  const auto place = [&](const Finding& /*finding*/, Diagnostic& diagnostic) {
    if (is_source) diagnostic.related = {{.message = "this is in the layout that is converted from"}};
  };
  const Device roomy{.limits = {max_count, max_count, ~std::uint32_t{0}}};
  collect(buffers, {.device = roomy}, builder, {wants, place});
}

/// The attribute of the source that `wanted` takes. It is the one after `rank` others with the same label.
std::size_t find_stored(std::span<const SourceAttribute> stored, const VertexAttribute& wanted, std::size_t rank) {
  const std::string usual = usual_name(wanted.label);
  const auto all_that = [&](auto fits) {
    std::vector<std::size_t> found;
    for (std::size_t index = 0; index < stored.size(); ++index) {
      if (fits(stored[index])) found.push_back(index);
    }
    return found;
  };
  std::vector<std::size_t> named;
  if (!wanted.label.empty())
    named = all_that([&](const SourceAttribute& one) { return one.attribute.label == wanted.label; });
  if (named.empty() && !usual.empty())
    named = all_that([&](const SourceAttribute& one) { return one.usual_name == usual; });
  if (!named.empty()) return named[std::min(rank, named.size() - 1)];

  const std::vector<std::size_t> placed = all_that([&](const SourceAttribute& one) {
    return one.attribute.shader_location == wanted.shader_location &&
           (one.attribute.label.empty() || wanted.label.empty());
  });
  return placed.empty() ? none : placed[0];
}

Diagnostic about_attribute(Rule rule, std::size_t slot, std::size_t index) {
  return {.rule = rule, .pointer = attribute_pointer(slot, index), .buffer = slot, .attribute = index};
}

}  // namespace
}  // namespace detail

class Repacker::State {
 public:
  State(BufferLayouts from, BufferLayouts to, const RepackOptions& options) : builder_({}, options.levels) {
    detail::check_meaning(from, /*is_source=*/true, builder_);
    detail::check_meaning(to, /*is_source=*/false, builder_);
    if (builder_.is_refused()) return;
    from_ = Layouts(from);
    to_ = Layouts(to);
    for (std::size_t slot = 0; slot < from_.size(); ++slot) {
      for (const VertexAttribute& attribute : from_[slot].attributes)
        stored_.push_back({slot, attribute, detail::usual_name(attribute.label)});
    }
    std::map<std::string_view, std::size_t> ranks;
    for (std::size_t slot = 0; slot < to_.size(); ++slot) add_slot(slot, options.defaults, ranks);
    is_usable_ = !builder_.is_refused();
  }

  bool convert(std::span<const std::span<const std::byte>> source, std::span<const std::span<std::byte>> target,
               ElementRange range) {
    if (!is_usable_ || !has_room(source, target, range)) return false;
    for (std::size_t slot = 0; slot < to_.size(); ++slot) {
      if (!is_written(slot, range)) continue;
      // Every product below is within a span, which `has_room` has seen to.
      const auto stride = static_cast<std::size_t>(to_[slot].array_stride);
      const std::size_t count = stride == 0 ? 1 : static_cast<std::size_t>(range.count);
      for (std::size_t done = 0; done < count; done += detail::elements_at_once) {
        const std::size_t now = std::min(detail::elements_at_once, count - done);
        std::byte* const bytes = target[slot].data() + done * stride;
        std::fill_n(bytes, detail::output_size(to_[slot], now), std::byte{0});
        for (const detail::Feed& feed : slots_[slot].feeds) {
          detail::convert(feed.conversion, input_of(feed, source, range.first + done), {bytes + feed.offset, stride},
                          now, slots_[slot].losses[feed.attribute]);
        }
      }
    }
    return true;
  }

  Report report() const {
    detail::ReportBuilder builder = builder_;
    for (std::size_t slot = 0; slot < slots_.size(); ++slot) {
      for (std::size_t index = 0; index < slots_[slot].losses.size(); ++index) {
        const VertexAttribute& attribute = to_[slot].attributes[index];
        const detail::Losses& losses = slots_[slot].losses[index];
        if (!detail::are_losses_told(losses, to_[slot], attribute)) continue;
        Diagnostic diagnostic = detail::about_attribute(Rule::repack_range, slot, index);
        detail::word_losses(diagnostic, losses, attribute);
        builder.add(std::move(diagnostic));
      }
    }
    return std::move(builder).finish();
  }

 private:
  struct Slot {
    std::vector<detail::Feed> feeds{};
    std::vector<detail::Losses> losses{};  ///< By attribute.
  };

  /// `ranks` counts the attributes so far by label, since the columns of a matrix may share one.
  void add_slot(std::size_t slot, std::span<const RepackDefault> defaults,
                std::map<std::string_view, std::size_t>& ranks) {
    const VertexBufferLayout& buffer = to_[slot];
    Slot& result = slots_.emplace_back();
    result.losses.resize(buffer.attributes.size());
    for (std::size_t index = 0; index < buffer.attributes.size(); ++index) {
      const VertexAttribute& attribute = buffer.attributes[index];
      detail::Feed feed{{.to = attribute.format},
                        attribute.offset,
                        index,
                        detail::find_stored(stored_, attribute, ranks[attribute.label]++)};
      if (feed.source != detail::none) {
        const VertexBufferLayout& home = from_[stored_[feed.source].slot];
        feed.conversion.from = detail::element_type(stored_[feed.source].attribute.format);
        feed.varies = home.array_stride != 0;
        if (feed.varies && home.step_mode != buffer.step_mode) {
          lack(slot, index, fmt::format("has it per {}, not per {}", name(home.step_mode), name(buffer.step_mode)),
               "give both buffers the same step mode");
        }
      } else if (const RepackDefault* given =
                     detail::find_default(defaults, {attribute.label}, attribute.shader_location);
                 given != nullptr) {
        feed.conversion.fill = given->value;
      } else {
        lack(slot, index, "has no such attribute", "give it the label that the source has, or a default");
      }
      result.feeds.push_back(feed);
    }
    for (const detail::FeedMisfit& misfit : detail::order_feeds(result.feeds, buffer.array_stride)) {
      Diagnostic diagnostic = detail::about_attribute(misfit.rule(), slot, misfit.attribute);
      detail::word_misfit(diagnostic, misfit, buffer);
      builder_.add(std::move(diagnostic));
    }
  }

  void lack(std::size_t slot, std::size_t index, std::string_view source_has, std::string help) {
    Diagnostic diagnostic = detail::about_attribute(Rule::missing_attribute, slot, index);
    diagnostic.message =
        fmt::format("nothing fills {}: the source {}", detail::name_of(to_[slot].attributes[index]), source_has);
    diagnostic.help = std::move(help);
    builder_.add(std::move(diagnostic));
  }

  bool is_written(std::size_t slot, ElementRange range) const {
    return range.count != 0 && !to_[slot].unused && to_[slot].step_mode == range.step_mode &&
           detail::output_size(to_[slot], range.count) != 0;
  }

  template <class Spans>
  bool holds(const Spans& spans, std::string_view side, std::size_t slot, std::uint64_t needed) {
    const bool is_given = slot < spans.size() && !detail::is_null(spans) && !detail::is_null(spans[slot]);
    const std::size_t size = is_given ? spans[slot].size() : 0;
    if (needed <= size) return true;
    builder_.add(Rule::invalid_value, {},
                 fmt::format("the range needs {} in slot {} of the {}, which has {}", detail::counted(needed, "byte"),
                             slot, side, size));
    return false;
  }

  bool has_room(std::span<const std::span<const std::byte>> source, std::span<const std::span<std::byte>> target,
                ElementRange range) {
    if (name(range.step_mode).empty()) {
      builder_.add(Rule::invalid_value, {}, "the step mode of the range is none of the enumerators");
      return false;
    }
    for (std::size_t slot = 0; slot < to_.size(); ++slot) {
      if (!is_written(slot, range)) continue;
      if (!holds(target, "target", slot, detail::output_size(to_[slot], range.count))) return false;
      for (const detail::Feed& feed : slots_[slot].feeds) {
        if (feed.source == detail::none) continue;
        const detail::SourceAttribute& stored = stored_[feed.source];
        const std::uint64_t last =
            detail::multiply(detail::add(range.first, range.count - 1), from_[stored.slot].array_stride);
        if (!holds(source, "source", stored.slot, detail::add(last, detail::end_of(stored.attribute)))) return false;
      }
    }
    return true;
  }

  detail::Input input_of(const detail::Feed& feed, std::span<const std::span<const std::byte>> source,
                         std::uint64_t first) const {
    if (feed.source == detail::none) return {};
    const detail::SourceAttribute& stored = stored_[feed.source];
    const std::uint64_t stride = from_[stored.slot].array_stride;
    return {source[stored.slot].data() + (first * stride + stored.attribute.offset), static_cast<std::size_t>(stride)};
  }

  detail::ReportBuilder builder_;
  Layouts from_;
  Layouts to_;
  std::vector<detail::SourceAttribute> stored_;
  std::vector<Slot> slots_;
  bool is_usable_ = false;
};

Repacker::Repacker(BufferLayouts from, BufferLayouts to, const RepackOptions& options)
    : state_(std::make_unique<State>(from, to, options)) {}
Repacker::Repacker(Repacker&& other) noexcept = default;
Repacker& Repacker::operator=(Repacker&& other) noexcept = default;
Repacker::~Repacker() = default;

bool Repacker::convert(std::span<const std::span<const std::byte>> source, std::span<const std::span<std::byte>> target,
                       ElementRange range) {
  return state_ != nullptr && state_->convert(source, target, range);
}

Report Repacker::report() const {
  return state_ != nullptr ? state_->report()
                           : detail::single_fault({}, Rule::invalid_value, "the repacker has been moved from");
}

}  // namespace vertexlint
