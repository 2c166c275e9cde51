// The error that every request to the core can end in.

#ifndef MLIR_ASSIST_TRANSFORMS_SUPPORT_FAILURE_H
#define MLIR_ASSIST_TRANSFORMS_SUPPORT_FAILURE_H

#include "llvm/Support/Error.h"
#include "llvm/Support/FormatVariadic.h"
#include <string>

namespace mlir::assist {

class Failure : public llvm::ErrorInfo<Failure> {
public:
  enum class Kind {
    /// The action does not apply here, or the input is past a limit.
    Refused,
    /// An unknown action, a bad option or a malformed recipe.
    BadRequest,
    /// A bug of ours, such as a failed self-check.
    Internal,
  };

  Failure(Kind kind, std::string reason)
      : kind(kind), reason(std::move(reason)) {}

  /// Consumes `error`. One that is not a Failure counts as internal.
  static Failure take(llvm::Error error);

  void log(llvm::raw_ostream &os) const override { os << reason; }
  std::error_code convertToErrorCode() const override {
    return llvm::inconvertibleErrorCode();
  }

  static char ID;
  Kind kind;
  std::string reason;
};

/// "1 iteration", "2 iterations".
inline std::string counted(uint64_t count, llvm::StringRef noun) {
  return llvm::formatv("{0} {1}{2}", count, noun, count == 1 ? "" : "s");
}

/// These take a format and arguments as `llvm::formatv` does.
template <typename... Args>
llvm::Error refuse(const char *format, Args &&...args) {
  return llvm::make_error<Failure>(Failure::Kind::Refused,
                                   llvm::formatv(format, args...).str());
}

template <typename... Args>
llvm::Error badRequest(const char *format, Args &&...args) {
  return llvm::make_error<Failure>(Failure::Kind::BadRequest,
                                   llvm::formatv(format, args...).str());
}

template <typename... Args>
llvm::Error internalError(const char *format, Args &&...args) {
  return llvm::make_error<Failure>(Failure::Kind::Internal,
                                   llvm::formatv(format, args...).str());
}

} // namespace mlir::assist

#endif
