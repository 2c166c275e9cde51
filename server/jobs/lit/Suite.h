// The lit suite that a test is in, and running it with the real lit.

#ifndef MLIR_ASSIST_SERVER_JOBS_LIT_SUITE_H
#define MLIR_ASSIST_SERVER_JOBS_LIT_SUITE_H

#include "server/jobs/lit/TestRun.h"

namespace mlir::assist {

struct Suite {
  /// The nearest folder above the test that has a configuration.
  std::filesystem::path root;
  /// A build's `lit.site.cfg.py` for it, or else its own configuration.
  std::filesystem::path configuration;
  /// The build's `bin`, and the lit that CMake found for it. Either may be
  /// empty.
  std::string toolFolder = {}, lit = {};
};

/// Reads files, and runs nothing.
std::optional<Suite> findSuite(const std::filesystem::path &test,
                               const Tools &tools);

/// If there is no lit, or the suite cannot be loaded without a build, the
/// outcome has only a note, and no `suite`.
llvm::Expected<TestOutcome> runWithLit(const Suite &suite, const Stage &stage,
                                       const Tools &tools,
                                       const TestRequest &request);

} // namespace mlir::assist

#endif
