// Writes the pattern of a directive, so that text stays text to FileCheck, to
// lit and to the tool, which all read the test.

#ifndef MLIR_ASSIST_TRANSFORMS_UPDATING_PATTERN_H
#define MLIR_ASSIST_TRANSFORMS_UPDATING_PATTERN_H

#include "transforms/syntax/Directives.h"

namespace mlir::assist {

class Pattern {
public:
  explicit Pattern(const Prefixes &prefixes) : prefixes(prefixes) {}

  void addText(StringRef text);
  void addRegex(StringRef regex);
  /// A definition, if it has a regex.
  void addVariable(StringRef name, StringRef regex = "");

  std::string take() { return std::exchange(written, ""); }

private:
  const Prefixes &prefixes;
  std::string written;
};

/// The parts of a line of output that differ from one run to the next:
/// addresses, and places in the test itself, whose text is `source`.
SmallVector<TextRange, 1> unstablePartsOf(StringRef line, StringRef source);

} // namespace mlir::assist

#endif
