// A pass pipeline, in either of mlir-opt's spellings:
//
//   --inline --affine-loop-tile="tile-size=4" -cse
//   builtin.module(inline,func.func(affine-loop-tile{tile-size=4}),cse)

#ifndef MLIR_ASSIST_TRANSFORMS_ACTIONS_UPSTREAM_PIPELINE_H
#define MLIR_ASSIST_TRANSFORMS_ACTIONS_UPSTREAM_PIPELINE_H

#include "mlir/Support/LLVM.h"
#include "transforms/support/Text.h"
#include "llvm/Support/Error.h"
#include <optional>
#include <vector>

namespace mlir {
class PassManager;
} // namespace mlir

namespace mlir::assist {

/// Reading one looks up no name, so it may hold the passes of another tool.
struct Pipeline {
  /// A pass or a registered pipeline.
  struct Step {
    /// The ops that it is written in, below the top module: `func.func`.
    std::vector<std::string> nesting;
    std::string name, options;
  };
  std::vector<Step> steps;

  /// Takes flags as a shell would split them, `--pass-pipeline` among them, or
  /// the textual form with or without its `builtin.module(...)`. Flags that
  /// name no pass, such as `--split-input-file`, are dropped. Errors are bad
  /// requests.
  static llvm::Expected<Pipeline> parse(StringRef text);

  /// The textual form, without the top module.
  std::string str() const;
  /// The arguments that make an `opt` tool run it.
  std::vector<std::string> flags() const;

  /// Adds the steps to `passes`, which is for a `builtin.module`. As with
  /// mlir-opt's flags, a pass for one kind of op is nested to reach it. So is
  /// one for an interface, which mlir-opt would reject. An unknown pass or a
  /// bad option is a bad request.
  llvm::Error addTo(PassManager &passes) const;
};

/// What a RUN line gives to an `opt` tool, and to those that it is piped to.
struct RunLinePipeline {
  /// As it is written: `mlir-opt`, `circt-opt`.
  std::string tool;
  Pipeline pipeline;
  TextRange line;
};

/// Those that have a pass, in the order of the file.
std::vector<RunLinePipeline> pipelinesOfRunLines(StringRef text);

/// What is typed of a pass's name, if `offset` is where a RUN line can have
/// one.
std::optional<TextRange> passNameBefore(StringRef text, size_t offset);

/// Makes upstream's passes known by their names.
void registerUpstreamPasses();

struct PassDescription {
  std::string name, summary;
};

/// The registered passes and pipelines, by name.
ArrayRef<PassDescription> knownPasses();

} // namespace mlir::assist

#endif
