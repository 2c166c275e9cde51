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

/// As `llvm::formatv`, in which `{{` stands for a brace.
template <typename... Args>
std::string format(const char *pattern, const Args &...args) {
  return llvm::formatv(/*Validate=*/false, pattern, args...);
}

inline std::string commas(ArrayRef<std::string> parts) {
  return llvm::join(parts, ", ");
}

class Program : public Random {
public:
  /// The name of the function.
  static constexpr char kFunction[] = "kernel";

  explicit Program(uint64_t seed);

  /// A new SSA name, which may or may not follow `hint`.
  std::string name(StringRef hint);
  std::string argument(StringRef hint, StringRef type);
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
  void label(StringRef arguments);
  void close(StringRef rest = "");

  void addResult(StringRef value, StringRef type);
  std::string finish();

private:
  std::string comment();
  void write(std::string &text, int level, StringRef code);

  std::string aliases, constants, body, indent;
  Strings arguments, results, resultTypes;
  std::map<std::string, std::string> known;
  std::map<std::string, int> nameCounts;
  int level = 1, comments = 0, numbers = 0, aliasCount = 0;
  bool numbered, located;
};

/// The families. Each writes the body of a valid function.
void writeLoops(Program &p);
void writeNest(Program &p);
void writeForall(Program &p);
void writeSlices(Program &p);
void writeChain(Program &p);
void writeAccumulator(Program &p);

} // namespace mlir::assist

#endif
