// Runs a recipe on a text. Each step is written back before the next is parsed,
// so a recipe gives the text that its actions give when applied by hand.

#ifndef MLIR_ASSIST_TRANSFORMS_RECIPES_RUNNER_H
#define MLIR_ASSIST_TRANSFORMS_RECIPES_RUNNER_H

#include "transforms/support/Failure.h"
#include "transforms/support/Guarantee.h"
#include "transforms/support/Text.h"
#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <vector>

namespace mlir::assist {

class Engine;

/// The most rounds of a step with `repeat`.
constexpr unsigned kMaxRounds = 100;
/// A repeated step may grow the text by this factor, plus these bytes.
constexpr size_t kMaxGrowthFactor = 8, kMaxGrowthBytes = 256 << 10;

struct StepReport {
  struct Note {
    /// In the original text, from 1. For an op that an earlier step made, it is
    /// where that was put.
    std::optional<size_t> line;
    std::string text;
  };

  std::string action;
  /// What each match did, and why each other one did nothing.
  std::vector<Note> applied, refused;
  /// The error in each piece of code that could not be searched.
  std::vector<std::string> unparsed;
  /// What its edits take for granted, if anything.
  std::string assumption;
  double milliseconds = 0;
};

struct RecipeResult {
  /// Sorted and disjoint. There are none if the recipe failed.
  std::vector<TextEdit> edits;
  /// Up to the one that failed.
  std::vector<StepReport> steps;
  /// Why the recipe does not apply to this text.
  std::optional<std::string> refusal;
  /// What holds of all the edits together.
  Guarantee guarantee;
};

/// An error is a mistake in the recipe or a fault of ours, never a refusal.
llvm::Expected<RecipeResult> runRecipe(Engine &engine, llvm::StringRef text,
                                       const nlohmann::json &recipe);

} // namespace mlir::assist

#endif
