#include <gmock/gmock.h>
#include <gtest/gtest-spi.h>

#include <vertexlint/gtest.hpp>

namespace vl = vertexlint;
using vl::gtest::Breaks;
using vl::gtest::IsValid;

constexpr auto good = vl::pack({vl::VertexFormat::float32x3});
constexpr auto bad = good.at(16);

TEST(Layout, Matches) {
  EXPECT_THAT(vl::validate(good), IsValid());
  EXPECT_TRUE(Breaks(vl::validate(bad), vl::Rule::location_limit));
}

TEST(Layout, FailsWithTheReport) {
  EXPECT_NONFATAL_FAILURE(EXPECT_THAT(vl::validate(bad), IsValid()), "[location-limit]");
  EXPECT_NONFATAL_FAILURE(EXPECT_TRUE(IsValid(vl::validate(bad))), "[location-limit]");
  EXPECT_NONFATAL_FAILURE(EXPECT_THAT(vl::validate(good), Breaks(vl::Rule::stride_limit)), "breaks stride-limit");
}
