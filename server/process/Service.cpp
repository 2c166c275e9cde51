#include "server/process/Service.h"

namespace mlir::assist {

static constexpr char kUpdateMethod[] = "$/update";
static constexpr char kCloseMethod[] = "$/close";

Json makeServiceRequest(llvm::StringRef method, const std::string &uri,
                        Json params) {
  return {
      {"method", method.str()}, {"uri", uri}, {"params", std::move(params)}};
}

Json makeUpdateMessage(const std::string &uri, TextUpdate update) {
  return makeServiceRequest(kUpdateMethod, uri,
                            {{"keepFront", update.keepFront},
                             {"keepBack", update.keepBack},
                             {"text", std::move(update.text)},
                             {"version", update.version}});
}

Json makeCloseMessage(const std::string &uri) {
  return makeServiceRequest(kCloseMethod, uri, nullptr);
}

Json makeNote(Note kind, Json value) {
  return {{"note", kind}, {"value", std::move(value)}};
}

void serve(Channel &router, Service &service) {
  while (std::optional<Frame> frame = router.receive()) {
    std::string method = frame->message["method"], uri = frame->message["uri"];
    Json &params = frame->message["params"];
    if (method == kUpdateMethod) {
      service.update(uri, {params["keepFront"], params["keepBack"],
                           std::move(params["text"].get_ref<std::string &>()),
                           params["version"]});
    } else if (method == kCloseMethod) {
      service.close(uri);
    } else {
      router.send(makeNote(Note::Started, nullptr));
      Reply reply;
      if (std::optional<Reply> error = catchBadParams(
              [&] { reply = service.answer(method, uri, params); }))
        reply = std::move(*error);
      router.send(makeResponse(nullptr, std::move(reply)));
    }
  }
}

} // namespace mlir::assist
