#include <fmt/format.h>

#include "rule_pages.hpp"
#include "vertexlint/output.hpp"

namespace vertexlint {
namespace {

constexpr std::size_t line_width = 100;

std::string variant_of(std::string_view example, bool good) {
  std::string text;
  for (std::size_t open = example.find("<<"); open != std::string_view::npos; open = example.find("<<")) {
    const std::size_t bar = example.find('|', open);
    const std::size_t close = example.find(">>", bar);
    text.append(example.substr(0, open))
        .append(good ? example.substr(bar + 1, close - bar - 1) : example.substr(open + 2, bar - open - 2));
    example.remove_prefix(close + 2);
  }
  return text.append(example);
}

std::string wrapped(std::string text) {
  for (std::size_t line = 0; line + line_width < text.size();) {
    line = text.rfind(' ', line + line_width);
    text[line++] = '\n';
  }
  return text;
}

}  // namespace

std::string explain(Rule rule) {
  constexpr std::string_view kinds[] = {"Refusal", "Refusal", "Mismatch", "Suspicion", "Suspicion, off by default",
                                        "Notice"};
  if (name(rule).empty()) return {};
  const detail::RulePage& page = detail::rule_pages[static_cast<std::size_t>(rule)];
  return fmt::format("## {0}\n\n**{1}.** {2}.\n\n{3}\n\nBad:\n\n```{4}\n{5}\n```\n\nGood:\n\n```{4}\n{6}\n```\n",
                     name(rule), detail::name_in(kinds, info(rule).kind), info(rule).summary,
                     wrapped(std::string(page.reason)), page.language, variant_of(page.example, false),
                     variant_of(page.example, true));
}

}  // namespace vertexlint
