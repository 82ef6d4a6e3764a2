#pragma once

#include <benchmark/benchmark.h>
#include <fcntl.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>

#include <optional>
#include <string>
#include <vector>

#include "files.hpp"

/// If the program succeeds, returns the seconds of CPU time that it took, in the kernel too.
inline std::optional<double> spawn(std::vector<std::string> words, const std::string& output = "/dev/null") {
  std::vector<char*> argv(words.size() + 1);
  for (std::size_t index = 0; index < words.size(); ++index) argv[index] = words[index].data();
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, 1, output.c_str(), O_WRONLY | O_TRUNC, 0);
  pid_t child = 0;
  rusage usage{};
  int status = posix_spawnp(&child, argv[0], &actions, nullptr, argv.data(), environ);
  if (status == 0) wait4(child, &status, 0, &usage);
  posix_spawn_file_actions_destroy(&actions);
  const auto seconds = [](timeval time) {
    return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_usec) / 1e6;
  };
  return status == 0 ? std::optional(seconds(usage.ru_utime) + seconds(usage.ru_stime)) : std::nullopt;
}

/// A child of this process would count this one's memory too.
inline void measure_peak(benchmark::State& state, std::vector<std::string> words) {
  const std::string peak = write_file("peak", "");
  words.insert(words.begin(), {"time", "-f", "%M", "-o", peak});
  if (spawn(words)) state.counters["peak_KiB"] = std::stod(read_file(peak));
}
