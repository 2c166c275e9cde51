// A recipe, read from JSON and checked against the actions. See
// docs/recipes.md.

#ifndef MLIR_ASSIST_TRANSFORMS_RECIPES_RECIPE_H
#define MLIR_ASSIST_TRANSFORMS_RECIPES_RECIPE_H

#include "transforms/actions/Action.h"

namespace mlir::assist {

class Engine;

struct HandleName {
  /// The index of the step that binds it.
  size_t step;
  /// As the action calls it. Empty for what `select` binds.
  std::string member;
  /// As the recipe spells it.
  std::string spelling;
};

/// The conditions that an op must meet. Each may be absent.
struct Selector {
  /// Set if `at` is a handle, and then alone.
  std::optional<HandleName> handle;
  std::vector<std::string> ops;
  /// `in`, as a symbol without its `@`, or as a handle.
  std::optional<std::string> symbol;
  std::optional<HandleName> within;
  std::optional<std::string> name;
  /// These count from 1.
  std::optional<size_t> line, chunk, nth;
  bool innermost = false;

  bool meansOriginalText() const { return name || line; }
};

struct Step {
  llvm::StringRef id() const {
    return action ? StringRef(action->id) : "select";
  }

  /// Null for `select`.
  const Action *action = nullptr;
  Options options;
  Selector at;
  /// `at` as the recipe has it, for messages.
  std::string spelling;
  std::string as;
  /// How many ops are selected, from each match on.
  size_t span = 1;
  /// The text that the cursor is on, for an action that respells.
  std::string on;
  bool optional = false, repeat = false;
  /// The step that starts its recipe, which may be one inside another. `line`
  /// and `name` mean the text before that step.
  size_t recipeStart = 0;
};

/// A mistake is a bad request that names the step and the key.
llvm::Expected<std::vector<Step>> parseRecipe(Engine &engine,
                                              const nlohmann::json &recipe);

} // namespace mlir::assist

#endif
