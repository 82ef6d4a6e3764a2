#pragma once

#include <cstdint>
#include <string>
#include <utility>

#include "arguments.hpp"

/// Each reads the value of a flag, or throws a `Failure` that says what is wrong with it.
namespace vertexlint::command {

std::uint64_t number_in(const std::string& text, std::uint64_t smallest = 0, std::uint64_t largest = 0xFFFFFFFF);
/// The two sides of `LEFT=RIGHT`.
std::pair<std::string, std::string> sides_of(const std::string& text);
/// A folder that exists.
std::string folder_in(const std::string& text);
/// Rules that take a level, with commas between them.
RuleSet rules_in(const std::string& text);
void set_limit(Limits& limits, const std::string& text);
VertexFormat format_in(const std::string& text);
/// `NAME=X,Y,Z,W`, with one to four numbers.
RepackDefault default_in(const std::string& text);

}  // namespace vertexlint::command
