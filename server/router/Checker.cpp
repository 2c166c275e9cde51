#include "server/router/Checker.h"
#include "server/protocol/Methods.h"
#include "transforms/support/Failure.h"

namespace mlir::assist {

static Json aboutWholeDocument(const std::string &message) {
  return Json::array({LspDiagnostic{{}, LspDiagnostic::Error, message}});
}

void Checker::changed(const TextDocument &document) {
  State &state = states[document.opened];
  state.ofTest.clear();
  if (!document.problem)
    return markStale(document.uri);
  // This needs no parse, so it does not wait for one.
  std::erase(stale, document.uri);
  state.rejected = document.revision;
  publish(document.uri, document.version,
          aboutWholeDocument(*document.problem));
}

void Checker::markStale(const std::string &uri) {
  if (options.diagnostics && !llvm::is_contained(stale, uri))
    stale.push_back(uri);
}

void Checker::closed(const TextDocument &document) {
  states.erase(document.opened);
  std::erase(stale, document.uri);
  publish(document.uri, document.version, Json::array());
}

void Checker::advance() {
  while (base.isIdle() && !stale.empty()) {
    Snapshot document = documents.find(stale.front());
    stale.pop_front();
    if (!document->problem &&
        states[document->opened].checked != document->revision)
      base.submit(makeCheck(document));
  }
}

void Checker::submit(Request &request, Child::Job job) {
  recovery.protectRepeated(job);
  if (!hasBaseServer)
    return request.submit(base, std::move(job));
  job.prerequisite =
      [this,
       document = job.document]() -> llvm::Expected<std::optional<Child::Job>> {
    auto found = states.find(document->opened);
    if (found == states.end())
      return std::nullopt;
    const State &state = found->second;
    if (state.checked != document->revision)
      return makeCheck(document);
    if (state.fatal)
      return refuse("{0}", *state.fatal);
    return std::nullopt;
  };
  request.submit(base, std::move(job));
}

Child::Job Checker::makeCheck(const Snapshot &document) {
  Child::Job job{kCheckMethod, document};
  recovery.protectRepeated(job);
  job.done = [this, uri = document->uri, version = document->version,
              opened = document->opened,
              revision = document->revision](Reply reply) {
    auto found = states.find(opened);
    if (found == states.end())
      return;
    State &state = found->second;
    // One death may have another cause than the text, such as a kill.
    if (reply.error && std::exchange(state.suspect, revision) != revision)
      return markStale(uri);

    state.checked = revision;
    state.fatal.reset();
    if (reply.error)
      state.fatal = reply.error->message +
                    " on this document, so it has no diagnostics "
                    "until it changes";
    state.own = state.fatal ? aboutWholeDocument(*state.fatal)
                            : std::move(reply.result);
    if (revision > state.rejected)
      publish(uri, version, state);
  };
  return job;
}

void Checker::showTestFailures(const TextDocument &tested, Json diagnostics) {
  Snapshot current = documents.find(tested.uri);
  if (!current || current->revision != tested.revision)
    return;
  State &state = states[tested.opened];
  state.ofTest = std::move(diagnostics);
  if (state.checked == tested.revision)
    publish(tested.uri, tested.version, state);
}

void Checker::publish(const std::string &uri, int64_t version,
                      const State &state) {
  Json all = state.own;
  for (const Json &failure : state.ofTest)
    all.push_back(failure);
  publish(uri, version, std::move(all));
}

void Checker::publish(const std::string &uri, int64_t version,
                      Json diagnostics) {
  if (options.diagnostics)
    client.notify("textDocument/publishDiagnostics",
                  {{"uri", uri},
                   {"version", version},
                   {"diagnostics", std::move(diagnostics)}});
}

} // namespace mlir::assist
