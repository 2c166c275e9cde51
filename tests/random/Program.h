// Writes the text of one random function, as untidily as people do.

#ifndef MLIR_ASSIST_TESTS_RANDOM_PROGRAM_H
#define MLIR_ASSIST_TESTS_RANDOM_PROGRAM_H

#include "mlir/Support/LLVM.h"
#include "transforms/execution/Random.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include <map>
#include <string>
#include <vector>

namespace mlir::assist {

using Strings = std::vector<std::string>;
/// A negative size is dynamic.
using Sizes = std::vector<int64_t>;

/// As `llvm::formatv`, in which `{{` stands for a brace. A function would be
/// ambiguous with `llvm::format` when its arguments are LLVM's.
inline constexpr auto format = [](const char *pattern, const auto &...args) {
  return llvm::formatv(/*Validate=*/false, pattern, args...).str();
};

inline std::string commas(ArrayRef<std::string> parts) {
  return llvm::join(parts, ", ");
}

/// "4x?xf32".
std::string shapeText(const Sizes &sizes, StringRef element);

class Program : public Random {
public:
  /// The name of the function.
  static constexpr char kFunction[] = "kernel";

  explicit Program(uint64_t seed);

  /// A new SSA name, which may or may not follow `hint`.
  std::string name(StringRef hint);
  /// A new symbol, without the `@`.
  std::string symbol(StringRef hint);
  std::string argument(StringRef hint, StringRef type,
                       StringRef attributes = "");
  /// An argument that is always the result of `op`. The body then becomes a
  /// function of its own, in which that cannot be seen.
  std::string passedArgument(StringRef hint, StringRef type, StringRef op);
  /// An op beside the function.
  void declare(StringRef op);
  /// Defined at the top of the function.
  std::string constant(int64_t value, StringRef type = "index");
  /// `affine_map<body>`, or an alias for it.
  std::string map(StringRef body);

  /// A line break in `text` may or may not be kept.
  void line(StringRef text);
  /// Writes an op with one result, and returns its name.
  std::string define(StringRef hint, StringRef op);
  /// Writes `op {`, and returns the names of its results.
  Strings open(StringRef op, size_t results = 0, StringRef hint = "r");
  /// Ends a region, and writes `keyword {`.
  void next(StringRef keyword);
  void label(StringRef arguments);
  void close(StringRef rest = "");

  void addResult(StringRef value, StringRef type);
  /// Makes `text` the whole program.
  void replaceWith(std::string text) { replacement = std::move(text); }
  std::string finish();

private:
  std::string comment();
  void write(std::string &text, int level, StringRef code);
  std::string functions() const;

  struct Argument {
    std::string name, type, attributes;
    /// Set for a `passedArgument`.
    std::string op = "";
  };

  std::string aliases, declarations, constants, body, indent, replacement;
  std::vector<Argument> arguments;
  Strings results, resultTypes;
  std::map<std::string, std::string> known;
  std::map<std::string, int> nameCounts;
  int level = 1, comments = 0, numbers = 0, aliasCount = 0, symbols = 0;
  bool numbered, located;
};

} // namespace mlir::assist

#endif
