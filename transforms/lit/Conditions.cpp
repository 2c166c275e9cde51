#include "transforms/lit/Conditions.h"
#include "transforms/support/Failure.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"

namespace mlir::assist {

namespace {

struct ConditionReader {
  bool take(StringRef token) {
    return (rest = rest.ltrim()).consume_front(token);
  }

  bool readAny(unsigned depth) {
    bool holds = readAll(depth);
    while (take("||"))
      holds |= readAll(depth);
    return holds;
  }

  bool readAll(unsigned depth) {
    bool holds = readOne(depth);
    while (take("&&"))
      holds &= readOne(depth);
    return holds;
  }

  bool readOne(unsigned depth) {
    constexpr unsigned kDeepest = 100;
    if (depth > kDeepest)
      return isWellFormed = false;
    if (take("!"))
      return !readOne(depth + 1);
    if (!take("("))
      return readFeature();
    bool holds = readAny(depth + 1);
    isWellFormed &= take(")");
    return holds;
  }

  bool readFeature() {
    std::string pattern;
    while (!rest.empty()) {
      if (rest.starts_with("{{") && rest.contains("}}")) {
        auto [inside, after] = rest.drop_front(2).split("}}");
        pattern += ("(" + inside + ")").str();
        rest = after;
      } else if (llvm::isAlnum(rest.front()) ||
                 StringRef("-+=._").contains(rest.front())) {
        pattern += llvm::Regex::escape(rest.take_front());
        rest = rest.drop_front();
      } else {
        break;
      }
    }
    llvm::Regex regex("^" + pattern + "$");
    isWellFormed &= !pattern.empty() && regex.isValid();
    return pattern == "true" || llvm::any_of(features, [&](StringRef it) {
             return regex.match(it);
           });
  }

  StringRef rest;
  ArrayRef<std::string> features;
  bool isWellFormed = true;
};

} // namespace

llvm::Expected<bool> evaluateCondition(StringRef condition,
                                       ArrayRef<std::string> features) {
  ConditionReader reader{condition, features};
  bool holds = reader.readAny(0);
  if (!reader.isWellFormed || !reader.rest.trim().empty())
    return badRequest("'{0}' is not a condition", condition.trim());
  return holds;
}

} // namespace mlir::assist
