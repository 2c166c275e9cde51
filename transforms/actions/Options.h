// The options of an action: how they are declared, checked and read.

#ifndef MLIR_ASSIST_TRANSFORMS_ACTIONS_OPTIONS_H
#define MLIR_ASSIST_TRANSFORMS_ACTIONS_OPTIONS_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/Support/Error.h"
#include <nlohmann/json.hpp>
#include <optional>

namespace mlir::assist {

struct OptionSpec {
  enum Type { Integer, IntegerList, Boolean, Choice, String };

  std::string name;
  Type type;
  std::string description;
  /// Null if the action picks a value to suit the op.
  nlohmann::json fallback = nullptr;
  /// For an integer, or each one in a list.
  std::optional<int64_t> minimum = std::nullopt;
  std::vector<std::string> choices = {};
  /// Whether an editor should offer to ask for it.
  bool prompt = false;
  bool required = false;

  /// What a document proposes in place of `fallback`, or nothing. Recipes do
  /// not ask, so that they mean the same for every file.
  std::string (*proposal)(llvm::StringRef document) = nullptr;
  /// The words that a prompt completes: `[{"label", "detail"}]`.
  nlohmann::json (*completions)() = nullptr;

  nlohmann::json describe() const;
};

/// Values that fit their specs, with the defaults filled in.
class Options {
public:
  /// `given` is an object or null. Anything that does not fit is a bad request.
  static llvm::Expected<Options> check(llvm::ArrayRef<OptionSpec> specs,
                                       const nlohmann::json &given);

  bool has(const char *name) const { return values.contains(name); }
  int64_t integer(const char *name) const { return values.at(name); }
  bool boolean(const char *name) const { return values.at(name); }
  std::string string(const char *name) const { return values.at(name); }
  llvm::SmallVector<int64_t> list(const char *name) const;

private:
  nlohmann::json values = nlohmann::json::object();
};

/// ` (did you mean "x"?)`, or a list of `valid` if none is near `word`.
std::string suggestSpelling(llvm::StringRef word,
                            llvm::ArrayRef<std::string> valid);

/// `value` as a message quotes it.
std::string quote(const nlohmann::json &value);

} // namespace mlir::assist

#endif
