#include "jobs.hpp"

#include <fmt/format.h>

#include "../../mesh/weights.hpp"

#include <algorithm>
#include <bit>

namespace vertexlint::detail::gltf {
namespace {

/// An index of the file, for a key. One that is malformed is reported when it is read, and here equals no other.
std::uint64_t number_in(json::Value value) {
  if (!value) return saturated;
  const bool is_small = value.is(json::Type::number) && value.text().size() < 10 &&
                        value.text().find_first_of("-.eE") == std::string_view::npos;
  return is_small ? value.integer().magnitude : saturated - value.index();
}

void add_to_key(std::vector<std::uint64_t>& key, const ValueSource& origin) {
  key.insert(key.end(), {origin.accessor != nullptr ? origin.accessor->value.index() : saturated, origin.column,
                         number_in(origin.draco["bufferView"]), number_in(origin.draco_id)});
}

ValueSource value_source_of(const Column& column, const Primitive& primitive) {
  if (!column.in_draco) return {column.accessor, column.column};
  return {column.accessor, column.column, primitive.draco,
          primitive.draco["attributes"][column.reference.key().string()]};
}

/// Fills in the job's sets of influences, as far as they are numbered from 0 and each has both its attributes.
void find_influences(const Primitive& primitive, const Arrangement& arrangement, Job& job) {
  const auto labelled = [&](const std::string& label) -> const Column* {
    const auto found = std::find_if(primitive.columns.begin(), primitive.columns.end(),
                                    [&](const Column& column) { return column.label == label; });
    return found == primitive.columns.end() || found->step_mode != VertexStepMode::vertex ? nullptr : &*found;
  };
  const auto is_read = [&](const Column* column) {
    return std::any_of(arrangement.fillings.begin(), arrangement.fillings.end(), [&](const std::vector<Filling>& slot) {
      return std::any_of(slot.begin(), slot.end(), [&](const Filling& filling) { return filling.column == column; });
    });
  };
  constexpr std::size_t most_sets = 64;
  for (std::size_t set = 0; set < most_sets; ++set) {
    const Column* const joints = labelled(fmt::format("JOINTS_{}", set));
    const Column* const weights = labelled(fmt::format("WEIGHTS_{}", set));
    if (joints == nullptr || weights == nullptr) return;
    if (set == job.kept_sets && (is_read(joints) || is_read(weights))) ++job.kept_sets;
    if (job.kept_sets == 0) return;
    job.influences.push_back({value_source_of(*joints, primitive), value_source_of(*weights, primitive)});
  }
}

/// The place of `origin` among `sources`, to which it is added if it is new.
std::size_t number_of(const ValueSource& origin, std::vector<ValueSource>& sources) {
  const auto same = std::find_if(sources.begin(), sources.end(), [&](const ValueSource& known) {
    return known.accessor == origin.accessor && known.column == origin.column &&
           number_in(known.draco_id) == number_in(origin.draco_id);
  });
  if (same != sources.end()) return static_cast<std::size_t>(same - sources.begin());
  sources.push_back(origin);
  return sources.size() - 1;
}

}  // namespace

bool JobList::add(const Primitive& primitive, std::optional<std::size_t> node, const Arrangement& arrangement) {
  Job& job = jobs_.emplace_back(Job{.subject = primitive.subject,
                                    .node = node,
                                    .buffers = arrangement.buffers,
                                    .vertex_count = primitive.vertex_count,
                                    .index_count = primitive.indices != nullptr ? primitive.indices->count : 0,
                                    .instance_count = primitive.instance_count});
  const auto is_in_draco = [](const Column& column) { return column.in_draco; };
  if (primitive.indices_in_draco || std::any_of(primitive.columns.begin(), primitive.columns.end(), is_in_draco))
    job.draco = primitive.draco;
  find_influences(primitive, arrangement, job);
  std::set<const RepackDefault*> taken;
  for (const std::vector<Filling>& slot : arrangement.fillings) {
    for (const Filling& filling : slot) {
      const Column* const column = filling.column;
      if (column != nullptr && !column->in_draco)
        storage_.check(job.subject, *column->accessor, column->label, column->reference);
      if (filling.given != nullptr && taken.insert(filling.given).second)
        ++defaults_taken.try_emplace(filling.given, 0, job.subject).first->second.first;
    }
  }
  if (primitive.indices != nullptr && !primitive.indices_in_draco)
    storage_.check(job.subject, *primitive.indices, "indices", job.subject.value["indices"]);
  for (std::size_t slot = 0; slot < job.buffers.size(); ++slot)
    job.slots.push_back(job.buffers[slot].unused ? nullptr : add_slot(primitive, arrangement, slot, job));
  add_indices(primitive, job);
  return admit_output(file_, primitive.subject.value, size_);
}

Care JobList::care_for(const Filling& filling, const VertexAttribute& attribute, const Job& job) const {
  if (filling.column == nullptr) return {};
  const std::string& label = filling.column->label;
  Care care{meaning_of(label), filling.transform};
  for (const ShaderVariable& input : inputs_of(file_.options.shader)) {
    if (input.location == attribute.shader_location) care.taken = input.type.components;
  }
  if ((care.meaning != Meaning::joints && care.meaning != Meaning::weights) || job.influences.size() < 2) return care;
  care.set = std::strtoul(label.c_str() + label.find('_') + 1, nullptr, 10);
  const bool shares_sum =
      care.meaning == Meaning::weights && weight_steps(element_type(*filling.column->accessor), attribute.format) != 0;
  if (care.set < job.kept_sets && (job.kept_sets < job.influences.size() || shares_sum)) {
    care.influences = job.influences;
    care.kept_sets = job.kept_sets;
  }
  return care;
}

VertexBlock* JobList::add_slot(const Primitive& primitive, const Arrangement& arrangement, std::size_t slot, Job& job) {
  const VertexBufferLayout& buffer = arrangement.buffers[slot];
  const bool per_vertex = buffer.step_mode == VertexStepMode::vertex;
  const std::uint32_t count = per_vertex ? job.vertex_count : job.instance_count;
  VertexBlock block{arrangement.buffers, slot};
  // A Draco stream may have another count of vertices than its accessors say.
  Key key{buffer.array_stride, count, per_vertex ? number_in(job.draco["bufferView"]) : saturated};
  for (std::size_t index = 0; index < buffer.attributes.size(); ++index) {
    const VertexAttribute& attribute = buffer.attributes[index];
    const auto& [column, value, transform, given] = arrangement.fillings[slot][index];
    const Care& care = block.cares.emplace_back(care_for(arrangement.fillings[slot][index], attribute, job));
    Feed& feed = block.feeds.emplace_back(Feed{{.to = attribute.format, .fill = value}, attribute.offset, index});
    const ValueSource origin = column != nullptr ? value_source_of(*column, primitive) : ValueSource();
    if (column != nullptr) {
      feed.conversion.from = element_type(*column->accessor);
      if (transform) feed.conversion.from.encoding = Encoding::floating;
      feed.source = number_of(origin, block.sources);
      feed.varies = count > 1 || column->in_draco;
      job.has_plain_vertices = job.has_plain_vertices || (per_vertex && !column->in_draco);
    }
    add_to_key(key, origin);
    key.insert(key.end(), {static_cast<std::uint64_t>(attribute.format), attribute.offset});
    for (const double component : value) key.push_back(std::bit_cast<std::uint64_t>(component));
    key.insert(key.end(), {static_cast<std::uint64_t>(care.meaning), care.taken, care.influences.size(), care.kept_sets,
                           transform ? 1U : 0U});
    for (const InfluenceSet& set : care.influences) {
      add_to_key(key, set.joints);
      add_to_key(key, set.weights);
    }
    if (!transform) continue;
    const auto bits = std::bit_cast<std::array<std::uint64_t, sizeof(Transform) / sizeof(double)>>(*transform);
    key.insert(key.end(), bits.begin(), bits.end());
  }

  for (const FeedMisfit& misfit : order_feeds(block.feeds, buffer.array_stride)) {
    const Column* column = arrangement.fillings[slot][misfit.attribute].column;
    Fault fault{misfit.rule(),
                Flaw::misfit,
                column != nullptr ? column->reference : json::Value(),
                {},
                {std::string(buffer.attributes[misfit.attribute].label)},
                {static_cast<std::uint64_t>(misfit.reason), slot, misfit.attribute, misfit.other}};
    if (Diagnostic* diagnostic = file_.faults.add(job.subject, std::move(fault)); diagnostic != nullptr)
      word_misfit(*diagnostic, misfit, buffer);
  }
  const auto [entry, is_new] = vertex_blocks_.try_emplace(std::move(key), std::move(block));
  if (is_new) size_ = detail::add(size_, align_up(output_size(buffer, count), 4));
  return &entry->second;
}

void JobList::add_indices(const Primitive& primitive, Job& job) {
  IndexBlock block{.mode = static_cast<Mode>(primitive.mode)};
  const bool has_triangles = draws_same_shapes(nearest_topology(block.mode), Topology::triangle_list);
  // Draco orders the vertices in its own way and keeps a list of triangles, whatever the primitive had.
  if (has_triangles && (primitive.indices != nullptr ? primitive.indices_in_draco : static_cast<bool>(job.draco))) {
    block.source = ValueSource{.draco = primitive.draco};
    block.mode = Mode::triangles;
  } else if (primitive.indices_in_draco) {
    file_.fields.fault(primitive.subject.value["mode"], "a Draco stream has indices only for triangles");
  } else if (primitive.indices != nullptr) {
    block.source = ValueSource{primitive.indices};
  }

  const Topology own = nearest_topology(block.mode);
  const std::optional<Pipeline>& pipeline = file_.options.pipeline;
  if (pipeline) job.state = pipeline->primitive;
  if (pipeline && draws_same_shapes(own, job.state.topology)) {
    block.demanded = job.state.strip_index_format;
  } else {
    if (pipeline) report_topology(job.subject, own, job.state.topology, file_.faults);
    job.state.topology = own;
    job.state.strip_index_format.reset();
  }
  block.topology = job.state.topology;
  if (!block.source && is_native(block.mode, block.topology)) return;

  const std::uint32_t count = primitive.indices != nullptr ? job.index_count : job.vertex_count;
  const std::uint32_t stored_size = primitive.indices != nullptr ? primitive.indices->component_size : 0;
  const std::uint32_t size = size_of(index_format_for(block, stored_size, job.vertex_count));
  Key key{static_cast<std::uint64_t>(block.mode), static_cast<std::uint64_t>(block.topology), size, count,
          number_in(job.draco["bufferView"])};
  add_to_key(key, block.source.value_or(ValueSource()));
  const auto [entry, is_new] = index_blocks_.try_emplace(std::move(key), block);
  if (is_new)
    size_ = detail::add(size_, align_up(Reshaper(block.mode, block.topology, count).result_count() * size, 4));
  job.indices = &entry->second;
}

}  // namespace vertexlint::detail::gltf
