#pragma once

#include <atomic>
#include <memory>
#include <mutex>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "../text/source.hpp"
#include "vertexlint/core/report.hpp"
#include "vertexlint/detail/wgsl/module_scope.hpp"
#include "vertexlint/detail/wgsl/named_types.hpp"

namespace vertexlint::detail {

/// `std::call_once` without the system call that glibc makes each time, which is a large part of reading a small
/// shader.
class Once {
 public:
  template <class Work>
  void run(Work work) {
    if (is_done_.load(std::memory_order_acquire)) return;
    const std::lock_guard lock(mutex_);
    if (!is_done_.load(std::memory_order_relaxed)) work();
    is_done_.store(true, std::memory_order_release);
  }

 private:
  std::atomic<bool> is_done_ = false;
  std::mutex mutex_;
};

/// A module that was read at run time: its text, and what the reader found in it. It never moves, so its members
/// point into each other. What only some checks need is worked out once, by the first thread to ask.
class ModuleData {
 public:
  explicit ModuleData(std::span<const SourceFile> sources);
  /// A module whose text could not be had, for the reasons in `faults`.
  explicit ModuleData(Report faults);

  Origin origin() const { return wgsl::origin_of(read_.summary, {&link_, 1}); }
  const wgsl::Interface& found() const { return read_; }
  const std::vector<SourceFile>& files() const { return files_; }
  Span span(SourceRange range) const;

  /// In source order, with those that a fault has left incomplete.
  std::span<const EntryPoint> entry_points() const { return entry_points_; }
  std::span<const EntryPoint> readable_entry_points() const { return readable_entry_points_; }
  std::span<const std::uint32_t> of_stage(ShaderStage stage) const {
    return by_stage_[static_cast<std::size_t>(stage)];
  }
  EntryPoint select(ShaderStage stage, std::string_view name) const;

  const wgsl::NamedTypes& named_types() const;
  const wgsl::NamedType* named_type(std::uint32_t declaration) const;
  ShaderStruct type(std::string_view name) const;
  std::span<const wgsl::Variable> resources() const;

  /// The faults of the interface, then those of the other declarations, and last what only a native device takes.
  std::span<const wgsl::Fault> faults() const;
  /// The one of those that only a native device takes, or null.
  const wgsl::Fault* native_fault() const;
  /// Requires the declaration of an entry point.
  const wgsl::UseRecord& use_record(std::uint32_t declaration) const;
  const UseStorage& use_storage() const { return uses_; }
  Scan scan(std::uint32_t declaration, View<PipelineConstant> constants = {}) const;

  /// The tables of `found()` that grow on demand may be read only under this, and only after `named_types()`.
  mutable std::mutex tables_mutex;

  /// The module's faults in words, with every warning on. `diagnostics` writes it when it is first wanted.
  mutable Report worded;
  mutable Once wording;
  std::string path;

 private:
  wgsl::Text join(std::span<const SourceFile> sources);
  /// A result points here for a name that was asked for in vain, since the caller's string may be a temporary.
  std::string_view remember(std::string_view name) const;

  std::string text_;
  std::vector<SourceFile> files_;
  std::vector<std::uint32_t> starts_;
  mutable wgsl::Interface read_;
  ModuleLink link_;
  std::vector<EntryPoint> entry_points_;
  std::vector<EntryPoint> readable_entry_points_;
  std::vector<std::uint32_t> by_stage_[std::size(stage_names)];

  mutable Once laying_out_;
  mutable wgsl::NamedTypes named_types_;
  mutable std::vector<wgsl::Variable> resources_;

  mutable Once scanning_;
  mutable UseStorage uses_;
  mutable wgsl::Judgement judged_;
  mutable std::vector<wgsl::Fault> faults_;

  mutable std::mutex asked_mutex_;
  mutable std::set<std::string, std::less<>> asked_names_;
};

/// The module that `origin` came from, or null if it was filled in by hand. One that the compiler read is read again.
std::shared_ptr<const ModuleData> module_of(const Origin& origin);

struct SharedModule {
  std::shared_ptr<const ModuleData> data;
};

}  // namespace vertexlint::detail
