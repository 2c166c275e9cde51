// Tests programs in child processes, so that a run survives crashes and hangs.

#ifndef MLIR_ASSIST_TESTS_RANDOM_WORKERS_H
#define MLIR_ASSIST_TESTS_RANDOM_WORKERS_H

#include "tests/random/Tally.h"
#include "llvm/Support/Error.h"
#include <chrono>
#include <optional>

namespace mlir::assist {

/// Calls `test` in one of `jobs` children for each seed, until there is none.
/// A child that dies, or is silent for `patience`, fails its last step.
llvm::Error runInWorkers(unsigned jobs, std::chrono::seconds patience,
                         llvm::function_ref<std::optional<uint64_t>()> nextSeed,
                         llvm::function_ref<void(uint64_t, Reporter &)> test,
                         Tally &tally);

} // namespace mlir::assist

#endif
