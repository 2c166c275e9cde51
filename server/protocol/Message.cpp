#include "server/protocol/Message.h"
#include "server/protocol/Limits.h"
#include "transforms/support/Failure.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

using llvm::StringRef;

namespace mlir::assist {

static constexpr std::pair<Failure::Kind, ErrorCode> kCodes[] = {
    {Failure::Kind::Refused, ErrorCode::RequestFailed},
    {Failure::Kind::BadRequest, ErrorCode::InvalidParams},
};

Reply Reply::success(Json result) { return {std::move(result), std::nullopt}; }

Reply Reply::failure(ErrorCode code, std::string message) {
  return {nullptr, Error{code, std::move(message)}};
}

Reply Reply::failure(llvm::Error error) {
  Failure cause = Failure::take(std::move(error));
  for (auto [kind, code] : kCodes)
    if (kind == cause.kind)
      return failure(code, cause.reason);
  return failure(ErrorCode::InternalError, cause.reason);
}

Reply Reply::fromResponse(Json response) {
  if (lookup(response, "error").is_null())
    return success(std::move(response["result"]));
  const Json &code = lookup(response, "error/code");
  const Json &message = lookup(response, "error/message");
  Reply reply = failure(code.is_number_integer() ? code.get<ErrorCode>()
                                                 : ErrorCode::InternalError,
                        message.is_string() ? message.get<std::string>() : "");
  reply.error->data = lookup(response, "error/data");
  return reply;
}

llvm::Expected<Json> Reply::take() && {
  if (!error)
    return std::move(result);
  for (auto [kind, code] : kCodes)
    if (code == error->code)
      return llvm::make_error<Failure>(kind, error->message);
  return internalError("{0}", error->message);
}

Json makeNotification(StringRef method, Json params) {
  Json message = {{"jsonrpc", "2.0"}, {"method", method.str()}};
  if (!params.is_null())
    message["params"] = std::move(params);
  return message;
}

Json makeRequest(Json id, StringRef method, Json params) {
  Json message = makeNotification(method, std::move(params));
  message["id"] = std::move(id);
  return message;
}

Json makeResponse(Json id, Reply reply) {
  Json message = {{"jsonrpc", "2.0"}, {"id", std::move(id)}};
  if (reply.error)
    message["error"] = {{"code", reply.error->code},
                        {"message", reply.error->message}};
  else
    message["result"] = std::move(reply.result);
  if (reply.error && !reply.error->data.is_null())
    message["error"]["data"] = std::move(reply.error->data);
  return message;
}

const Json &lookup(const Json &value, StringRef path) {
  static const Json null;
  const Json *current = &value;
  for (StringRef key : llvm::split(path, '/')) {
    auto found = current->find(std::string_view(key));
    if (found == current->end())
      return null;
    current = &*found;
  }
  return *current;
}

bool holds(const Json &array, StringRef text) {
  return array.is_array() && llvm::count(array, Json(text.str())) > 0;
}

std::optional<Reply> catchBadParams(llvm::function_ref<void()> handler) {
  try {
    handler();
    return std::nullopt;
  } catch (const Json::exception &error) {
    // Drop the tag in "[json.exception.out_of_range.403] key 'uri' not found".
    StringRef reason = StringRef(error.what()).split("] ").second;
    return Reply::failure(ErrorCode::InvalidParams,
                          "invalid parameters: " + reason.str());
  } catch (const std::invalid_argument &error) {
    return Reply::failure(ErrorCode::InvalidParams, error.what());
  } catch (const std::bad_alloc &) {
    return Reply::failure(ErrorCode::RequestFailed, kOutOfMemory);
  }
}

} // namespace mlir::assist
