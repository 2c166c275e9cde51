// Recipes and previews on the core, without a server.

#ifndef MLIR_ASSIST_TESTS_RECIPES_FIXTURE_H
#define MLIR_ASSIST_TESTS_RECIPES_FIXTURE_H

#include "transforms/actions/Engine.h"
#include "transforms/document/Document.h"
#include "transforms/recipes/Runner.h"
#include <gmock/gmock.h>

namespace mlir::assist {

const DialectRegistry &upstreamDialects();
Engine &sharedEngine();

struct Outcome {
  /// The original, if the recipe failed.
  std::string text;
  std::vector<StepReport> steps;
  /// "refused: ...", "bad request: ..." or "internal: ...". Empty on success.
  std::string error;
};

Outcome runJson(const std::string &text, const nlohmann::json &recipe,
                Engine &engine = sharedEngine());

/// `steps` is JSON text, without the brackets of the list.
Outcome run(const std::string &text, const std::string &steps,
            Engine &engine = sharedEngine());

/// Runs `steps`, if any, and sets an attribute at `at`. Returns how each op
/// that has it then starts, as in "%sum = scf.for", or else the error.
std::vector<std::string> tagged(const std::string &text, std::string steps,
                                const std::string &at,
                                Engine &engine = sharedEngine());

/// A function with one loop, %sum, of that many iterations, on its fifth line.
std::string sumOf(int trips, const std::string &name = "sum");

/// `path` is relative to the project's root.
std::string readFile(const std::string &path);

/// Compares `text` with the file, or writes it if UPDATE_GOLDENS is set.
void expectGolden(const std::string &path, const std::string &text);

std::string replaceAll(llvm::StringRef text, llvm::StringRef from,
                       llvm::StringRef to);

} // namespace mlir::assist

#endif
