// Asks legality/ directly. Values are named by `loc("name")` on the op that
// defines them, or by the position of the function's argument.

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/InitAllDialects.h"
#include "mlir/Parser/Parser.h"
#include "transforms/legality/Dependences.h"
#include "transforms/legality/Effects.h"
#include "transforms/legality/InPlace.h"
#include "transforms/legality/Tileability.h"
#include "llvm/Support/FormatVariadic.h"
#include <gmock/gmock.h>

namespace mlir::assist {
namespace {

class MemoryModel : public testing::Test {
protected:
  void parse(StringRef arguments, const Twine &body) {
    DialectRegistry registry;
    registerAllDialects(registry);
    context.appendDialectRegistry(registry);
    module = parseSourceString<ModuleOp>(
        ("memref.global @g : memref<8xf32>\n"
         "memref.global @h : memref<8xf32>\n"
         "func.func private @get() -> memref<8xf32>\n"
         "func.func private @put(memref<8xf32>)\n"
         "func.func @f(" +
         arguments +
         ") {\n"
         "%c0 = arith.constant 0 : index\n"
         "%c1 = arith.constant 1 : index\n"
         "%c4 = arith.constant 4 : index\n"
         "%x = arith.constant 1.0 : f32\n" +
         body + "\nreturn\n}")
            .str(),
        &context);
    ASSERT_TRUE(module);
  }

  Operation *op(StringRef name) {
    Operation *found = nullptr;
    module->walk([&](Operation *it) {
      if (auto loc = dyn_cast<NameLoc>(it->getLoc());
          loc && loc.getName() == name)
        found = it;
    });
    return found;
  }
  Value value(StringRef name) { return op(name)->getResult(0); }
  Value argument(unsigned index) {
    return module->lookupSymbol<func::FuncOp>("f").getArgument(index);
  }

  /// Whether no element is shared by two iterations of a loop over `%i` and
  /// `%j`, where `%j` stays below `%n`.
  bool isIndependent(StringRef arguments, StringRef before, StringRef body) {
    parse(("%n: index, %k: index, " + arguments).str(),
          before + "\nscf.for %i = %c0 to %c4 step %c1 {\n" +
              "scf.for %j = %c0 to %n step %c1 {\n" + body +
              "\n} loc(\"inner\")\n} loc(\"outer\")");
    SmallVector<Access> accesses;
    llvm::cantFail(collectMemoryAccesses(op("outer"), accesses));
    Dependences dependences(op("outer"), accesses, Overlap::None);
    return !llvm::errorToBool(
        dependences
            .proveNoneReversed([&](const Access &, const Access &) {
              return Disjunction{{dependences.advance(op("outer")) - 1},
                                 {dependences.advance(op("inner")) - 1}};
            })
            .takeError());
  }

  MLIRContext context{MLIRContext::Threading::DISABLED};
  OwningOpRef<ModuleOp> module;
};

TEST_F(MemoryModel, TellsOriginsApart) {
  parse("%a: memref<8xf32>, %b: memref<8xf32>, "
        "%c: memref<8xf32> {llvm.noalias}, %p: i1",
        R"(
    %g = memref.get_global @g : memref<8xf32> loc("g")
    %g2 = memref.get_global @g : memref<8xf32> loc("g2")
    %h = memref.get_global @h : memref<8xf32> loc("h")
    %own = memref.alloc() : memref<8xf32> loc("own")
    %lent = memref.alloc() : memref<8xf32> loc("lent")
    call @put(%lent) : (memref<8xf32>) -> ()
    %got = call @get() : () -> memref<8xf32> loc("got")
    %either = arith.select %p, %a, %own : memref<8xf32> loc("either")
    %t = bufferization.to_tensor %b restrict : memref<8xf32> to tensor<8xf32>
    %back = bufferization.to_buffer %t : tensor<8xf32> to memref<8xf32> loc("back")
  )");
  EXPECT_EQ(overlapOf(argument(0), argument(1)), Overlap::UnlessAssumed);
  EXPECT_EQ(overlapOf(argument(0), value("g")), Overlap::UnlessAssumed);
  EXPECT_EQ(overlapOf(argument(0), argument(2)), Overlap::None);
  EXPECT_EQ(overlapOf(value("got"), argument(2)), Overlap::None);
  EXPECT_EQ(overlapOf(value("g"), value("h")), Overlap::None);
  EXPECT_EQ(overlapOf(value("g"), value("g2")), Overlap::Visible);
  EXPECT_EQ(overlapOf(value("own"), argument(0)), Overlap::None);
  EXPECT_EQ(overlapOf(value("lent"), value("got")), Overlap::Unseen);
  EXPECT_EQ(overlapOf(value("either"), value("own")), Overlap::Visible);
  EXPECT_EQ(overlapOf(value("either"), argument(2)), Overlap::None);
  EXPECT_EQ(overlapOf(value("back"), argument(1)), Overlap::Visible);
}

TEST_F(MemoryModel, KnowsWhichLayoutsFoldIndices) {
  parse("%a: memref<4x4xf32, strided<[1, 4]>>, "
        "%b: memref<4x4xf32, strided<[3, 1]>>, "
        "%c: memref<?x?xf32, strided<[?, 1]>>, %d: memref<?xf32>, %n: index, "
        "%e: memref<?xf32, strided<[0]>>",
        R"(
    %dense = memref.reinterpret_cast %d to offset: [1], sizes: [4, %n], strides: [%n, 1]
      : memref<?xf32> to memref<4x?xf32, strided<[?, 1], offset: 1>> loc("dense")
    %any = memref.reinterpret_cast %d to offset: [0], sizes: [4, 4], strides: [%n, 1]
      : memref<?xf32> to memref<4x4xf32, strided<[?, 1]>> loc("any")
    %every = memref.subview %d[0] [4] [%n]
      : memref<?xf32> to memref<4xf32, strided<[?]>> loc("every")
    %row = memref.subview %b[1, 0] [1, 4] [1, 1] : memref<4x4xf32, strided<[3, 1]>>
      to memref<4xf32, strided<[1], offset: 3>> loc("row")
  )");
  EXPECT_EQ(selfOverlapOf(argument(0)), Overlap::None);
  EXPECT_EQ(selfOverlapOf(argument(1)), Overlap::Visible);
  EXPECT_EQ(selfOverlapOf(argument(2)), Overlap::UnlessAssumed);
  EXPECT_EQ(selfOverlapOf(argument(5)), Overlap::Visible);
  EXPECT_EQ(selfOverlapOf(value("dense")), Overlap::None);
  EXPECT_EQ(selfOverlapOf(value("any")), Overlap::Visible);
  EXPECT_EQ(selfOverlapOf(value("every")), Overlap::Visible);
  EXPECT_EQ(selfOverlapOf(value("row")), Overlap::None);
}

TEST_F(MemoryModel, FollowsViewsToTheirElements) {
  auto copiesFromRow = [&](StringRef row) {
    return isIndependent("%m: memref<8x?xf32>",
                         ("%v = memref.subview %m[" + row +
                          ", 0] [4, %n] [1, 1] : memref<8x?xf32> to "
                          "memref<4x?xf32, strided<[?, 1], offset: ?>>")
                             .str(),
                         "%y = memref.load %v[%i, %j] : memref<4x?xf32, "
                         "strided<[?, 1], offset: ?>>\n"
                         "memref.store %y, %m[%i, %j] : memref<8x?xf32>");
  };
  EXPECT_TRUE(copiesFromRow("4"));
  EXPECT_FALSE(copiesFromRow("3"));
  EXPECT_FALSE(copiesFromRow("%k"));
  EXPECT_TRUE(isIndependent("%m: memref<8x9xf32>", "", R"(
    %row = memref.subview %m[%i, 0] [1, 9] [1, 1]
      : memref<8x9xf32> to memref<9xf32, strided<[1], offset: ?>>
    memref.store %x, %row[%j] : memref<9xf32, strided<[1], offset: ?>>)"));
  EXPECT_FALSE(isIndependent(
      "%m: memref<9x9xf32>",
      "%t = memref.transpose %m (i, j) -> (j, i) : memref<9x9xf32> to "
      "memref<9x9xf32, strided<[1, 9]>>",
      R"(
    %y = memref.load %t[%i, %j] : memref<9x9xf32, strided<[1, 9]>>
    memref.store %y, %m[%i, %j] : memref<9x9xf32>)"));
  EXPECT_FALSE(isIndependent(
      "%m: memref<4x9xf32, strided<[0, 1]>>", "",
      "memref.store %x, %m[%i, %j] : memref<4x9xf32, strided<[0, 1]>>"));
}

TEST_F(MemoryModel, SplitsFlatIndices) {
  auto storesAt = [&](StringRef width, StringRef start) {
    return isIndependent("%m: memref<?xf32>", "",
                         ("%row = arith.muli %i, " + width +
                          " : index\n%at = arith.addi %row, %j : index\n"
                          "%to = arith.addi %at, " +
                          start +
                          " : index\nmemref.store %x, %m[%to] : memref<?xf32>")
                             .str());
  };
  EXPECT_TRUE(storesAt("%n", "%c0"));
  EXPECT_TRUE(storesAt("%n", "%k"));
  EXPECT_FALSE(storesAt("%k", "%c0"));
  EXPECT_FALSE(storesAt("%n", "%j"));
}

TEST_F(MemoryModel, FindsOneConflictAmongManyShiftedAccesses) {
  auto storesAt = [&](ArrayRef<int> offsets) {
    std::string body;
    for (int offset : offsets)
      body += llvm::formatv(
          "%r{0} = affine.apply affine_map<(i) -> (i + {0})>(%i)\n"
          "memref.store %x, %m[%r{0}, %j] : memref<?x?xf32>\n",
          offset);
    return isIndependent("%m: memref<?x?xf32>", "", body);
  };
  EXPECT_TRUE(storesAt({0, 4, 8, 13, 20, 40}));
  EXPECT_FALSE(storesAt({0, 4, 8, 13, 16, 40}));
}

TEST_F(MemoryModel, SeesOverlapInLinalgOperands) {
  parse("%m: memref<16xf32>, %a: memref<8xf32>", R"(
    %low = memref.subview %m[0] [8] [1] : memref<16xf32> to memref<8xf32, strided<[1]>>
    %mid = memref.subview %m[7] [8] [1] : memref<16xf32> to memref<8xf32, strided<[1], offset: 7>>
    %high = memref.subview %m[8] [8] [1] : memref<16xf32> to memref<8xf32, strided<[1], offset: 8>>
    linalg.copy ins(%high : memref<8xf32, strided<[1], offset: 8>>) outs(%low : memref<8xf32, strided<[1]>>) loc("apart")
    linalg.copy ins(%mid : memref<8xf32, strided<[1], offset: 7>>) outs(%low : memref<8xf32, strided<[1]>>) loc("shifted")
    linalg.exp ins(%a : memref<8xf32>) outs(%a : memref<8xf32>) loc("same")
    linalg.copy ins(%a : memref<8xf32>) outs(%low : memref<8xf32, strided<[1]>>) loc("unseen")
  )");
  for (StringRef name : {"apart", "same", "unseen", "shifted"})
    EXPECT_EQ(llvm::errorToBool(proveOutputsApart(op(name))), name == "shifted")
        << name.str();
}

TEST_F(MemoryModel, FollowsTensorsToTheirBuffers) {
  parse("%m: memref<8xf32>, %r: memref<8xf32>, %v: tensor<8xf32>", R"(
    %t = bufferization.to_tensor %m restrict writable : memref<8xf32> to tensor<8xf32>
    %u = bufferization.to_tensor %r restrict : memref<8xf32> to tensor<8xf32>
    %s = tensor.extract_slice %t[0] [4] [1] : tensor<8xf32> to tensor<4xf32>
    %first = tensor.insert %x into %s[%c0] : tensor<4xf32>
    %second = tensor.insert %x into %first[%c1] : tensor<4xf32> loc("second")
    %copy = tensor.insert %x into %u[%c0] : tensor<8xf32> loc("copy")
    %ofCopy = tensor.extract %copy[%c0] : tensor<8xf32> loc("ofCopy")
    %y = tensor.extract %u[%c0] : tensor<8xf32> loc("read")
    %other = tensor.insert %x into %second[%c1] : tensor<4xf32> loc("otherBuffer")
    memref.store %x, %r[%c0] : memref<8xf32> loc("store")
    %b = bufferization.to_buffer %v : tensor<8xf32> to memref<8xf32>
    %z = tensor.extract %v[%c0] : tensor<8xf32> loc("shared")
  )");
  EXPECT_TRUE(writesInPlace(op("second")));
  EXPECT_FALSE(writesInPlace(op("copy")));
  EXPECT_FALSE(touchesMemory(op("ofCopy")));
  EXPECT_TRUE(touchesMemory(op("shared")));
  EXPECT_FALSE(llvm::errorToBool(proveCanRunAt(op("read"), op("otherBuffer"))));
  EXPECT_TRUE(llvm::errorToBool(proveCanRunAt(op("read"), op("store"))));
}

} // namespace
} // namespace mlir::assist
