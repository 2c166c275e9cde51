// Counts outcomes, and prints a reproducer for each kind of finding.

#ifndef MLIR_ASSIST_TESTS_RANDOM_TALLY_H
#define MLIR_ASSIST_TESTS_RANDOM_TALLY_H

#include "tests/random/Reporter.h"
#include <map>

namespace mlir::assist {

class Tally {
public:
  /// Reproducers go to files in `folder`, or to stdout if that is empty.
  explicit Tally(std::string folder) : folder(std::move(folder)) {}

  void addProgram() { ++programs; }
  void add(const Step &step, Outcome outcome, const std::string &detail);
  void print() const;

  uint64_t edits() const { return total.same + total.findings; }
  uint64_t findings() const { return total.findings; }

private:
  struct Counts {
    uint64_t same = 0, refused = 0, unchecked = 0, findings = 0;
  };

  void report(const Step &step, const std::string &detail);

  std::string folder;
  uint64_t programs = 0;
  Counts total;
  std::map<std::string, Counts> byAction, byFamily;
  std::map<std::string, int> findingsByKind;
};

} // namespace mlir::assist

#endif
