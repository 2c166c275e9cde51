// What a worker tells the main process as it tests a program. It says what it
// is about to do, so that a crash or a hang can be put down to that.

#ifndef MLIR_ASSIST_TESTS_RANDOM_REPORTER_H
#define MLIR_ASSIST_TESTS_RANDOM_REPORTER_H

#include <nlohmann/json.hpp>
#include <string>

namespace mlir::assist {

enum class Outcome {
  Same,
  Refused,
  /// The original cannot be run, or gives nothing to compare.
  Unchecked,
  Finding,
};

/// One request on one version of a program.
struct Step {
  std::string family;
  /// The flags that test this program alone.
  std::string flags;
  /// The actions that made `text` of the program.
  std::vector<std::string> history;
  std::string text;
  /// Empty for the menus.
  std::string action;
  nlohmann::json options;
  size_t target = 0;
  /// What is going on: "listing the menus".
  std::string stage;
  /// Whether a crash now would be one of the original, or of MLIR on it.
  bool isOnOriginal = false;
  std::string edited;
};
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Step, family, flags, history, text, action,
                                   options, target, stage, isOnOriginal, edited)

class Reporter {
public:
  virtual ~Reporter() = default;
  virtual void begin(const Step &step) = 0;
  /// `detail` says what was found.
  virtual void end(const Step &step, Outcome outcome,
                   const std::string &detail = "") = 0;
};

} // namespace mlir::assist

#endif
