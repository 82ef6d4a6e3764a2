#include <vertexlint/detail/tables/name_match.hpp>

#include "../support/testing.hpp"

namespace {

using vl::detail::Likeness;
using vl::detail::parse_name;

constexpr Likeness likeness_of(std::string_view a, std::string_view b) {
  return vl::detail::likeness(parse_name(a), parse_name(b));
}

/// The one of `inputs` that `name`, or that column of it, clearly means.
constexpr std::string_view meant_among(std::initializer_list<std::string_view> inputs, std::string_view name,
                                       std::size_t column = vl::detail::none, bool per_instance = false) {
  vl::detail::NameList list;
  for (const std::string_view input : inputs) list.add(input);
  const vl::detail::NameMatch match = column == vl::detail::none
                                          ? list.find(parse_name(name), per_instance)
                                          : list.find_column(parse_name(name), column, per_instance);
  return match.is_clear() ? inputs.begin()[match.index] : "";
}

static_assert(vl::detail::same_but_for_spelling("m_baseColor", "in_base_color"));
static_assert(!vl::detail::same_but_for_spelling("pos", "position"));
static_assert(meant_among({"inNormal", "inPos"}, "position") == "inPos");
static_assert(meant_among({"uv", "m0", "m1"}, "model", 1) == "m1");

}  // namespace

TEST_CASE("names are alike by degrees") {
  const std::tuple<const char*, const char*, Likeness> pairs[] = {
      {"Border color", "border_color", Likeness::letters},
      {"größe", "Größe_", Likeness::letters},
      {"a_position", "position", Likeness::affixes},
      {"gradient_pos", "gradient_pos_in", Likeness::affixes},
      {"aVertexNormal", "normal", Likeness::affixes},
      {"vcolor", "color", Likeness::affixes},
      {"inUV", "uv", Likeness::affixes},
      {"inPos", "a_position", Likeness::usual},
      {"uv0", "texCoord0", Likeness::usual},
      {"UVs", "TEXCOORD_0", Likeness::usual},
      {"model[2]", "model_matrix_2", Likeness::usual},
      {"instancePos", "i_position", Likeness::usual},
      {"pos", "instancePos", Likeness::qualified},
      {"uv0", "uv1", Likeness::related},
      {"uv", "uv1", Likeness::related},
      {"normal", "normal_matrix_0", Likeness::related},
      {"colour", "borderColor", Likeness::related},
      {"tangent", "bitangent", Likeness::unlike},
      {"index", "dex", Likeness::unlike},
      {"a", "b", Likeness::unlike},
      {"", "", Likeness::unlike},
      {"_", "__", Likeness::unlike}};
  for (const auto& [a, b, expected] : pairs) {
    INFO(a << " and " << b);
    CHECK(likeness_of(a, b) == expected);
    CHECK(likeness_of(b, a) == expected);
  }
  CHECK(likeness_of(repeat("a_1", 100) + "x", repeat("a_1", 100) + "y") == Likeness::related);
}

TEST_CASE("each usual word is in one row") {
  for (std::size_t row = 0; row < std::size(vl::detail::usual_words); ++row) {
    std::istringstream words{std::string(vl::detail::usual_words[row].words)};
    for (std::string word; words >> word;)
      CHECK(vl::detail::row_of_word(vl::detail::hash_letters(word.data(), 0, word.size())) == row);
  }
}

TEST_CASE("a name means the one input that is likest") {
  CHECK(meant_among({"instancePos", "position"}, "pos") == "position");
  CHECK(meant_among({"instancePos", "position"}, "pos", vl::detail::none, true) == "instancePos");
  CHECK(meant_among({"uv", "localPos"}, "pos") == "localPos");
  CHECK(meant_among({"texCoord0", "texCoord1"}, "uv1") == "texCoord1");
  CHECK(meant_among({"inPos", "a_pos"}, "position").empty());
  CHECK(meant_among({"borderColor"}, "color").empty());
}

TEST_CASE("a matrix's name means its columns") {
  CHECK(meant_among({"model0", "model1", "model2"}, "model", 2) == "model2");
  CHECK(meant_among({"modelCol1", "modelCol2", "modelCol3"}, "m_modelMatrix", 0) == "modelCol1");
  CHECK(meant_among({"normal", "model_matrix_0", "model_matrix_1", "normal_matrix_0", "normal_matrix_1"}, "normal",
                    0) == "normal_matrix_0");
  CHECK(meant_among({"uv0", "uv1", "world0", "world1"}, "matrix", 1) == "world1");
  CHECK(meant_among({"m0", "m1", "row0", "row1"}, "model", 1).empty());
  CHECK(meant_among({"uv0", "uv1"}, "model", 0).empty());
  CHECK(meant_among({"model0", "model1"}, "model", 2).empty());
}
