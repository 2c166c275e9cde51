// Runs upstream code that we do not vouch for, and that tells us nothing of
// what it changes.

#ifndef MLIR_ASSIST_TRANSFORMS_ACTIONS_UPSTREAM_UNCHECKED_H
#define MLIR_ASSIST_TRANSFORMS_ACTIONS_UPSTREAM_UNCHECKED_H

#include "transforms/actions/Action.h"
#include "transforms/actions/upstream/Payload.h"

namespace mlir::assist {

/// Ends the titles and summaries of such actions.
constexpr llvm::StringLiteral kUnchecked = "upstream's semantics, not checked";

/// A chunk is given by its root.
bool isFunctionOrChunk(Operation *op);

/// What is known of the code that work needs before it has run.
enum class Need {
  /// The user has ruled the module out.
  FunctionOnly,
  /// The function, unless the work turns out to reach beyond it.
  Function,
  /// The function will do if the module cannot be read.
  Module,
  ModuleOnly,
};

struct UpstreamWork {
  /// For messages: "the script".
  StringRef name;
  /// The pipeline or the script.
  std::string text;
  Need need;
  /// It must `check` the payload after each of its stages.
  std::function<llvm::Error(const Payload &)> run;
};

/// `need`, unless the option `scope` overrules it.
Need inScope(Need need, const Options &options);

/// Whether `work` should get the module around the function at `site`. If only
/// a run can tell, it runs on a copy of the function.
bool needsModule(const Site &site, const UpstreamWork &work);

/// Runs `work` on the function at `site` or on its module, and returns which:
/// "@main". Refuses the harm to in-place writes, which upstream cannot see.
llvm::Expected<std::string> runUnchecked(Rewriter &rewriter, const Site &site,
                                         const UpstreamWork &work);

/// Runs `work` under supervision on `root`, that of a draft of the chunk
/// `unit`, and does no more than ready the result for write-back.
llvm::Error runOnModule(const Unit &unit, Operation *root,
                        const UpstreamWork &work);

} // namespace mlir::assist

#endif
