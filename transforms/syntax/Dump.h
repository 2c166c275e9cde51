// The output of `--mlir-print-ir-after-all` and its kin: banners, the IR under
// each, and whatever else the tool wrote. A dump can have hundreds of
// megabytes, so this goes by lines and by the printer's indentation.

#ifndef MLIR_ASSIST_TRANSFORMS_SYNTAX_DUMP_H
#define MLIR_ASSIST_TRANSFORMS_SYNTAX_DUMP_H

#include "transforms/syntax/Lexer.h"
#include <optional>

namespace mlir::assist {

class SyntaxTree;

/// `// -----// IR Dump After CSE (cse) //----- //`
struct Banner {
  static std::optional<Banner> read(StringRef line);

  /// Its flag, or else the name of its class.
  StringRef pass;
  /// What the pass ran on, if the banner says so: `@main`, or an op's name.
  StringRef anchor;
  bool isAfter = false, hasFailed = false;
};

struct PrintedOp {
  /// As `printedOpName` gives it, and its `@symbol` without the `@`.
  StringRef name, symbol;
  /// Whole lines.
  TextRange lines;
  size_t indent = 0;
};

/// A banner, and all up to the next one.
struct DumpSection {
  /// What the pass ran on: `@main`, or empty for a module without a name.
  std::string anchor() const;

  Banner banner;
  TextRange bannerLine;
  /// The op with its aliases and resources.
  TextRange code;
  PrintedOp op;
  /// The `{-# ... #-}` that ends the code, or empty.
  TextRange resources;
  /// What follows the code: messages, or the tool's own output.
  TextRange rest;
};

std::vector<DumpSection> dumpSectionsOf(StringRef text);

/// Whether it has a banner, and is no lit test that merely quotes one.
bool isDump(StringRef text);

/// None unless its text is a dump, which the tree tells without a search.
std::vector<DumpSection> dumpSectionsOf(const SyntaxTree &tree);

/// The ops within `outer` that have one of these names, each before those in
/// it.
std::vector<PrintedOp> printedOpsIn(StringRef text, const PrintedOp &outer,
                                    ArrayRef<StringRef> names);

/// The name and the value of each alias that the section defines.
std::vector<std::pair<StringRef, StringRef>>
aliasesOf(StringRef text, const DumpSection &section);

/// The printer leaves out `builtin.` and `func.` in some places only.
StringRef fullOpName(StringRef written);

/// The full name of the op that starts on a line of printed IR, or empty.
StringRef printedOpName(StringRef line);

/// What a line of a tool's output starts, in rising order of gravity.
enum class MessageKind { None, Remark, Error, Crash };
MessageKind messageKindOf(StringRef line);

/// Takes the first line off `text`, with its line break.
inline StringRef takeLine(StringRef &text) {
  StringRef line = text.take_front(std::min(text.find('\n'), text.size()) + 1);
  text = text.drop_front(line.size());
  return line;
}

} // namespace mlir::assist

#endif
