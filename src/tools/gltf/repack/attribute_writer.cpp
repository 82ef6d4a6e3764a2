#include "attribute_writer.hpp"

#include <algorithm>
#include <cmath>

#include "../../mesh/encode.hpp"
#include "../../mesh/little_endian.hpp"
#include "../../mesh/weights.hpp"

namespace vertexlint::detail::gltf {
namespace {

/// How many values to hold as doubles at once.
constexpr std::size_t values_at_once = piece_bytes / sizeof(Components);

/// Folds each component into one number. Packed elements are one run, which compilers vectorise.
template <class Word, class Fold>
Word fold_words(Input input, std::size_t components, std::size_t count, Fold fold) {
  constexpr std::size_t lanes = 16;
  Word results[lanes]{};
  const bool is_packed = input.stride == components * sizeof(Word);
  const std::size_t run = is_packed ? count * components : components;
  for (std::size_t index = 0; index < (is_packed ? 1 : count); ++index) {
    const std::byte* bytes = input.at(index);
    std::size_t at = 0;
    for (; at + lanes <= run; at += lanes) {
      for (std::size_t lane = 0; lane < lanes; ++lane)
        results[lane] = fold(results[lane], load_little<Word>(bytes + (at + lane) * sizeof(Word)));
    }
    for (; at < run; ++at) results[0] = fold(results[0], load_little<Word>(bytes + at * sizeof(Word)));
  }
  return *std::max_element(std::begin(results), std::end(results));
}

/// False only if all the values are finite.
bool may_be_infinite(const ElementType& type, Input input, std::size_t count) {
  if (type.encoding != Encoding::floating || type.component_size != 4) return type.encoding == Encoding::floating;
  // Adding one to an exponent that is all ones carries into the sign.
  const auto carry = [](std::uint32_t all, std::uint32_t bits) { return all | ((bits & 0x7F800000U) + 0x00800000U); };
  return fold_words<std::uint32_t>(input, type.components, count, carry) >= 0x80000000U;
}

/// At least the highest value.
std::uint32_t highest_in(const ElementType& type, Input input, std::size_t count) {
  const auto higher = [](auto a, auto b) { return a > b ? a : b; };
  if (type.encoding == Encoding::uint && type.component_size == 1)
    return fold_words<std::uint8_t>(input, type.components, count, higher);
  if (type.encoding == Encoding::uint && type.component_size == 2)
    return fold_words<std::uint16_t>(input, type.components, count, higher);
  return ~std::uint32_t{0};
}

bool read_next(ElementReader& reader, std::size_t count, std::vector<Components>& values) {
  const Input input = reader.next(count);
  values.assign(count, {});
  if (input.bytes != nullptr) read_values(reader.type(), input, values);
  return input.bytes != nullptr;
}

}  // namespace

Meaning meaning_of(std::string_view label) {
  if (label == "POSITION" || label.starts_with("POSITION@")) return Meaning::position;
  if (label.find_first_of("@[") != std::string_view::npos) return Meaning::other;
  if (label.starts_with("JOINTS_")) return Meaning::joints;
  return label.starts_with("WEIGHTS_") ? Meaning::weights : Meaning::other;
}

std::optional<AttributeWriter> AttributeWriter::open(File& file, ViewReader& views, const ValueSource* source,
                                                     Conversion conversion, const Care& care, Observed& observed) {
  AttributeWriter writer(conversion, care, observed);
  if (source == nullptr) return writer;
  std::vector<ValueSource> sources{*source};
  for (const InfluenceSet& set : care.influences) sources.insert(sources.end(), {set.joints, set.weights});
  for (const ValueSource& origin : sources) {
    std::optional<ElementReader> reader = ElementReader::open(file, views, origin);
    if (!reader) return std::nullopt;
    if (!writer.readers_.empty() && reader->count() != writer.readers_[0].count()) {
      file.fields.fault(origin.accessor->value, "the sets of joints and weights have different counts");
      return std::nullopt;
    }
    writer.readers_.push_back(std::move(*reader));
  }
  writer.conversion_.from = writer.readers_[0].type();
  return writer;
}

std::size_t AttributeWriter::piece_size() const {
  std::size_t size = care_->transform || readers_.size() > 1
                         ? values_at_once / std::max<std::size_t>(readers_.size() / 2, 1)
                         : piece_bytes;
  for (const ElementReader& reader : readers_) size = std::min(size, reader.piece_size());
  return std::max<std::size_t>(size, 1);
}

bool AttributeWriter::write(Output output, std::size_t count) {
  if (readers_.size() > 1) {
    if (!read_influences(count)) return false;
    write_values(output, 4);
    return true;
  }
  const Input input = readers_.empty() ? Input() : readers_[0].next(count);
  if (!readers_.empty() && input.bytes == nullptr) return false;
  if (!readers_.empty()) observe(input, count);
  if (care_->transform) {
    write_values(output, conversion_.from.components);
  } else {
    convert(conversion_, input, output, count, observed_->losses);
    if (care_->meaning == Meaning::weights && !readers_.empty()) mend_weights(conversion_, input, output, count);
  }
  done_ += count;
  return true;
}

/// Leaves the transformed values in `values_`, if there is a transform.
void AttributeWriter::observe(Input input, std::size_t count) {
  const ElementType& type = conversion_.from;
  const std::uint32_t kept = info(conversion_.to).components;
  const std::uint32_t taken = std::min(care_->taken, type.components);
  if (care_->meaning == Meaning::joints)
    observed_->highest_joint = std::max(observed_->highest_joint, highest_in(type, input, count));
  const bool doubts =
      care_->meaning == Meaning::position && !observed_->not_finite && may_be_infinite(type, input, count);
  if (!care_->transform && !doubts && (taken <= kept || observed_->dropped)) return;

  values_.assign(count, conversion_.fill);
  read_values(type, input, values_);
  constexpr Components filled_in{0, 0, 0, 1};
  for (std::size_t index = 0; index < count; ++index) {
    Components& value = values_[index];
    if (care_->transform) care_->transform->apply(value);
    if (doubts && !observed_->not_finite &&
        !(std::isfinite(value[0]) && std::isfinite(value[1]) && std::isfinite(value[2])))
      observed_->not_finite = done_ + index;
    for (std::uint32_t component = kept; component < taken && !observed_->dropped; ++component) {
      if (value[component] != filled_in[component]) observed_->dropped = value;
    }
  }
}

/// Leaves this attribute's share of each vertex's influences in `values_`.
bool AttributeWriter::read_influences(std::size_t count) {
  std::vector<std::vector<Components>> read(readers_.size());
  for (std::size_t index = 1; index < readers_.size(); ++index) {
    if (!read_next(readers_[index], count, read[index])) return false;
  }
  const std::size_t kept = 4 * care_->kept_sets;
  const std::uint32_t steps = care_->meaning == Meaning::weights ? weight_steps({}, conversion_.to) : 0;
  std::vector<std::pair<double, double>> influences;  // The weight, and then the joint.
  std::vector<double> weights(kept);
  values_.resize(count);
  for (std::size_t vertex = 0; vertex < count; ++vertex) {
    influences.clear();
    for (std::size_t at = 0; at < 4 * care_->influences.size(); ++at) {
      const double weight = read[2 + at / 4 * 2][vertex][at % 4];
      influences.emplace_back(weight > 0 ? weight : 0, read[1 + at / 4 * 2][vertex][at % 4]);
    }
    const auto first_dropped = influences.begin() + static_cast<std::ptrdiff_t>(kept);
    const bool drops =
        std::any_of(first_dropped, influences.end(), [](const auto& influence) { return influence.first > 0; });
    if (drops)
      std::stable_sort(influences.begin(), influences.end(),
                       [](const auto& a, const auto& b) { return a.first > b.first; });
    double total = 0;
    for (std::size_t at = 0; at < kept; ++at) total += weights[at] = influences[at].first;
    if (steps != 0) share_out(weights, steps);
    const double divisor = steps != 0 ? steps : drops ? total : 1;
    for (std::size_t component = 0; component < 4; ++component) {
      const std::size_t at = 4 * care_->set + component;
      values_[vertex][component] = care_->meaning == Meaning::joints ? influences[at].second : weights[at] / divisor;
    }
  }
  observed_->highest_joint = ~std::uint32_t{0};
  return true;
}

void AttributeWriter::write_values(Output output, std::uint32_t components) {
  for (Components& value : values_)
    std::copy_n(conversion_.fill.data() + components, 4 - components, value.data() + components);
  encode(conversion_.to, values_, output, observed_->losses);
}

std::optional<std::pair<std::uint64_t, double>> find_influence(File& file, ViewReader& views, const InfluenceSet& set,
                                                               std::size_t least_joint) {
  std::optional<ElementReader> joints = ElementReader::open(file, views, set.joints);
  std::optional<ElementReader> weights = joints ? ElementReader::open(file, views, set.weights) : std::nullopt;
  if (!weights) return std::nullopt;
  const std::size_t count = std::min(joints->count(), weights->count());
  const std::size_t piece = std::min({joints->piece_size(), weights->piece_size(), values_at_once});
  std::vector<Components> joint_values;
  std::vector<Components> weight_values;
  for (std::size_t done = 0; done < count; done += piece) {
    const std::size_t now = std::min(piece, count - done);
    if (!read_next(*joints, now, joint_values) || !read_next(*weights, now, weight_values)) break;
    for (std::size_t at = 0; at < 4 * now; ++at) {
      const double joint = joint_values[at / 4][at % 4];
      if (weight_values[at / 4][at % 4] > 0 && joint >= static_cast<double>(least_joint))
        return std::pair(done + at / 4, joint);
    }
  }
  return std::nullopt;
}

}  // namespace vertexlint::detail::gltf
