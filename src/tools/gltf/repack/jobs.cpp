#include "jobs.hpp"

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

void add_to_key(std::vector<std::uint64_t>& key, const Whence& whence) {
  key.insert(key.end(), {whence.accessor != nullptr ? whence.accessor->value.index() : saturated, whence.column,
                         number_in(whence.draco["bufferView"]), number_in(whence.draco_id)});
}

Whence whence_of(const Column& column, const Primitive& primitive) {
  if (!column.in_draco) return {column.accessor, column.column};
  return {column.accessor, column.column, primitive.draco,
          primitive.draco["attributes"][column.reference.key().string()]};
}

/// The place of `whence` among `sources`, to which it is added if it is new.
std::size_t number_of(const Whence& whence, std::vector<Whence>& sources) {
  const auto same = std::find_if(sources.begin(), sources.end(), [&](const Whence& known) {
    return known.accessor == whence.accessor && known.column == whence.column &&
           number_in(known.draco_id) == number_in(whence.draco_id);
  });
  if (same != sources.end()) return static_cast<std::size_t>(same - sources.begin());
  sources.push_back(whence);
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
  for (std::size_t slot = 0; slot < job.buffers.size(); ++slot)
    job.slots.push_back(job.buffers[slot].unused ? nullptr : add_slot(primitive, arrangement, slot, job));
  add_indices(primitive, job);
  return admit_output(file_, primitive.subject.value, size_);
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
    const auto& [column, value] = arrangement.fillings[slot][index];
    Feed& feed = block.feeds.emplace_back(Feed{{.to = attribute.format, .fill = value}, attribute.offset, index});
    const Whence whence = column != nullptr ? whence_of(*column, primitive) : Whence();
    if (column != nullptr) {
      feed.conversion.from = element_type(*column->accessor);
      feed.source = number_of(whence, block.sources);
      feed.varies = count > 1 || column->in_draco;
      job.has_plain_vertices = job.has_plain_vertices || (per_vertex && !column->in_draco);
    }
    add_to_key(key, whence);
    key.insert(key.end(), {static_cast<std::uint64_t>(attribute.format), attribute.offset});
    for (const double component : value) key.push_back(std::bit_cast<std::uint64_t>(component));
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
    block.source = Whence{.draco = primitive.draco};
    block.mode = Mode::triangles;
  } else if (primitive.indices_in_draco) {
    file_.fields.fault(primitive.subject.value["mode"], "a Draco stream has indices only for triangles");
  } else if (primitive.indices != nullptr) {
    block.source = Whence{primitive.indices};
  }

  const Topology own = nearest_topology(block.mode);
  const std::optional<Pipeline>& pipeline = file_.options.pipeline;
  if (pipeline) job.state = pipeline->primitive;
  if (!pipeline || !draws_same_shapes(own, job.state.topology)) {
    if (pipeline) report_topology(job.subject, own, job.state.topology, file_.faults);
    job.state.topology = own;
    job.state.strip_index_format.reset();
  }
  block.topology = job.state.topology;
  block.demanded = job.state.strip_index_format;
  if (!block.source && is_native(block.mode, block.topology)) return;

  const std::uint32_t count = primitive.indices != nullptr ? job.index_count : job.vertex_count;
  const std::uint32_t stored_size = primitive.indices != nullptr ? primitive.indices->component_size : 0;
  const std::uint32_t size = size_of(index_format_for(block, stored_size, job.vertex_count));
  Key key{static_cast<std::uint64_t>(block.mode), static_cast<std::uint64_t>(block.topology), size, count,
          number_in(job.draco["bufferView"])};
  add_to_key(key, block.source.value_or(Whence()));
  const auto [entry, is_new] = index_blocks_.try_emplace(std::move(key), block);
  if (is_new)
    size_ = detail::add(size_, align_up(Reshaper(block.mode, block.topology, count).result_count() * size, 4));
  job.indices = &entry->second;
}

}  // namespace vertexlint::detail::gltf
