// Chooses the actions and options to try on a program.

#ifndef MLIR_ASSIST_TESTS_RANDOM_ATTEMPTS_H
#define MLIR_ASSIST_TESTS_RANDOM_ATTEMPTS_H

#include "tests/random/Program.h"
#include "transforms/document/Document.h"

namespace mlir::assist {

struct Attempt {
  MenuEntry entry;
  /// Whether the menu offered it, so that it may not be refused.
  bool offered;
};

/// For each action in the menus, one entry as it is and one with random
/// options. Also the default pass pipeline, and what a case's own header asks
/// for. All in random order, and only of `actions` unless that is empty.
std::vector<Attempt> chooseAttempts(Engine &engine, Document &document,
                                    ArrayRef<std::string> actions,
                                    Random &random);

} // namespace mlir::assist

#endif
