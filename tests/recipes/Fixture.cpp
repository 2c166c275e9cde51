#include "tests/recipes/Fixture.h"
#include "mlir/IR/DialectRegistry.h"
#include "transforms/reading/UnitCache.h"
#include "llvm/ADT/StringExtras.h"
#include <fstream>

namespace mlir::assist {

const DialectRegistry &upstreamDialects() {
  static DialectRegistry registry;
  if (!registry.getDialectAllocator("scf"))
    registerUpstreamDialects(registry);
  return registry;
}

Engine &sharedEngine() {
  static Engine engine(upstreamDialects());
  return engine;
}

Outcome runJson(const std::string &text, const nlohmann::json &recipe,
                Engine &engine) {
  auto result = Document(engine, text).runRecipe(recipe);
  if (result)
    return {applyEdits(text, result->edits), result->steps,
            result->refusal ? "refused: " + *result->refusal : ""};
  Failure failure = Failure::take(result.takeError());
  bool isMistake = failure.kind == Failure::Kind::BadRequest;
  return {
      text, {}, (isMistake ? "bad request: " : "internal: ") + failure.reason};
}

Outcome run(const std::string &text, const std::string &steps, Engine &engine) {
  return runJson(text, nlohmann::json::parse("{\"steps\": [" + steps + "]}"),
                 engine);
}

std::vector<std::string> tagged(const std::string &text, std::string steps,
                                const std::string &at, Engine &engine) {
  steps += steps.empty() ? "" : ",";
  steps += R"({"action": "set-attribute", "options": {"name": "tag"}, "at": )";
  Outcome outcome = run(text, steps + at + "}", engine);
  if (!outcome.error.empty())
    return {outcome.error};
  std::vector<std::string> found;
  UnitCache(engine.contexts(), outcome.text).forEachUnit([&](const Unit &unit) {
    for (const SourceOp &op : unit.ops())
      if (op.op->hasAttr("tag"))
        found.push_back((unit.text().slice(op.range.begin, op.nameBegin) +
                         op.op->getName().getStringRef())
                            .str());
  });
  return found;
}

std::string sumOf(int trips, const std::string &name) {
  return "func.func @" + name + R"((%data: memref<?xf32>, %zero: f32) -> f32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = arith.constant )" +
         std::to_string(trips) + R"( : index
  %sum = scf.for %i = %c0 to %n step %c1 iter_args(%acc = %zero) -> f32 {
    // Running total.
    %x = memref.load %data[%i] : memref<?xf32>
    %next = arith.addf %acc, %x : f32
    scf.yield %next : f32
  }
  return %sum : f32
}
)";
}

std::string readFile(const std::string &path) {
  std::ifstream file(SOURCE_DIR "/" + path, std::ios::binary);
  EXPECT_TRUE(file) << "cannot read " << path;
  return {std::istreambuf_iterator<char>(file), {}};
}

void expectGolden(const std::string &path, const std::string &text) {
  if (std::getenv("UPDATE_GOLDENS"))
    std::ofstream(SOURCE_DIR "/" + path, std::ios::binary) << text;
  EXPECT_EQ(readFile(path), text) << "UPDATE_GOLDENS=1 rewrites " << path;
}

std::string replaceAll(StringRef text, StringRef from, StringRef to) {
  return llvm::join(llvm::split(text, from), to);
}

} // namespace mlir::assist
