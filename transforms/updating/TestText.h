// A test whose directives are being taken out and put in. All else stays, and
// each `expected-error@+2` keeps its target.

#ifndef MLIR_ASSIST_TRANSFORMS_UPDATING_TESTTEXT_H
#define MLIR_ASSIST_TRANSFORMS_UPDATING_TESTTEXT_H

#include "transforms/syntax/Expectation.h"
#include "transforms/updating/OldChecks.h"
#include <map>

namespace mlir::assist {

class TestText {
public:
  explicit TestText(const SyntaxTree &source);

  /// `lines` has the line of the source that each check goes before.
  void insert(ArrayRef<Check> checks, ArrayRef<size_t> lines);
  void remove(const OldCheck &check);
  /// Keeps its line and its prefix, but makes it hold for any output.
  void switchOff(const OldCheck &check);

  std::string str() const;

private:
  /// With its line break, and without a byte order mark.
  TextRange rangeOf(size_t line) const;
  bool isRemoved(size_t line) const;
  bool splitsChecks(size_t blank) const;
  std::vector<bool> linesToDrop() const;

  const SyntaxTree &source;
  StringRef text;
  std::vector<Expectation> expectations;
  /// By line.
  std::map<size_t, std::vector<std::string>> inserted;
  std::map<size_t, TextEdit> changed;
  /// The lines at which a block of `inserted` goes on from the one before.
  DenseSet<size_t> continuations;
};

} // namespace mlir::assist

#endif
