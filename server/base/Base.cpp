#include "server/base/Base.h"
#include "server/base/Answers.h"
#include "server/base/Markup.h"
#include "server/base/OutsideServer.h"
#include "server/base/ParserCompletion.h"
#include "server/base/StockServer.h"
#include "server/base/WholeFiles.h"
#include "server/process/TaskRunner.h"
#include "server/protocol/Methods.h"
#include "transforms/checking/CheckedReproducer.h"
#include "transforms/checking/Checker.h"
#include "transforms/reading/ContextPool.h"

namespace mlir::assist {
namespace {

class Base : public Service {
public:
  Base(const Setup &setup, const ClientOptions &client, TaskSlot &slot,
       Backend &server)
      : setup(setup), client(client), hasOutside(!setup.baseServer.empty()),
        tasks(slot, {}), server(server), whole(server), pool(setup.registry),
        inspector(pool) {}

  void update(const std::string &uri, const TextUpdate &update) override {
    files.try_emplace(uri, setup, client, uri).first->second.update(update);
    whole.forgetParse(uri);
  }
  void close(const std::string &uri) override {
    files.erase(uri);
    whole.close(uri);
  }
  Reply answer(StringRef method, const std::string &uri,
               const Json &params) override;

private:
  struct File : OpenText {
    using OpenText::OpenText;
    DocumentChecker checker;
  };

  Reply ask(File &file, StringRef method, const Json &params);
  Reply askOurselves(File &file, StringRef method, const Json &params);
  Reply askOutside(File &file, StringRef method, const Json &params);
  Json complete(const File &file, Position cursor, bool asksServer);
  Reply convertToBytecode(const File &file, const Json &params);
  Reply extract(File &file, const ExtractParams &params);

  const Setup &setup;
  const ClientOptions &client;
  bool hasOutside;
  TaskRunner tasks;
  Backend &server;
  WholeFiles whole;
  ContextPool pool;
  Inspector inspector;
  std::map<std::string, File> files;
};

Json Base::complete(const File &file, Position cursor, bool asksServer) {
  std::optional<CompletionSite> site =
      findCompletionSite(file.source.text(), file.positions().toOffset(cursor));
  if (!site)
    return CompletionList::none();
  CompletionList list(file, *site);
  ParserCompletion parser{file, *site, server};
  if (hasOutside)
    parser.askDocument = [&](size_t offset) {
      return whole.call(
          file, "textDocument/completion",
          PositionParams{{file.uri}, file.positions().toPosition(offset)});
    };
  if (asksServer && site->sigil != "@")
    parser.addTo(list);
  list.add(candidatesAt(file.source, *site));
  return std::move(list).finish();
}

Reply Base::convertToBytecode(const File &file, const Json &params) {
  Json errors = whole.diagnostics(file);
  auto error = llvm::find_if(errors, [](const Json &diagnostic) {
    return lookup(diagnostic, "severity") == LspDiagnostic::Error;
  });
  Reply reply = error == errors.end()
                    ? whole.call(file, "mlir/convertToBytecode", params)
                    : Reply::failure(ErrorCode::RequestFailed,
                                     "MLIR cannot read the whole document: " +
                                         error->value("message", ""));
  if (!hasOutside)
    whole.close(file.uri);
  return reply;
}

Reply Base::extract(File &file, const ExtractParams &params) {
  llvm::Expected<Reproducer> reproducer =
      extractCheckedReproducer(pool, inspector, file.checker, file.source,
                               file.positions().toOffset(params.position),
                               params.depth.value_or(kDefaultReproducerDepth));
  if (!reproducer)
    return Reply::failure(reproducer.takeError());
  return Reply::success(
      ReproducerResult{reproducer->text, reproducer->summary});
}

Reply Base::askOurselves(File &file, StringRef method, const Json &params) {
  PositionMap positions = file.positions();
  if (method == kCheckMethod) {
    Json diagnostics = Json::array();
    for (const Finding &finding : file.checker.check(pool, file.source))
      if (finding.severity != Finding::Unused || file.client.fadesUnused)
        diagnostics.push_back(toDiagnostic(file, finding));
    return Reply::success(std::move(diagnostics));
  }
  if (method == "textDocument/codeAction")
    return Reply::success(quickFixes(file, params, [&](size_t offset) {
      return hasOutside ? mendingFixesAt(file.source, offset)
                        : file.checker.fixesAt(pool, file.source, offset);
    }));
  if (method == "textDocument/inlayHint")
    return Reply::success(toInlayHints(
        file,
        inspector.hintsIn(file.source, positions.toOffsets(
                                           params.get<RangeParams>().range))));
  if (method == "textDocument/completion")
    return Reply::success(
        complete(file, params.get<PositionParams>().position, !hasOutside));
  if (method == "textDocument/hover")
    if (std::optional<Description> description = inspector.describe(
            file.source,
            positions.toOffset(params.get<PositionParams>().position)))
      return Reply::success(toHover(file, *description));
  return Reply();
}

Reply Base::askOutside(File &file, StringRef method, const Json &params) {
  if (method == kCheckMethod)
    return Reply::success(withTestComments(file, whole.diagnostics(file)));
  if (method == "textDocument/completion")
    return Reply::success(complete(file, params.get<PositionParams>().position,
                                   /*asksServer=*/true));
  Json own = params;
  own.erase(kFailedTasks);
  Reply reply = whole.call(file, method, std::move(own));
  if (method == "textDocument/codeAction") {
    Reply ours = askOurselves(file, method, params);
    for (Json &fix : reply.result)
      ours.result.push_back(std::move(fix));
    return ours;
  }
  if (method != "textDocument/hover")
    return reply;
  Json contents =
      restateMarkup(lookup(reply.result, "contents"), client.markdownHover);
  if (contents.is_null())
    return askOurselves(file, method, params);
  reply.result["contents"] = std::move(contents);
  return reply;
}

Reply Base::ask(File &file, StringRef method, const Json &params) {
  if (method == "mlir/convertToBytecode")
    return convertToBytecode(file, params);
  if (method == kExtractMethod)
    return extract(file, params);
  return hasOutside && method != "textDocument/inlayHint"
             ? askOutside(file, method, params)
             : askOurselves(file, method, params);
}

Reply Base::answer(StringRef method, const std::string &uri,
                   const Json &params) {
  tasks.startRequest(params, client.timeLimit / 2);
  try {
    return uri.empty() ? server.call(method, params)
                       : ask(files.at(uri), method, params);
  } catch (const Backend::Unavailable &unavailable) {
    whole.forgetParses();
    std::string reason = unavailable.what();
    // Editors show each failed request, so the reason is given once, as a
    // diagnostic.
    if (method.starts_with("textDocument/"))
      return askOurselves(files.at(uri), method, params);
    if (method != kCheckMethod)
      return Reply::failure(ErrorCode::RequestFailed, reason);
    return Reply::success(Json::array({LspDiagnostic{
        {},
        LspDiagnostic::Error,
        reason + ", so there are no diagnostics until mlir-assist is "
                 "restarted. All else still works"}}));
  } catch (const Backend::Lost &lost) {
    whole.forgetParses();
    return Reply::failure(ErrorCode::InternalError, lost.what());
  }
}

} // namespace

void runBase(Channel &router, const Setup &setup, const ClientOptions &options,
             TaskSlot &slot) {
  std::unique_ptr<Backend> server;
  if (setup.baseServer.empty())
    server = std::make_unique<StockServer>(setup.registry);
  else
    server =
        std::make_unique<OutsideServer>(setup.baseServer, options.timeLimit);
  Base base(setup, options, slot, *server);
  serve(router, base);
}

std::chrono::milliseconds baseJobLimit(const Setup &setup,
                                       const ClientOptions &options) {
  // The child times an outside server itself, to say which one hangs and to
  // remember a failed start. A job waits for a start, two parses and a request.
  constexpr int kMostAnswers = 4;
  return options.timeLimit * (setup.baseServer.empty() ? 1 : kMostAnswers + 1);
}

} // namespace mlir::assist
