// Runs one lit test on a given text: with lit where the project has a
// configured suite, and otherwise by its rules.

#ifndef MLIR_ASSIST_SERVER_JOBS_LIT_TESTRUN_H
#define MLIR_ASSIST_SERVER_JOBS_LIT_TESTRUN_H

#include "server/jobs/lit/Stage.h"

namespace mlir::assist {

struct TestParams;

struct TestRequest {
  /// For all of `text`.
  static llvm::Expected<TestRequest> from(const TestParams &params,
                                          StringRef text);

  /// Absolute. Empty for a text that has no file.
  std::string path;
  /// What is tested, whatever the file holds.
  StringRef text;
  Tools tools;
  /// In seconds.
  double timeLimit;
  /// Only the chunk that holds this offset.
  std::optional<size_t> chunkAt = {};
  /// Runs no FileCheck, and only notes what each would read.
  bool skipsChecks = false;
  /// Whether the user named only a folder above it, so that the suite may
  /// exclude it.
  bool isDiscovered = false;
};

/// With lit's meanings. A test is also `Unresolved` if it lacks a tool or a
/// substitution.
enum class TestStatus {
  Pass,
  Fail,
  XFail,
  XPass,
  Unsupported,
  Excluded,
  Timeout,
  Unresolved
};

/// As lit spells it: "PASS".
StringRef nameOf(TestStatus status);
std::optional<TestStatus> statusNamed(StringRef name);

/// Why a test did not pass.
struct TestFinding {
  /// From 1, and in bytes. Column 0 stands for the whole line.
  size_t line, column;
  std::string message;
  /// For a failed check, what FileCheck read, and its line of interest or 0.
  std::optional<std::string> output = {};
  size_t outputLine = 0;
};

struct TestOutcome {
  TestStatus status;
  /// Empty for `Pass` and `XFail`.
  std::vector<TestFinding> findings = {};
  /// The commands, and what they printed.
  std::string log = {};
  /// The suite's configuration if lit ran the test.
  std::string suite = {};
  /// Why lit did not run the test, although it is in a suite.
  std::string note = {};
  /// In the order in which they started.
  std::vector<FileCheckRun> checks = {};
  /// What `%s` stood for, as it shows in `checks`.
  std::string testedFile = {};
};

/// Changes none of the user's files, unless a RUN line does. The caller must be
/// single-threaded.
llvm::Expected<TestOutcome> runTest(const TestRequest &request);

} // namespace mlir::assist

#endif
