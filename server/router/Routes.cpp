#include "server/router/Routes.h"
#include "server/jobs/Runner.h"
#include "server/navigator/SemanticTokens.h"
#include "server/protocol/Methods.h"
#include "server/protocol/Version.h"
#include "server/router/Merge.h"
#include "server/router/ShowTest.h"
#include "transforms/support/Failure.h"
#include "llvm/ADT/StringSwitch.h"

using namespace std::chrono_literals;
using llvm::Error;

namespace mlir::assist {
namespace {

/// One request on its way. A route that returns no error sees to the reply.
struct Call {
  Session &session;
  RequestRef request;
  const std::string &method;
  const Json &params;

  llvm::Expected<Child::Job> jobOn(const DocumentId &id) const {
    auto document = session.documents.findUsable(id);
    if (!document)
      return document.takeError();
    return Child::Job{method, *document, params};
  }

  /// Checks the parameters, so that no child is started for bad ones.
  template <typename Params> DocumentId document() const {
    if constexpr (std::is_same_v<Params, DocumentId>)
      return params;
    else
      return params.get<Params>().textDocument;
  }
};

template <typename Params> Error toBase(const Call &call) {
  auto job = call.jobOn(call.document<Params>());
  if (!job)
    return job.takeError();
  call.session.checker.submit(*call.request, std::move(*job));
  return Error::success();
}

template <typename Params> Error toNavigator(const Call &call) {
  auto job = call.jobOn(call.document<Params>());
  if (!job)
    return job.takeError();
  call.request->submit(call.session.navigator, std::move(*job));
  return Error::success();
}

template <typename Params> Error toEither(const Call &call) {
  auto job = call.jobOn(call.document<Params>());
  if (!job)
    return job.takeError();
  askInTurn(call.session, call.request, std::move(*job));
  return Error::success();
}

/// For what editors ask unprompted, and some show each error of. The document's
/// diagnostic says why it is past a limit.
template <Error (*Route)(const Call &)> Error quietly(const Call &call) {
  Snapshot document =
      call.session.documents.find(call.document<DocumentParams>().uri);
  if (!document || !document->problem)
    return Route(call);
  call.request->reply(Reply());
  return Error::success();
}

Error workspaceSymbols(const Call &call) {
  WorkspaceSymbolParams params = call.params;
  params.folders = call.session.folders;
  Child::Job job{call.method, nullptr, params};
  for (const std::string &uri : call.session.documents.uris())
    if (Snapshot document = call.session.documents.find(uri);
        !document->problem)
      job.others.push_back(std::move(document));
  call.request->submit(call.session.navigator, std::move(job));
  return Error::success();
}

Error listTests(const Call &call) {
  Child::Job job{call.method, nullptr, call.params};
  for (const std::string &uri : call.params.get<ListTestsParams>().uris)
    if (Snapshot document = call.session.documents.find(uri);
        document && !document->problem)
      job.others.push_back(std::move(document));
  call.request->submit(call.session.navigator, std::move(job));
  return Error::success();
}

template <typename Params> Error toWorker(const Call &call) {
  auto job = call.jobOn(call.document<Params>());
  if (!job)
    return job.takeError();
  call.session.workerRecovery.protect(*job);
  call.request->submit(call.session.worker, std::move(*job));
  return Error::success();
}

Error catalogue(const Call &call) {
  call.request->submit(call.session.worker, {call.method});
  return Error::success();
}

void startJob(const Call &call, Child &child, Child::Job job,
              const char *title) {
  call.session.toolSettings.fillIn(call.method, job.params,
                                   call.session.folders);
  ProgressTokens tokens = call.params;
  auto send = [&client = call.session.client](const Json &token, Json value) {
    if (!token.is_null())
      client.notify("$/progress", {{"token", token}, {"value", value}});
  };
  auto report = [=](const char *kind, Json value) {
    value["kind"] = kind;
    send(tokens.workDoneToken, std::move(value));
  };
  report("begin", {{"title", title}, {"cancellable", true}, {"percentage", 0}});
  job.onNote = [=](Note kind, Json value) {
    if (kind == Note::Progress)
      report("report", std::move(value));
    else
      send(tokens.partialResultToken, std::move(value));
  };
  call.request->beforeReply([=] { report("end", nullptr); });
  call.request->submit(child, std::move(job));
}

/// Without `done`, the outcome is the reply.
Error toRunnerThen(const Call &call, ReplyHandler done) {
  findJob(call.method)->check(call.params);
  Child::Job job{call.method, nullptr, call.params};
  // A test explorer runs files that the editor has not opened.
  bool isOnDisk =
      call.method == kTestMethod &&
      !call.session.documents.find(call.document<DocumentParams>().uri);
  if (call.params.contains("textDocument") && !isOnDisk)
    if (Error error = call.jobOn(call.document<DocumentParams>()).moveInto(job))
      return error;
  job.done = std::move(done);
  startJob(call, call.session.runner, std::move(job),
           findJob(call.method)->title);
  return Error::success();
}

Error toRunner(const Call &call) { return toRunnerThen(call, nullptr); }

/// The tracer reads a file itself unless the router has its text.
Error trace(const Call &call) {
  Snapshot document =
      call.session.documents.find(call.document<TraceParams>().uri);
  if (document && document->problem)
    document = nullptr;
  startJob(call, call.session.tracer, {call.method, document, call.params},
           "Tracing");
  return Error::success();
}

template <typename Params> Error toTracer(const Call &call) {
  call.request->submit(call.session.tracer,
                       {call.method, nullptr, call.params.get<Params>()});
  return Error::success();
}

/// The command of a code lens. Editors drop the result of one.
Error runAndShowTest(const Call &call, Json params) {
  TestParams test = params;
  params["workDoneToken"] = lookup(call.params, "workDoneToken");
  return toRunnerThen({call.session, call.request, kTestMethod, params},
                      [&session = call.session, request = call.request, test,
                       tested = call.session.documents.find(
                           test.textDocument.uri)](Reply reply) {
                        if (!reply.error)
                          showTest(session, test, tested, reply.result);
                        request->reply(std::move(reply));
                      });
}

Error fromBytecode(const Call &call) {
  call.request->submit(call.session.base,
                       {call.method, nullptr, call.document<DocumentId>()});
  return Error::success();
}

/// Editors ask for hovers and code actions unprompted, and some show each
/// error, so a document past a limit gets an empty answer. Its diagnostic has
/// the reason.
Error askUnprompted(const Call &call, const DocumentId &id,
                    const MergePlan &plan) {
  Snapshot document = call.session.documents.find(id.uri);
  if (document && document->problem) {
    call.request->reply(Reply::success(plan.merge(nullptr, nullptr)));
    return Error::success();
  }
  auto job = call.jobOn(id);
  if (!job)
    return job.takeError();
  askChildren(call.session, call.request, *job, plan);
  return Error::success();
}

Error hover(const Call &call) {
  MergePlan plan{.askWorker = call.session.hoverPreviews, .merge = mergeHovers};
  if (!call.session.isScripted)
    plan.workerPatience = 300ms;
  return askUnprompted(call, call.document<PositionParams>(), plan);
}

Error codeAction(const Call &call) {
  CodeActionParams params = call.params;
  CodeActionContext context = params.context.value_or(CodeActionContext());
  auto wants = [&](llvm::StringRef kind) {
    return !context.only || context.only->empty() ||
           llvm::any_of(*context.only, [&](llvm::StringRef wanted) {
             return kindCovers(wanted, kind) || kindCovers(kind, wanted);
           });
  };
  // The base child only has fixes for diagnostics, and may be busy parsing.
  bool mayHaveFixes = call.session.options.codeActionLiterals &&
                      wants("quickfix") && !context.diagnostics.empty();
  return askUnprompted(call, params.textDocument,
                       {.askBase = mayHaveFixes,
                        .askWorker = wants(kRefactorKind),
                        .merge = mergeCodeActions});
}

Reply contentModified() {
  return Reply::failure(ErrorCode::ContentModified, "the document has changed");
}

/// Has the worker compute an edit, and hands its result to `use`. With
/// `mustBeCurrent`, a change made in the meantime fails the request: VS Code
/// would apply the edit whatever its version.
template <typename Params>
Error editThen(const Call &call, const std::string &method,
               const Params &params, bool mustBeCurrent,
               std::function<void(Json)> use) {
  Session &session = call.session;
  auto document = session.documents.findUsable(params.textDocument);
  if (!document)
    return document.takeError();
  std::optional<int64_t> version = params.textDocument.version;
  if (version && *version != (*document)->version) {
    call.request->reply(contentModified());
    return Error::success();
  }

  Child::Job job{method, *document, params};
  job.done = [&session, request = call.request, mustBeCurrent,
              use = std::move(use), uri = (*document)->uri,
              revision = (*document)->revision](Reply reply) {
    Snapshot current = session.documents.find(uri);
    if (mustBeCurrent && (!current || current->revision != revision))
      request->reply(contentModified());
    else if (reply.error)
      request->reply(std::move(reply));
    else
      use(std::move(reply.result));
  };
  session.workerRecovery.protect(job);
  call.request->submit(session.worker, std::move(job));
  return Error::success();
}

template <typename Params> Error computeEdit(const Call &call) {
  Params params = call.params;
  return editThen(call, call.method, params,
                  params.textDocument.version.has_value(),
                  [request = call.request](Json result) {
                    request->reply(Reply::success(std::move(result)));
                  });
}

Error resolve(const Call &call) {
  if (!call.params.is_object())
    return badRequest("the parameters must be a code action");
  const Json &data = lookup(call.params, "data");
  if (data.is_null()) {
    call.request->reply(Reply::success(call.params));
    return Error::success();
  }
  return editThen(
      call, kTransformMethod, data.get<TransformParams>(),
      /*mustBeCurrent=*/true,
      [request = call.request, action = call.params](Json result) mutable {
        action["edit"] = std::move(result["edit"]);
        request->reply(Reply::success(std::move(action)));
      });
}

void applyInEditor(Client &client, const RequestRef &request, Json result) {
  Json params = {{"label", result["title"]}, {"edit", result["edit"]}};
  client.call("workspace/applyEdit", std::move(params),
              [request, result = std::move(result)](Reply outcome) {
                if (lookup(outcome.result, "applied") == true)
                  return request->reply(Reply::success(result));
                std::string message = "the editor did not apply the edit";
                if (const Json &why = lookup(outcome.result, "failureReason");
                    why.is_string())
                  message += ": " + why.get<std::string>();
                request->reply(
                    Reply::failure(ErrorCode::RequestFailed, message));
              });
}

Error updateChecksInEditor(const Call &call, Json params) {
  std::string uri = params.get<TestParams>().textDocument.uri;
  Snapshot read = call.session.documents.find(uri);
  params["workDoneToken"] = lookup(call.params, "workDoneToken");
  return toRunnerThen(
      {call.session, call.request, kUpdateChecksMethod, params},
      [&session = call.session, request = call.request, uri,
       revision = read ? read->revision : 0](Reply reply) {
        if (reply.error || reply.result.is_null())
          return request->reply(std::move(reply));
        if (Snapshot now = session.documents.find(uri);
            !now || now->revision != revision)
          return request->reply(contentModified());
        constexpr int kInfo = 3;
        session.client.notify(
            "window/showMessage",
            {{"type", kInfo}, {"message", reply.result["summary"]}});
        if (!reply.result.contains("edit"))
          return request->reply(std::move(reply));
        reply.result["title"] = "Update checks";
        applyInEditor(session.client, request, std::move(reply.result));
      });
}

Error executeCommand(const Call &call) {
  auto [command, arguments] = call.params.get<CommandParams>();
  if (command == kTestCommand)
    return runAndShowTest(call, arguments.empty() ? Json() : arguments[0]);
  if (command != kApplyCommand && command != kUpdateChecksCommand)
    return badRequest("there is no command '{0}'", command);
  if (!call.session.options.applyEdit)
    return refuse("{0} needs a client with workspace.applyEdit", command);
  if (arguments.empty())
    return badRequest("{0} takes one argument", command);
  if (command == kUpdateChecksCommand)
    return updateChecksInEditor(call, arguments[0]);
  return editThen(
      call, kTransformMethod, arguments[0].get<TransformParams>(),
      /*mustBeCurrent=*/true,
      [&client = call.session.client, request = call.request](Json result) {
        applyInEditor(client, request, std::move(result));
      });
}

} // namespace

void route(Session &session, const RequestRef &request,
           const std::string &method, const Json &params) {
  auto *handler =
      llvm::StringSwitch<Error (*)(const Call &)>(method)
          .Case("textDocument/completion", toEither<PositionParams>)
          .Case("textDocument/definition", toEither<PositionParams>)
          .Case("textDocument/references", toEither<ReferenceParams>)
          .Case("textDocument/documentSymbol",
                quietly<toEither<DocumentParams>>)
          .Case("textDocument/documentHighlight",
                quietly<toNavigator<PositionParams>>)
          .Case("textDocument/foldingRange",
                quietly<toNavigator<DocumentParams>>)
          .Case("textDocument/semanticTokens/full",
                quietly<toNavigator<DocumentParams>>)
          .Case("textDocument/semanticTokens/range",
                quietly<toNavigator<RangeParams>>)
          .Case("textDocument/selectionRange",
                toNavigator<SelectionRangeParams>)
          .Case("textDocument/prepareRename", toNavigator<PositionParams>)
          .Case("textDocument/rename", toNavigator<RenameParams>)
          .Case("textDocument/formatting", toNavigator<DocumentParams>)
          .Case("textDocument/rangeFormatting", toNavigator<RangeParams>)
          .Case("textDocument/inlayHint", quietly<toBase<RangeParams>>)
          .Case("textDocument/codeLens", quietly<toNavigator<DocumentParams>>)
          .Case(kListTestsMethod, listTests)
          .Case("workspace/symbol", workspaceSymbols)
          .Case(kCheckMethod, toBase<DocumentParams>)
          .Case(kExtractMethod, toBase<ExtractParams>)
          .Case("mlir/convertFromBytecode", fromBytecode)
          .Case("mlir/convertToBytecode", toBase<DocumentId>)
          .Case("textDocument/hover", hover)
          .Case("textDocument/codeAction", codeAction)
          .Case("codeAction/resolve", resolve)
          .Case("workspace/executeCommand", executeCommand)
          .Case(kActionsMethod, catalogue)
          .Case(kListMethod, toWorker<ListParams>)
          .Case(kRunScriptMethod, toWorker<RunScriptParams>)
          .Case(kTransformMethod, computeEdit<TransformParams>)
          .Case(kRunRecipeMethod, computeEdit<RunRecipeParams>)
          .Case(kTraceMethod, trace)
          .Case(kTraceDiffMethod, toTracer<TraceDiffParams>)
          .Case(kTraceOpMethod, toTracer<TraceOpParams>)
          .Default(findJob(method) ? toRunner : nullptr);
  if (!handler)
    request->reply(Reply::failure(ErrorCode::MethodNotFound,
                                  "there is no method '" + method + "'"));
  else if (Error error = handler({session, request, method, params}))
    request->reply(Reply::failure(std::move(error)));
}

Json describeServer(const ClientOptions &options) {
  constexpr int kIncrementalSync = 2;
  auto eachOf = [](llvm::StringRef characters) {
    Json list;
    for (char character : characters)
      list.push_back(std::string(1, character));
    return list;
  };
  Json capabilities = {
      {"positionEncoding",
       options.encoding == Encoding::Utf8 ? "utf-8" : "utf-16"},
      {"textDocumentSync", {{"openClose", true}, {"change", kIncrementalSync}}},
      // No line ends in one of these, so Enter finds no list open.
      {"completionProvider", {{"triggerCharacters", eachOf(".%^@!#\"-")}}},
      {"definitionProvider", true},
      {"referencesProvider", true},
      {"hoverProvider", true},
      {"documentHighlightProvider", true},
      {"renameProvider", {{"prepareProvider", true}}},
      {"documentSymbolProvider", true},
      {"workspaceSymbolProvider", true},
      {"foldingRangeProvider", true},
      {"selectionRangeProvider", true},
      {"documentFormattingProvider", true},
      {"documentRangeFormattingProvider", true},
      {"inlayHintProvider", true},
      {"semanticTokensProvider", describeSemanticTokens()},
      {"workspace",
       {{"workspaceFolders",
         {{"supported", true}, {"changeNotifications", true}}}}},
      {"codeActionProvider", true},
  };
  // VS Code registers these by name for the whole window, and fails on the
  // second server that has one. It resolves its code actions, so it needs none.
  if (!options.codeActionLiterals || !options.resolvesEdits)
    capabilities["executeCommandProvider"]["commands"].push_back(kApplyCommand);
  if (options.testCommand == ClientOptions::TestCommand::Server)
    for (const char *command : {kTestCommand, kUpdateChecksCommand})
      capabilities["executeCommandProvider"]["commands"].push_back(command);
  if (options.testCommand != ClientOptions::TestCommand::Nobody)
    capabilities["codeLensProvider"] = {{"resolveProvider", false}};
  if (options.codeActionLiterals)
    capabilities["codeActionProvider"] = {
        {"codeActionKinds",
         Json::array({"quickfix", "refactor.extract", "refactor.inline",
                      "refactor.rewrite"})},
        {"resolveProvider", true}};
  return {{"capabilities", std::move(capabilities)},
          {"serverInfo",
           {{"name", "mlir-assist"}, {"version", MLIR_ASSIST_VERSION}}}};
}

} // namespace mlir::assist
