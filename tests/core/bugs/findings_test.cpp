// Replays what fuzzing has found. A file's name starts with its target, and its first line is "# "
// and a part of the right outcome.

#include <gmock/gmock.h>

#include <filesystem>
#include <fstream>

#include "../../fuzz/entry_points.hpp"

namespace bayes::fuzz {
namespace {

TEST(Findings, StayMended) {
  const std::map<std::string, std::string (*)(std::string_view)> targets{
      {"arithmetic", try_arithmetic}, {"data", try_data}, {"model", try_model}};
  int count = 0;
  for (const auto& entry : std::filesystem::directory_iterator("tests/fuzz/findings")) {
    const std::string name = entry.path().filename();
    std::ifstream file(entry.path());
    const std::string text(std::istreambuf_iterator<char>(file), {});
    EXPECT_THAT(targets.at(name.substr(0, name.find('-')))(text),
                testing::HasSubstr(text.substr(2, text.find('\n') - 2)))
        << name;
    ++count;
  }
  EXPECT_GT(count, 0);
}

}  // namespace
}  // namespace bayes::fuzz
