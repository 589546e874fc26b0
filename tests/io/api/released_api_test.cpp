// The public header as each release declared it. Programs were compiled against these, so add to this file
// and never change it.

#include <gmock/gmock.h>
#include <platemaze/platemaze.h>

#include <cstddef>

#include "tests/support/sandbox.h"

namespace platemaze {
namespace {

namespace release_1_0 {

struct Puzzle {
  std::array<std::uint32_t, 5> plates;
};
struct Witness {
  std::array<int, 5> order;
  std::array<int, 5> turns;
  std::vector<std::array<int, 3>> path;
};
struct Recipe {
  std::string family;
  std::uint64_t seed;
  std::pair<double, double> density;
  std::optional<std::pair<int, int>> answer;
  std::uint64_t effort;
};

}  // namespace release_1_0

#define SAME_MEMBER(Type, member)                                                              \
  static_assert(std::is_same_v<decltype(Type::member), decltype(release_1_0::Type::member)> && \
                offsetof(Type, member) == offsetof(release_1_0::Type, member) &&               \
                sizeof(Type) == sizeof(release_1_0::Type) && std::is_aggregate_v<Type>)

SAME_MEMBER(Puzzle, plates);
SAME_MEMBER(Witness, order);
SAME_MEMBER(Witness, turns);
SAME_MEMBER(Witness, path);
SAME_MEMBER(Recipe, family);
SAME_MEMBER(Recipe, seed);
SAME_MEMBER(Recipe, density);
SAME_MEMBER(Recipe, answer);
SAME_MEMBER(Recipe, effort);

// Compiles only if the name has an overload of exactly this type.
template <class Function>
constexpr bool declared(Function* /*function*/) {
  return true;
}

static_assert(declared<std::vector<Puzzle>(std::string_view)>(parse));
static_assert(declared<int(const Puzzle&)>(solve));
static_assert(declared<std::vector<int>(std::span<const Puzzle>, int)>(solve));
static_assert(declared<std::optional<Witness>(const Puzzle&)>(witness));
static_assert(declared<std::map<int, int>(const Puzzle&)>(census));
static_assert(declared<Puzzle(const Recipe&, std::uint64_t)>(generate));
static_assert(kNoPath == -1 && Puzzle{} == Puzzle{{0, 0, 0, 0, 0}});

TEST(ReleasedApi, KeepsItsDefaults) {
  const Recipe spelt_out = {"random", 0, {0.2, 0.5}, std::nullopt, 2'000'000};
  EXPECT_EQ(generate({}, 7), generate(spelt_out, 7));
  EXPECT_EQ(Recipe().effort, spelt_out.effort);
  EXPECT_THAT(solve(std::vector<Puzzle>(2)), testing::ElementsAre(-1, -1));
}

TEST(ReleasedApi, KeepsItsSymbolsAndExportsNoInternalOnes) {
  const std::string symbols =
      internal::Sandbox().run(R"(nm -D --defined-only "$BUILD"/io/libplatemaze.so.1)").out;
  for (const std::string symbol :
       {"_ZN9platemaze5parseESt17basic_string_viewIcSt11char_traitsIcEE", "_ZN9platemaze5solveERKNS_6PuzzleE",
        "_ZN9platemaze5solveESt4spanIKNS_6PuzzleELm18446744073709551615EEi",
        "_ZN9platemaze6censusERKNS_6PuzzleE", "_ZN9platemaze7witnessERKNS_6PuzzleE",
        "_ZN9platemaze8generateERKNS_6RecipeEm"}) {
    EXPECT_THAT(symbols, testing::HasSubstr(" T " + symbol + '\n'));
  }
  EXPECT_THAT(symbols, testing::Not(testing::HasSubstr(" T _ZN9platemaze8internal")));
}

}  // namespace
}  // namespace platemaze
