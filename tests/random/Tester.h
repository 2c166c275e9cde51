// Edits one random program in many ways, and judges each edit.

#ifndef MLIR_ASSIST_TESTS_RANDOM_TESTER_H
#define MLIR_ASSIST_TESTS_RANDOM_TESTER_H

#include "mlir/IR/DialectRegistry.h"
#include "tests/random/Attempts.h"
#include "tests/random/Families.h"
#include "tests/random/Reporter.h"
#include "transforms/actions/Engine.h"
#include "transforms/execution/Compare.h"

namespace mlir::assist {

class Tester {
public:
  struct Settings {
    /// Empty for all.
    Strings actions;
    Strings unknownDialects;
    bool printsPrograms;
  };

  explicit Tester(Settings settings);

  llvm::Error checkSettings() const;
  void test(const Family &family, uint64_t seed, Reporter &reporter);

private:
  struct Version {
    std::string text;
    Strings history = {};
    Guarantee guarantee = {};
  };

  /// The versions that up to `limit` edits by `actions` make of `from`.
  std::vector<Version> editRound(const Version &from,
                                 ArrayRef<std::string> actions, size_t limit,
                                 Random &random);
  std::optional<Version> edit(Document &document, const Version &from,
                              const Attempt &attempt);
  Outcome compareResults(const Version &edited, std::string &detail);
  void begin(StringRef stage, bool isOnOriginal = false);

  Settings settings;
  Engine engine;
  Comparer comparer;

  /// Of the program in hand.
  Reporter *reporter = nullptr;
  Step step;
  std::string original;
  bool canRun = true;
};

} // namespace mlir::assist

#endif
