#include <array>
#include <cerrno>
#include <filesystem>

#include "batch.hpp"
#include "files.hpp"
#include "lsp/server.hpp"

#ifdef _WIN32
#include <io.h>
#else
#include <poll.h>
#include <unistd.h>
#endif

namespace vertexlint::command {
namespace {

/// Standard input with a buffer of our own, because C's does not say what it holds.
class ClientInput {
 public:
  int next_byte() {
    while (next_ == size_) {
      const auto size = read(0, bytes_.data(), sizeof bytes_);
      if (size == 0 || (size < 0 && errno != EINTR)) return -1;
      next_ = 0;
      size_ = size < 0 ? 0 : static_cast<std::size_t>(size);
    }
    return bytes_[next_++];
  }

  /// A pipe holds less than a large message, so the client gets a moment to fill it again.
  bool is_idle() const {
#ifdef _WIN32
    return next_ == size_;
#else
    constexpr int milliseconds = 2;
    pollfd input{.fd = 0, .events = POLLIN, .revents = 0};
    return next_ == size_ && poll(&input, 1, milliseconds) <= 0;
#endif
  }

 private:
  std::array<unsigned char, 65536> bytes_{};
  std::size_t next_ = 0;
  std::size_t size_ = 0;
};

std::string real_path(const std::string& path) {
  std::error_code error;
  const std::filesystem::path real = std::filesystem::weakly_canonical(path, error);
  return error ? path : real.generic_string();
}

}  // namespace

Status run_lsp(const Arguments& arguments) {
  const DocumentOptions options{.load_shader = load_shader,
                                .levels = arguments.levels,
                                .limits = arguments.limits,
                                .feature_level = arguments.feature_level,
                                .normalize_path = normalize_path};
  ClientInput input;
  const auto for_each = [](std::size_t count, const std::function<void(std::size_t)>& work) {
    std::vector<Job> jobs(count);
    Arguments quietly;
    quietly.quiet = true;
    run_jobs(jobs, quietly, "check", work);
  };
  const bool shut_down =
      lsp::serve([&] { return input.next_byte(); }, [](const std::string& bytes) { write_to(stdout, bytes); }, options,
                 {[&] { return input.is_idle(); }, real_path, lsp::search_folder, for_each});
  // The protocol asks for status 1 if the client did not say `shutdown`.
  return shut_down ? clean : has_errors;
}

}  // namespace vertexlint::command
