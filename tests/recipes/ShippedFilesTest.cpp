// The examples and the schema.

#include "tests/recipes/Fixture.h"

using nlohmann::json;
using nlohmann::ordered_json;

namespace mlir::assist {
namespace {

class Example : public testing::TestWithParam<std::string> {};

TEST_P(Example, GivesItsResult) {
  std::string stem = "examples/" + GetParam();
  Outcome outcome = runJson(readFile(stem + ".mlir"),
                            json::parse(readFile(stem + ".recipe.json")));
  ASSERT_EQ(outcome.error, "");
  expectGolden("tests/recipes/results/" + GetParam() + ".mlir", outcome.text);
}

INSTANTIATE_TEST_SUITE_P(Recipes, Example,
                         testing::Values("unroll-and-tag", "tile-fuse-unroll",
                                         "fuse-elementwise", "dense-layer"));

class KernelRecipe : public testing::TestWithParam<std::string> {};

TEST_P(KernelRecipe, GivesItsResult) {
  std::string stem = "examples/kernels/" + GetParam();
  Outcome outcome = runJson(readFile(stem + ".mlir"),
                            json::parse(readFile(stem + ".recipe.json")));
  ASSERT_EQ(outcome.error, "");
  expectGolden("tests/recipes/results/kernels/" + GetParam() + ".mlir",
               outcome.text);
}

INSTANTIATE_TEST_SUITE_P(Recipes, KernelRecipe,
                         testing::Values("attention", "convolution", "dense",
                                         "depthwise", "layernorm", "loops",
                                         "matmul", "matmul-ragged", "matvec",
                                         "softmax", "transpose"));

ordered_json schemaOf(const ordered_json &option) {
  ordered_json schema = {{"description", option["description"]}};
  ordered_json integer = {{"type", "integer"}};
  if (option.contains("minimum"))
    integer["minimum"] = option["minimum"];
  if (option["type"] == "integer")
    schema.update(integer);
  else if (option["type"] == "integer-list")
    schema.update({{"type", "array"}, {"items", integer}});
  else if (option["type"] == "choice")
    schema["enum"] = option["choices"];
  else
    schema["type"] = option["type"];
  if (option.contains("default"))
    schema["default"] = option["default"];
  return schema;
}

/// The part of the schema that comes from the catalogue.
ordered_json schemaOfActions(const ordered_json &catalogue) {
  ordered_json schema;
  ordered_json ids = {"select"}, rules;
  for (const ordered_json &action : catalogue) {
    ordered_json options = {{"additionalProperties", false}}, rule;
    rule["if"]["properties"]["action"]["const"] = action["id"];
    for (const ordered_json &option : action["options"]) {
      options["properties"][option["name"].get<std::string>()] =
          schemaOf(option);
      if (option["required"]) {
        options["required"].push_back(option["name"]);
        rule["then"]["required"] = {"options"};
      }
    }
    rule["then"]["properties"]["options"] = options;
    ids.push_back(action["id"]);
    rules.push_back(rule);
  }
  schema["properties"]["action"]["enum"] = ids;
  schema["allOf"] = rules;
  return schema;
}

TEST(Schema, ListsEveryActionAndOption) {
  const char *path = "schemas/recipe.schema.json";
  ordered_json schema = ordered_json::parse(readFile(path));
  schema["definitions"]["actions"] =
      schemaOfActions(sharedEngine().catalogue());
  expectGolden(path, schema.dump(2) + "\n");
}

TEST(Schema, HasTheKeysThatTheParserTakes) {
  ordered_json schema =
      ordered_json::parse(readFile("schemas/recipe.schema.json"));
  auto expectKeys = [](const ordered_json &object, const Outcome &outcome) {
    std::string keys;
    for (const auto &entry : object["properties"].items())
      keys += (keys.empty() ? "" : ", ") + entry.key();
    EXPECT_THAT(outcome.error, testing::EndsWith("one of: " + keys + ")"));
  };
  expectKeys(schema, runJson("", {{"????????", 1}}));
  expectKeys(schema["definitions"]["step"], run("", R"({"????????": 1})"));
  expectKeys(schema["definitions"]["selector"],
             run("", R"({"action": "unroll", "at": {"????????": 1}})"));
}

} // namespace
} // namespace mlir::assist
