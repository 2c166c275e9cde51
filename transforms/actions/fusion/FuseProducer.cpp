// Fuse producer, and fuse producer and yield all results.
//
//   %sum = linalg.add ins(%a, %b) outs(%empty)
//   scf.for %i ... { %tile = tensor.extract_slice %sum[%i] ... }
// becomes
//   %sum = scf.for %i ... iter_args(%sum_acc = %empty) {
//     %tile = linalg.add ins(%a_tile, %b_tile) outs(%sum_acc_tile)
//     ... tensor.insert_slice %tile into %sum_acc[%i] ...
//   }
//
// A result may be yielded only if the tiles cover it; see SliceFusion.

#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Interfaces/TilingInterface.h"
#include "transforms/actions/FirstLegal.h"
#include "transforms/actions/fusion/FusedTiles.h"
#include "transforms/actions/fusion/SliceFusion.h"

namespace mlir::assist {

using tensor::ExtractSliceOp;

/// The slices that the cursor on `op` may mean: `op` itself, those within it,
/// or those of its results.
static SmallVector<ExtractSliceOp> slicesAt(Operation *op) {
  SmallVector<ExtractSliceOp> slices;
  auto collect = [&](Operation *root, function_ref<bool(Operation *)> wanted) {
    root->walk([&](ExtractSliceOp slice) {
      if (OpResult result = slicedProducer(slice);
          result && wanted(result.getOwner()))
        slices.push_back(slice);
    });
  };
  if (!isa<TilingInterface>(op)) {
    collect(op, [&](Operation *producer) { return !op->isAncestor(producer); });
    return slices;
  }
  auto uses = llvm::to_vector(llvm::make_pointer_range(op->getUses()));
  sortInSourceOrder(uses);
  for (OpOperand *use : uses)
    if (isa<ExtractSliceOp, scf::ForOp, scf::ForallOp>(use->getOwner()))
      collect(use->getOwner(),
              [&](Operation *producer) { return producer == op; });
  return slices;
}

static llvm::Expected<std::string> rewrite(Rewriter &rewriter,
                                           SliceFusion fusion) {
  Operation *producer = fusion.producer();
  std::string summary =
      describe(producer) + " is computed tile by tile in the loop";
  if (!fusion.yieldedResults().empty())
    summary += ", which yields " +
               counted(fusion.yieldedResults().size(), "more result");
  if (!fusion.replacesProducer())
    summary += "; the original stays for its other uses";
  else if (fusion.yieldedResults().empty())
    summary +=
        "; " + describeIntermediate(producer->getResult(0)) + " goes away";
  auto fused = fusion.apply(rewriter);
  if (!fused)
    return fused.takeError();
  if (std::string times = describeRepeats(fusion.loop(), *fused);
      !times.empty())
    summary += "; each tile is computed " + times;
  if (fusion.replacesProducer())
    rewriter.eraseOp(producer);
  rewriter.addHandle("fused", *fused);
  rewriter.addHandle("loop", fusion.loop());
  return summary;
}

/// Takes the first slice that can be fused.
static llvm::Expected<Plan>
planFusion(Operation *op, const FusionRequest &request, StringRef title) {
  auto planSlice = [&](ExtractSliceOp slice) -> llvm::Expected<Plan> {
    auto fusion = SliceFusion::plan(slice, request);
    if (!fusion)
      return fusion.takeError();
    return Plan{llvm::formatv("{0} ({1})", title, describe(fusion->producer())),
                [fusion = *fusion](Rewriter &rewriter) {
                  return rewrite(rewriter, fusion);
                }};
  };
  return firstLegal(slicesAt(op), planSlice,
                    isa<TilingInterface>(op)
                        ? "no loop takes a slice of " + describe(op) +
                              "; `tile` its consumer first"
                        : describe(op) +
                              " takes no slice of a linalg op, pad, pack or "
                              "unpack from outside the loop");
}

static bool worksOn(Operation *op) {
  return isa<ExtractSliceOp, scf::ForOp, scf::ForallOp, TilingInterface>(op);
}

static Presets presets(Operation *op) {
  return presetIf(!slicesAt(op).empty());
}

static constexpr const char *kCursor =
    "a tensor.extract_slice in a loop, its producer, or the loop";

Action fuseProducerYieldAllAction() {
  return {
      .id = "fuse-producer-yield-all",
      .title = "Fuse producer and yield all results",
      .description =
          "Computes the producer tile by tile in an scf.for nest or "
          "scf.forall. "
          "Each of its results becomes a result of the loop, which replaces "
          "the later "
          "uses, and the producer goes. It stays if a result that is not in "
          "`results` is still used. On a loop, the first slice that can be "
          "fused is taken.",
      .cursor = kCursor,
      .refusals =
          "The tiles may not cover a result that is used later. A "
          "result is used "
          "before the loop, or elsewhere in it. Threads would race, or "
          "a reduction "
          "would change its order. An scf.forall has other loops of the nest "
          "within it, and no slice in it holds all the tiles of a thread. "
          "Also wherever `fuse-producer` refuses.",
      .options = {{.name = "results",
                   .type = OptionSpec::IntegerList,
                   .description =
                       "Indices of the results to yield (default: all)",
                   .minimum = 0}},
      .handles = {"fused", "loop"},
      .worksOn = worksOn,
      .presets = presets,
      .plan =
          [](Operation *op, const Options &options) {
            return planFusion(op,
                              {options.has("results") ? FusionRequest::Listed
                                                      : FusionRequest::All,
                               options.list("results")},
                              "Fuse producer and yield all results");
          },
      .rank = Action::Rank::Featured};
}

Action fuseProducerAction() {
  return {.id = "fuse-producer",
          .title = "Fuse producer",
          .description = "Computes only the slice, in the loop. The producer "
                         "stays if it has other uses.",
          .cursor = kCursor,
          .refusals =
              "A stride of the slice is no positive constant, or runs along a "
              "window or a pad. The slice cuts a dimension that the "
              "producer needs whole. "
              "An operand is indexed with `mod`, `floordiv` or a "
              "negative weight along "
              "the slice. The producer reads memory that may change. "
              "The slice is of an "
              "iter_arg whose elements are not each replaced once.",
          .handles = {"fused", "loop"},
          .worksOn = worksOn,
          .presets = presets,
          .plan =
              [](Operation *op, const Options &) {
                return planFusion(op, {}, "Fuse producer");
              },
          .rank = Action::Rank::Featured};
}

} // namespace mlir::assist
