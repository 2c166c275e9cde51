// --load-dialect-plugin, with the dialect of examples/downstream.

#include "tests/server/Cli.h"

using testing::HasSubstr;

namespace mlir::assist {
namespace {

const std::string kLoad = " --load-dialect-plugin '" TOY_PLUGIN_PATH "'";

const std::string kInLoop =
    R"(func.func @fill(%data: memref<8xi32>, %side: i32) {
  affine.for %i = 0 to 8 {
    %area = toy.square %side : i32
    affine.store %area, %data[%i] : memref<8xi32>
  }
  return
}
)";

/// Only the dialect can say that its op may move.
const std::string kHoisted =
    R"(func.func @fill(%data: memref<8xi32>, %side: i32) {
  %area = toy.square %side : i32
  affine.for %i = 0 to 8 {
    affine.store %area, %data[%i] : memref<8xi32>
  }
  return
}
)";

class Plugin : public Cli {
protected:
  void SetUp() override {
    Cli::SetUp();
    write("toy.mlir", kInLoop);
  }
};

TEST_F(Plugin, ReachesBothChildren) {
  Editor editor(likeVsCode(),
                {MLIR_ASSIST_PATH, "--load-dialect-plugin=" TOY_PLUGIN_PATH});
  editor.open(kInLoop);
  EXPECT_EQ(editor.diagnostics(), Json::array());
  Json params = at({1, 2});
  params["action"] = "hoist-invariants";
  Json edit = editor.result("mlir-assist/transform", params)["edit"];
  EXPECT_EQ(editor.apply(kInLoop, edit), kHoisted);

  editor.change(nullptr, replaceAll(kInLoop, "i32", "f32"));
  EXPECT_THAT(editor.diagnostics(), Mentions("needs a signless integer"));
}

TEST_F(Plugin, ReachesListApplyAndBatch) {
  EXPECT_EQ(run("apply hoist-invariants toy.mlir:2").status, 1);
  EXPECT_EQ(run("apply hoist-invariants toy.mlir:2" + kLoad).out, kHoisted);
  EXPECT_THAT(run("list toy.mlir:2" + kLoad).out,
              HasSubstr("hoist-invariants"));
  write("r.json", R"({"steps": [{"action": "hoist-invariants",
                                 "at": {"op": "affine.for"}}]})");
  EXPECT_EQ(run("batch r.json toy.mlir" + kLoad).out, kHoisted);
}

TEST_F(Plugin, ReachesCompare) {
  // The op has no lowering, so only the reason differs.
  const std::string compare = "compare toy.mlir toy.mlir --func fill";
  EXPECT_THAT(run(compare).out, HasSubstr("Dialect `toy' not found"));
  EXPECT_THAT(run(compare + kLoad).out, HasSubstr("it reaches toy.square"));
}

TEST_F(Plugin, MayBeRepeated) {
  EXPECT_EQ(run("apply hoist-invariants toy.mlir:2" + kLoad + kLoad).out,
            kHoisted);
}

TEST_F(Plugin, ABadOneStopsEveryCommand) {
  const std::pair<std::string, std::string> libraries[] = {
      {"./missing.so", "No such file"},
      {"./a.mlir", "invalid ELF header"},
      {MLIR_LIBRARY_PATH, "entry point not found"}};
  for (const char *command : {"--stdio", "apply unroll a.mlir:5 -w"}) {
    for (const auto &[path, reason] : libraries) {
      Outcome outcome =
          run(command + kLoad + " --load-dialect-plugin '" + path + "'");
      EXPECT_EQ(outcome.status, 2) << path;
      EXPECT_THAT(outcome.err,
                  HasSubstr("cannot load the dialect plugin " + path));
      EXPECT_THAT(outcome.err, HasSubstr(reason));
    }
  }
  EXPECT_EQ(read("a.mlir"), kSum);
}

} // namespace
} // namespace mlir::assist
