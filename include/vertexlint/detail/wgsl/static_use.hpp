#pragma once

#include <algorithm>

#include "body_scanner.hpp"
#include "entry_points.hpp"
#include "overrides.hpp"

/// Follows an entry point through the functions that it calls, to what it needs from the pipeline.
namespace vertexlint::detail::wgsl {

/// Each body is scanned once, but every entry point walks the call graph, and every call hands on its callee's
/// textures. A small text could make either product as large as it liked.
inline constexpr std::uint64_t max_use_steps = std::uint64_t{1} << 25;

/// An entry point's runs of a `UseStorage`.
struct UseRecord {
  std::uint32_t first_resource = 0;
  std::uint32_t resource_count = 0;
  std::uint32_t first_texture_use = 0;
  std::uint32_t texture_use_count = 0;
  std::uint32_t first_override = 0;
  std::uint32_t override_count = 0;
  std::uint64_t immediate_size = 0;
  bool fine_derivatives = false;
  std::uint32_t first_workgroup_type = 0;
  std::uint32_t workgroup_type_count = 0;
  Fault fault{};
};

constexpr StaticUse use_of(const UseRecord& record, const UseStorage& storage) {
  return {{storage.resources.items + record.first_resource, record.resource_count},
          {storage.texture_uses.items + record.first_texture_use, record.texture_use_count},
          {storage.overrides.items + record.first_override, record.override_count},
          record.immediate_size,
          record.fine_derivatives};
}

class UseReader {
 public:
  constexpr UseReader(Interface& module, UseStorage& storage, Table<std::uint32_t>& workgroup_types)
      : module_(module), storage_(storage), workgroup_types_(workgroup_types), reader_(module), scanner_(reader_) {
    nodes_.reset(module.declarations.size);
    OverrideReader overrides(module);
    for (std::uint32_t index = 0; index < module.declarations.size; ++index) {
      if (module.declarations.items[index].kind != DeclarationKind::override) continue;
      override_declarations_.add(index);
      overrides_.add(overrides.read(index, override_fault_));
    }
  }

  constexpr UseRecord read(std::uint32_t entry_point) {
    UseRecord record{.first_resource = storage_.resources.size,
                     .first_texture_use = storage_.texture_uses.size,
                     .first_override = storage_.overrides.size,
                     .first_workgroup_type = workgroup_types_.size};
    if (steps_ <= max_use_steps) explore(entry_point);
    if (steps_ <= max_use_steps) gather(entry_point, record);
    if (steps_ > max_use_steps) record.fault = {Code::too_many_uses, module_.declarations[entry_point].name()};
    return record;
  }

  /// Scans what no entry point has reached, and gives every fault that was met.
  constexpr View<Fault> read_the_rest() {
    for (std::uint32_t index = 0; index < module_.declarations.size && steps_ <= max_use_steps; ++index) {
      const DeclarationKind kind = module_.declarations.items[index].kind;
      if (kind == DeclarationKind::function || kind == DeclarationKind::override) explore(index);
    }
    return {faults_.items, faults_.size};
  }

 private:
  /// What one item of a result counts as, which keeps them to `max_variables`.
  static constexpr std::uint64_t steps_per_item = max_use_steps / max_variables;

  enum class State : std::uint8_t { unseen, open, settled };

  struct Node {
    State state;
    Body body;
    std::uint32_t first_pair;
    std::uint32_t pair_end;
    std::uint32_t variable;  ///< This and `fault` count from 1.
    std::uint32_t fault;
    std::uint32_t reached_by;  ///< The last entry point to, counted from 1.
    std::uint32_t resource;    ///< Its index among that entry point's.
  };

  /// Two handles that meet in a builtin. The second may be `no_index`.
  struct Pair {
    std::uint32_t texture;
    std::uint32_t sampler;
    bool is_load;
    std::uint32_t next;  ///< In its bucket, counted from 1.
  };

  struct Visit {
    std::uint32_t declaration;
    std::uint32_t reference;
  };

  static constexpr bool is_parameter(std::uint32_t handle) {
    return handle != no_index && (handle & parameter_bit) != 0;
  }
  static constexpr bool is_open(const Pair& pair) { return is_parameter(pair.texture) || is_parameter(pair.sampler); }

  constexpr void blame(Node& node, const Fault& fault) {
    if (fault.code != Code::none && node.fault == 0) node.fault = faults_.add(fault) + 1;
  }

  constexpr void open(std::uint32_t index) {
    Node& node = nodes_.items[index];
    node.state = State::open;
    if (module_.declarations.items[index].kind == DeclarationKind::variable) {
      const Variable variable = read_variable(reader_, module_.declarations.items[index]);
      blame(node, variable.type_fault);
      blame(node, variable.binding_fault);
      if (variable.space <= AddressSpace::workgroup) node.variable = variables_.add(variable) + 1;
    }
    Fault fault;
    // The length of a workgroup's array may use overrides.
    if (node.variable == 0 || variables_.items[node.variable - 1].space == AddressSpace::workgroup)
      node.body = scanner_.scan(index, fault);
    blame(node, fault);
    path_.add({index, node.body.first_reference});
  }

  /// Scans what has not been, and settles each callee before its callers. Call chains may be long, so nothing recurses.
  constexpr void explore(std::uint32_t root) {
    if (nodes_.items[root].state == State::unseen) open(root);
    while (path_.size != 0) {
      Visit& visit = path_.items[path_.size - 1];
      Node& node = nodes_.items[visit.declaration];
      if (visit.reference == node.body.reference_end) {
        settle(node);
        --path_.size;
        continue;
      }
      const std::uint32_t next = scanner_.references.items[visit.reference++];
      if (nodes_.items[next].state == State::unseen) {
        open(next);
      } else if (nodes_.items[next].state == State::open) {
        const Declaration& declaration = module_.declarations[next];
        blame(node,
              {declaration.kind == DeclarationKind::function ? Code::recursion : Code::cycle, declaration.name()});
      }
    }
  }

  /// Adds a pair, unless the run that starts at `first` has it.
  constexpr void add_pair(Pair pair, std::uint32_t first) {
    std::uint32_t& bucket = buckets_[(pair.texture * 31 + pair.sampler) % std::size(buckets_)];
    for (std::uint32_t at = bucket; at > first; at = pairs_.items[at - 1].next) {
      ++steps_;
      const Pair& known = pairs_.items[at - 1];
      if (known.texture == pair.texture && known.sampler == pair.sampler && known.is_load == pair.is_load) return;
    }
    steps_ += steps_per_item / 4;
    pair.next = bucket;
    bucket = pairs_.add(pair) + 1;
  }

  /// Lists the pairs of a function's own calls, and those of its callees that its arguments take part in.
  constexpr void settle(Node& node) {
    node.first_pair = pairs_.size;
    for (std::uint32_t index = node.body.first_call; index < node.body.call_end && steps_ <= max_use_steps; ++index) {
      const Call call = scanner_.calls.items[index];
      const auto passed = [&](std::uint32_t handle) {
        if (!is_parameter(handle)) return handle;
        return (handle & ~parameter_bit) < call.argument_count
                   ? scanner_.arguments.items[call.first_argument + (handle & ~parameter_bit)]
                   : no_index;
      };
      if (call.callee == no_index) {
        add_pair({passed(parameter_bit), passed(parameter_bit | 1), call.is_load, 0}, node.first_pair);
        continue;
      }
      const Node& callee = nodes_.items[call.callee];
      for (std::uint32_t at = callee.first_pair; at < callee.pair_end && ++steps_ <= max_use_steps; ++at) {
        const Pair pair = pairs_.items[at];
        if (is_open(pair)) add_pair({passed(pair.texture), passed(pair.sampler), pair.is_load, 0}, node.first_pair);
      }
    }
    node.pair_end = pairs_.size;
    node.state = State::settled;
  }

  constexpr void reach(std::uint32_t index, std::uint32_t entry_point) {
    ++steps_;
    if (nodes_.items[index].reached_by == entry_point + 1) return;
    nodes_.items[index].reached_by = entry_point + 1;
    reached_.add(index);
  }

  constexpr void gather(std::uint32_t entry_point, UseRecord& record) {
    reached_.size = bound_.size = 0;
    reach(entry_point, entry_point);
    const std::uint32_t first_pair = pairs_.size;
    for (std::uint32_t at = 0; at < reached_.size && steps_ <= max_use_steps; ++at) {
      const Node& node = nodes_.items[reached_.items[at]];
      if (node.fault != 0 && record.fault.code == Code::none) record.fault = faults_.items[node.fault - 1];
      if (node.variable != 0) bound_.add(reached_.items[at]);
      record.fine_derivatives = record.fine_derivatives || node.body.fine_derivatives;
      for (std::uint32_t index = node.body.first_reference; index < node.body.reference_end; ++index) {
        reach(scanner_.references.items[index], entry_point);
      }
      for (std::uint32_t index = node.first_pair; index < node.pair_end && ++steps_ <= max_use_steps; ++index) {
        if (!is_open(pairs_.items[index]) && pairs_.items[index].texture != no_index)
          add_pair(pairs_.items[index], first_pair);
      }
    }
    if (record.fault.code == Code::none) record.fault = override_fault_;
    if (steps_ > max_use_steps) return;
    list_resources(entry_point, record);
    if (record.fault.code == Code::none) list_texture_uses(first_pair, record);
    for (std::uint32_t index = 0; index < overrides_.size; ++index) {
      storage_.overrides.add(overrides_.items[index]);
      storage_.overrides.items[storage_.overrides.size - 1].used =
          nodes_.items[override_declarations_.items[index]].reached_by == entry_point + 1;
      steps_ += steps_per_item * (1 + overrides_.items[index].name.size() / name_bytes_per_variable);
    }
    record.override_count = overrides_.size;
  }

  constexpr void list_resources(std::uint32_t entry_point, UseRecord& record) {
    const Declaration& entry = module_.declarations[entry_point];
    const auto refuse = [&](Code code, const ShaderResource& variable, SourceRange subject) {
      if (record.fault.code == Code::none) record.fault = {code, variable.range, subject};
    };
    bool has_immediate = false;
    std::sort(bound_.begin(), bound_.end());
    for (const std::uint32_t index : bound_) {
      Node& node = nodes_.items[index];
      const Variable& variable = variables_.items[node.variable - 1];
      const ShaderResource& resource = variable.resource;
      if (variable.is_resource()) {
        for (std::uint32_t at = 0; at < record.resource_count && ++steps_ <= max_use_steps; ++at) {
          const ShaderResource& earlier = storage_.resources.items[record.first_resource + at];
          if (earlier.binding == resource.binding && earlier.group == resource.group)
            refuse(Code::shared_binding, resource, earlier.range);
        }
        if (entry.stage == Word::vertex && resource.access != Access::read)
          module_.note_native({Code::vertex_writes, resource.range, entry.name()});
        storage_.resources.add(resource);
        node.resource = record.resource_count++;
        steps_ += steps_per_item * (1 + resource.name.size() / name_bytes_per_variable);
      } else if (variable.space == AddressSpace::workgroup) {
        if (entry.stage != Word::compute) refuse(Code::workgroup_outside_compute, resource, entry.name());
        workgroup_types_.add(variable.type);
        ++record.workgroup_type_count;
        steps_ += steps_per_item;
      } else {
        if (has_immediate) refuse(Code::second_immediate, resource, entry.name());
        has_immediate = true;
        record.immediate_size = resource.min_binding_size.value_or(0);
      }
    }
  }

  constexpr void list_texture_uses(std::uint32_t first_pair, UseRecord& record) {
    for (std::uint32_t index = first_pair; index < pairs_.size; ++index) {
      const Pair& pair = pairs_.items[index];
      const std::uint32_t texture = nodes_.items[pair.texture].resource;
      storage_.texture_uses.add(pair.sampler == no_index
                                    ? TextureUse{texture, std::nullopt, pair.is_load}
                                    : TextureUse{texture, nodes_.items[pair.sampler].resource, pair.is_load});
      ++record.texture_use_count;
    }
  }

  Interface& module_;
  UseStorage& storage_;
  Table<std::uint32_t>& workgroup_types_;
  LayoutReader reader_;
  BodyScanner scanner_;
  std::uint64_t steps_ = 0;

  Table<Node> nodes_;  ///< By declaration.
  Table<Variable> variables_;
  Table<Fault> faults_;
  Table<Pair> pairs_;
  std::uint32_t buckets_[256]{};

  Table<ShaderOverride> overrides_;
  Table<std::uint32_t> override_declarations_;
  Fault override_fault_;

  Table<Visit> path_;
  Table<std::uint32_t> reached_;
  Table<std::uint32_t> bound_;
};

}  // namespace vertexlint::detail::wgsl
