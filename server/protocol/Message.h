// JSON-RPC messages.

#ifndef MLIR_ASSIST_SERVER_PROTOCOL_MESSAGE_H
#define MLIR_ASSIST_SERVER_PROTOCOL_MESSAGE_H

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"
#include <nlohmann/json.hpp>
#include <optional>

namespace mlir::assist {

using Json = nlohmann::json;

enum class ErrorCode {
  ParseError = -32700,
  InvalidRequest = -32600,
  MethodNotFound = -32601,
  InvalidParams = -32602,
  InternalError = -32603,
  ServerNotInitialized = -32002,
  RequestCancelled = -32800,
  ContentModified = -32801,
  RequestFailed = -32803,
};

/// The outcome of a request.
struct Reply {
  struct Error {
    ErrorCode code;
    std::string message;
    Json data = nullptr;
  };

  static Reply success(Json result);
  static Reply failure(ErrorCode code, std::string message);
  /// Takes the code from the kind of `Failure`.
  static Reply failure(llvm::Error error);
  template <typename T> static Reply of(llvm::Expected<T> outcome) {
    return outcome ? success(std::move(*outcome))
                   : failure(outcome.takeError());
  }
  static Reply fromResponse(Json response);

  /// Gives a `Failure` of the kind that matches the code.
  llvm::Expected<Json> take() &&;

  Json result;
  std::optional<Error> error;
};

Json makeRequest(Json id, llvm::StringRef method, Json params);
Json makeNotification(llvm::StringRef method, Json params);
Json makeResponse(Json id, Reply reply);

/// The value at a path such as "context/only", or null if there is none.
const Json &lookup(const Json &value, llvm::StringRef path);

/// Whether `array` is an array that holds `text`.
bool holds(const Json &array, llvm::StringRef text);

/// Reading one of Types.h throws on a mismatch. This is the one place that
/// catches, and makes it InvalidParams. Running out of memory is a refusal.
std::optional<Reply> catchBadParams(llvm::function_ref<void()> handler);

} // namespace mlir::assist

#endif
