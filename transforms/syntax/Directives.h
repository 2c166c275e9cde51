// FileCheck's directives, read by FileCheck's own rules.

#ifndef MLIR_ASSIST_TRANSFORMS_SYNTAX_DIRECTIVES_H
#define MLIR_ASSIST_TRANSFORMS_SYNTAX_DIRECTIVES_H

#include "transforms/syntax/RunLines.h"
#include "llvm/ADT/SmallVector.h"
#include <optional>

namespace mlir::assist {

/// The words that open directives, and those that turn the rest of a line off.
struct Prefixes {
  std::vector<std::string> checks = {"CHECK"};
  std::vector<std::string> comments = {"COM", "RUN"};

  bool operator==(const Prefixes &) const = default;
};

/// A FileCheck command of a RUN line.
struct CheckRun {
  Prefixes prefixes;
  /// The variables that `-D` defines.
  std::vector<std::string> defined;
  /// Whether a label ends the variables whose names do not start with `$`.
  bool scopesVariables = false;
  /// Whether it takes its directives from `%s`, and not from another file.
  bool readsThisFile = false;
  /// That of its `RunCommand`.
  TextRange line;
};

/// Nothing, if the command is not FileCheck.
std::optional<CheckRun> checkRunOf(const RunCommand &command);

std::vector<CheckRun> checkRunsIn(StringRef text);

/// All that some run uses. Without a run, FileCheck's defaults.
Prefixes prefixesOf(ArrayRef<CheckRun> runs);

struct Directive {
  /// `Comment` is `COM:` or `RUN:`. `Invalid` is one that FileCheck stops at,
  /// such as `CHECK_NEXT:`, `CHECK-COUNT-0:` or `CHECK-DAG-NOT:`.
  enum Kind { Plain, Next, Same, Not, Dag, Label, Empty, Comment, Invalid };

  Kind kind = Plain;
  /// Above 1 only for `-COUNT-n`, which is `Plain`.
  unsigned count = 1;
  /// Whether it has `{LITERAL}`.
  bool isLiteral = false;
  /// `CHECK`.
  TextRange prefix;
  /// `CHECK-NEXT{LITERAL}:`.
  TextRange tag;
  /// The rest of the line, without the blanks around it.
  TextRange pattern;
  /// From the `//` before the tag to the end of the line. FileCheck needs no
  /// `//`; without one, this starts at the tag.
  TextRange comment;
};

/// The directive or FileCheck comment on the line that starts at `lineBegin`.
std::optional<Directive> directiveOn(StringRef text, size_t lineBegin,
                                     const Prefixes &prefixes);

/// Those of all lines, in order, without the comments.
std::vector<Directive> directivesIn(StringRef text, const Prefixes &prefixes);

/// `-NEXT` for `Next`, and so on. Empty for a kind that has none.
StringRef suffixOf(Directive::Kind kind);

/// A `{{regex}}` or `[[substitution]]` in a pattern.
struct PatternBlock {
  struct Variable {
    /// With the `$` of a global. `@LINE` is no variable.
    TextRange name;
    bool isDefinition = false;
  };

  /// With its brackets.
  TextRange range;
  /// What is in `{{...}}`, or after the colon of `[[NAME:...]]`.
  TextRange regex;
  /// As they take effect: in `[[#B:A+1]]`, A comes before B.
  SmallVector<Variable, 1> variables;
  bool isSubstitution = false;
  bool isNumeric = false;
  /// Whether FileCheck rejects its brackets or its name. Its range is then only
  /// the opening brackets.
  bool isMalformed = false;
};

SmallVector<PatternBlock> blocksOf(StringRef text, const Directive &directive);

/// Whether FileCheck takes this as the name of a variable.
bool isVariableName(StringRef name);

/// Whether lit or FileCheck would take `word` and a colon for a command.
bool isKeyword(StringRef word, const Prefixes &prefixes);

inline bool isPrefixChar(char c) {
  return (c >= 'A' && c <= 'Z') || (c >= 'a' && c <= 'z') ||
         (c >= '0' && c <= '9') || c == '_' || c == '-';
}

/// A word before a colon, which is a directive if its prefix is in use.
struct Tag {
  /// Without `-NEXT` and its like.
  StringRef prefix;
  bool hasSuffix, opensComment;
};

SmallVector<Tag, 1> tagsIn(StringRef comment);

/// The prefixes that `document` names, and those that the comments of `code`
/// seem to use, since the command that names one may be in another file.
Prefixes likelyPrefixes(StringRef document, StringRef code);

} // namespace mlir::assist

#endif
