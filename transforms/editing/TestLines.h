// The lines of a text that are for lit, FileCheck and --verify-diagnostics. An
// edit reads only the lines that it touches, unless it changes the prefixes.

#ifndef MLIR_ASSIST_TRANSFORMS_EDITING_TESTLINES_H
#define MLIR_ASSIST_TRANSFORMS_EDITING_TESTLINES_H

#include "transforms/syntax/Directives.h"
#include "transforms/syntax/Expectation.h"
#include "llvm/ADT/StringMap.h"

namespace mlir::assist {

class TestLines {
public:
  /// Of a variable. Names and prefixes are numbered, from one series.
  struct Mention {
    unsigned name;
    /// From the start of its `Line`.
    unsigned column;
    bool isDefinition, isNumeric;
  };

  /// A directive, or a `Slip`.
  struct Line {
    size_t begin;
    unsigned prefix;
    Directive::Kind kind;
    /// Whether it is a slip, and whether that is sure to be no prose.
    bool isSlip = false, isSure = false;
    /// Whether FileCheck stops at it.
    bool isRejected = false;
    SmallVector<Mention, 2> mentions = {};
  };

  /// A FileCheck command that reads this text.
  struct Run {
    SmallVector<unsigned, 2> prefixes;
    bool scopesVariables;
    /// The `-D` flags in its RUN line.
    Line flags;
  };

  explicit TestLines(StringRef text);

  /// Follows an edit that put `size` bytes in place of `replaced`.
  void update(StringRef text, TextRange replaced, size_t size);

  ArrayRef<RunCommand> commands() const { return allCommands; }
  ArrayRef<Run> runs() const { return allRuns; }
  const Prefixes &prefixes() const { return used; }
  /// Whether there are RUN lines, and no substitution or script in them may
  /// hide a run of FileCheck or one of its flags.
  bool showsAllRuns() const { return hidesNoRun; }
  /// Where the lines start that have `RUN:` or `DEFINE:`.
  ArrayRef<size_t> scriptLines() const { return script; }

  ArrayRef<Line> lines() const { return allLines; }
  /// The directive that it is, or would be.
  Directive read(StringRef text, const Line &line) const;
  /// Without their targets.
  ArrayRef<Expectation> expectations() const { return allExpectations; }

  StringRef spelling(unsigned name) const { return spellings[name]; }
  /// `nameCount()`, if the text has never had it.
  unsigned numberOf(StringRef name) const;
  unsigned nameCount() const { return spellings.size(); }

private:
  unsigned intern(StringRef name);
  void readCommands(StringRef text);
  Line flagsOf(StringRef text, const CheckRun &run);
  std::optional<Line> readLine(StringRef text, size_t begin);
  bool reread(StringRef text, TextRange lines, ptrdiff_t growth);

  std::vector<RunCommand> allCommands;
  std::vector<Run> allRuns;
  Prefixes used;
  bool hidesNoRun = false;
  std::vector<size_t> script;
  std::vector<Line> allLines;
  std::vector<Expectation> allExpectations;
  llvm::StringMap<unsigned> numbers;
  std::vector<StringRef> spellings;
};

} // namespace mlir::assist

#endif
