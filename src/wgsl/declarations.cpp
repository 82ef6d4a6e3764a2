#include "declarations.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "../text/utf8.hpp"
#include "../text/words.hpp"
#include "keywords.hpp"
#include "parser.hpp"
#include "vertexlint/input_limits.hpp"

namespace vertexlint::detail::wgsl {
namespace {

using Kind = Declaration::Kind;

/// In the order of `Feature`.
constexpr std::string_view extension_names[] = {"f16",
                                                "clip_distances",
                                                "dual_source_blending",
                                                "subgroups",
                                                "primitive_index",
                                                "subgroup_size_control",
                                                "atomic_vec2u_min_max"};

class DeclarationReader {
 public:
  explicit DeclarationReader(const ModuleData& module) : parser_(module, 0) {}

  Declarations read() && {
    while (parser_.peek().kind != Token::Kind::end) {
      if (!parser_.take(';')) read_one();
    }
    if (parser_.fault()) result_.faults.push_back(*parser_.fault());
    return std::move(result_);
  }

 private:
  void read_one() {
    parser_.attributes(header_.attributes);
    const Token keyword = parser_.expect_name("a declaration");
    const std::string_view word = keyword.text;
    if (word == "fn") return read_function();
    if (word == "struct") return read_struct();
    if (word == "const") return read_statement(Kind::constant);
    if (word == "var") return read_statement(Kind::variable);
    if (word == "alias") return read_statement(Kind::alias);
    if (word == "override") return read_statement(Kind::override);
    if (word == "const_assert") return parser_.skip_to_semicolon();
    if (word == "enable" || word == "requires" || word == "diagnostic") return read_directive(keyword);
    if (word == "import") return parser_.fail(needs_preprocessing(keyword.range, word));
    parser_.fail({Rule::invalid_shader, keyword.range, fmt::format("expected a declaration, but found {}", quote(word)),
                  word == "let"    ? "outside a function, write const"
                  : word == "type" ? "write alias"
                                   : ""});
  }

  void read_directive(const Token& keyword) {
    if (!result_.list.empty()) {
      return parser_.fail({Rule::invalid_shader, keyword.range,
                           fmt::format("\"{}\" must come before every declaration", keyword.text),
                           "if files are joined, put the directive in the first"});
    }
    if (keyword.text != "enable") return parser_.skip_to_semicolon();
    do {
      const Token name = parser_.expect_name("the name of an extension");
      const std::optional<Feature> feature = value_in<Feature>(extension_names, name.text);
      if (!feature) {
        return parser_.fail({Rule::invalid_shader, name.range,
                             fmt::format("WGSL has no extension {}", quote(name.text)),
                             did_you_mean(name.text, extension_names)});
      }
      result_.features |= *feature;
      if (*feature == Feature::subgroup_size_control) result_.features |= Feature::subgroups;
    } while (parser_.take(',') && !parser_.peek().is(';'));
    parser_.expect(';', "after the directive");
  }

  void read_statement(Kind kind) {
    if (kind == Kind::variable && parser_.take('<')) {
      while (parser_.peek().kind == Token::Kind::name || parser_.peek().is(',')) parser_.take();
      parser_.expect('>', "after the address space");
    }
    result_.list.push_back({kind, parser_.declared_name("a name")});
    parser_.skip_to_semicolon();
  }

  void read_struct() {
    const Token name = parser_.declared_name("the name of the struct");
    result_.list.push_back({Kind::structure, name});
    parser_.expect('{', "after the name of the struct");
    if (parser_.peek().is('}')) parser_.fail({Rule::invalid_shader, name.range, "a struct needs at least one member"});
    while (parser_.next_field('}', field_)) continue;
  }

  std::optional<ShaderStage> read_stage(const Token& name) {
    std::optional<ShaderStage> stage;
    for (const Attribute& attribute : header_.attributes) {
      const std::optional<ShaderStage> named = value_in<ShaderStage>(stage_names, attribute.name);
      if (named && stage) parser_.fail({Rule::invalid_shader, attribute.range, "a function can have only one stage"});
      if (named) stage = named;
    }
    if ((stage == ShaderStage::compute) != (header_.find("workgroup_size") != nullptr)) {
      parser_.fail({Rule::invalid_shader, name.range, "@compute and @workgroup_size go together"});
    }
    return stage;
  }

  void read_function() {
    const Token name = parser_.declared_name("the name of the function");
    const std::optional<ShaderStage> stage = read_stage(name);
    result_.list.push_back({Kind::function, name, stage});
    const auto refuse_attributes = [&] {
      if (stage || field_.attributes.empty()) return;
      parser_.fail(
          {Rule::invalid_shader, field_.attributes[0].range,
           fmt::format("{} is not an entry point, so it cannot have @{}", quote(name.text), field_.attributes[0].name),
           "mark the function @vertex or @fragment"});
    };
    parser_.expect('(', "after the name of the function");
    while (parser_.next_field(')', field_)) refuse_attributes();
    if (parser_.return_value(field_)) refuse_attributes();
    parser_.attributes(field_.attributes);
    if (!parser_.peek().is('{')) return parser_.unexpected("the body of the function");
    parser_.skip_block();
  }

  Parser parser_;
  Field header_;
  Field field_;
  Declarations result_;
};

void index_names(Declarations& declarations) {
  const std::vector<Declaration>& list = declarations.list;
  std::vector<std::uint32_t>& order = declarations.by_name;
  order.resize(list.size());
  std::iota(order.begin(), order.end(), 0);
  std::stable_sort(order.begin(), order.end(), [&](std::uint32_t a, std::uint32_t b) {
    return shorter_or_earlier(list[a].name.text, list[b].name.text);
  });
  for (std::size_t i = 1; i < order.size() && declarations.faults.size() < max_diagnostics; ++i) {
    const Token& name = list[order[i]].name;
    if (name.text != list[order[i - 1]].name.text) continue;
    declarations.faults.push_back({Rule::invalid_shader, name.range,
                                   fmt::format("{} is declared twice", quote(name.text)),
                                   "is a shared file joined in more than once?"});
  }
}

}  // namespace

const Declaration* Declarations::find(std::string_view name) const {
  const auto found = std::partition_point(by_name.begin(), by_name.end(), [&](std::uint32_t index) {
    return shorter_or_earlier(list[index].name.text, name);
  });
  return found != by_name.end() && list[*found].name.text == name ? &list[*found] : nullptr;
}

Declarations read_declarations(const ModuleData& module) {
  Declarations declarations = DeclarationReader(module).read();
  if (declarations.faults.empty()) index_names(declarations);
  return declarations;
}

std::string_view extension_name(Feature feature) { return name_in(extension_names, feature); }

}  // namespace vertexlint::detail::wgsl
