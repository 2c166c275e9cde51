// mlir-assist trace: what each pass of a pipeline or of a dump changes.

#include "server/cli/Connection.h"
#include "server/cli/Subcommand.h"
#include "server/cli/ToolsFlag.h"
#include "server/cli/UnifiedDiff.h"
#include "server/protocol/Methods.h"
#include "server/protocol/Uri.h"
#include "transforms/support/Failure.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/WithColor.h"

namespace cl = llvm::cl;
using llvm::Error;
using llvm::Expected;
using llvm::raw_ostream;

namespace mlir::assist {
namespace {

/// Prints the steps of one trace.
class Report {
public:
  Report(Connection &server, TraceResult trace, bool withDiffs)
      : server(server), trace(std::move(trace)), withDiffs(withDiffs) {}

  Error printAll();
  /// `note` takes the place of the step's summary.
  Error printStep(size_t index, std::string note = "");
  Error printOp(TraceOpParams op);

private:
  std::string titleOf(const TraceStep &step) const;
  void printUnchanged(llvm::ArrayRef<TraceStep> steps) const;

  Connection &server;
  TraceResult trace;
  bool withDiffs;
};

bool isQuiet(const TraceStep &step) {
  return step.status == "unchanged" && !step.message;
}

std::string Report::titleOf(const TraceStep &step) const {
  std::string title = step.pass;
  if (step.anchor)
    title += " on " + *step.anchor;
  if (step.within)
    title += ", within " + trace.steps[*step.within].pass;
  return title;
}

Error Report::printStep(size_t index, std::string note) {
  if (index >= trace.steps.size())
    return badRequest("the trace has only {0}",
                      counted(trace.steps.size(), "step"));
  const TraceStep &step = trace.steps[index];
  bool hasFailed = step.status == "failed";
  if (note.empty())
    note = hasFailed                    ? "FAILED"
           : step.status == "unknown"   ? "no other print to compare with"
           : step.status == "unchanged" ? "no change"
                                        : step.summary.value_or("changed");
  llvm::WithColor(llvm::outs(),
                  hasFailed ? raw_ostream::RED : raw_ostream::SAVEDCOLOR,
                  /*Bold=*/true)
      << "== " << index + 1 << ". " << titleOf(step) << ": " << note << '\n';
  if (step.message)
    for (llvm::StringRef line : llvm::split(*step.message, '\n'))
      llvm::outs() << "   | " << line << '\n';
  if (!withDiffs || step.status == "unchanged" || step.status == "unknown")
    return Error::success();
  Expected<Json> reply =
      server.call(kTraceDiffMethod, TraceDiffParams{trace.trace, index});
  if (!reply)
    return reply.takeError();
  TraceDiffResult diff = *reply;
  if (diff.before && diff.after)
    printHunks(*diff.before, *diff.after);
  return Error::success();
}

void Report::printUnchanged(llvm::ArrayRef<TraceStep> steps) const {
  constexpr size_t kMostNames = 6;
  llvm::SmallVector<llvm::StringRef> names;
  for (const TraceStep &step : steps)
    if (!llvm::is_contained(names, step.pass) && names.size() <= kMostNames)
      names.push_back(names.size() == kMostNames ? "..."
                                                 : llvm::StringRef(step.pass));
  llvm::outs() << "== " << counted(steps.size(), "step")
               << " changed nothing: " << llvm::join(names, ", ") << '\n';
}

Error Report::printAll() {
  llvm::ArrayRef<TraceStep> steps = trace.steps;
  bool hasChunks = steps.front().chunk != steps.back().chunk;
  for (size_t index = 0; index < steps.size();) {
    std::optional<size_t> chunk = steps[index].chunk;
    if (hasChunks && (index == 0 || chunk != steps[index - 1].chunk))
      llvm::outs() << (index ? "\n" : "") << "// ----- the chunk at line "
                   << chunk.value_or(0) + 1 << '\n';
    auto quiet = steps.drop_front(index).take_while(
        [&](const TraceStep &it) { return isQuiet(it) && it.chunk == chunk; });
    if (!quiet.empty())
      printUnchanged(quiet);
    else if (Error error = printStep(index))
      return error;
    index += std::max<size_t>(quiet.size(), 1);
  }
  return Error::success();
}

Error Report::printOp(TraceOpParams op) {
  op.trace = trace.trace;
  Expected<Json> reply = server.call(kTraceOpMethod, op);
  if (!reply)
    return reply.takeError();
  TraceOpResult found = *reply;
  for (const TraceEvent &event : found.events)
    if (Error error = printStep(
            event.step,
            llvm::formatv("{0} {1} {2}", event.kind,
                          op.name ? std::to_string(event.count) : "this",
                          found.op)))
      return error;
  if (found.events.empty())
    llvm::errs()
        << (op.name
                ? "the trace shows no pass that changes the number of "
                : "the trace shows no pass that adds, changes or removes this ")
        << found.op << '\n';
  return Error::success();
}

class TraceCommand : public Subcommand {
public:
  TraceCommand()
      : Subcommand("trace",
                   "Show what each pass of a pipeline or a dump changes") {}

private:
  Error run(const Setup &setup) override;
  Expected<TraceParams> makeRequest(const FileArgument &file,
                                    Connection &server);

  cl::opt<std::string> argument{cl::Positional, cl::Required, sub, category,
                                cl::desc("FILE[:LINE] | DUMP[:LINE]")};
  cl::opt<std::string> pipeline{
      "pipeline", sub, category, cl::value_desc("PASSES"),
      cl::desc("mlir-opt's flags, or a textual pipeline (default: that of the "
               "RUN line)")};
  cl::opt<std::string> tool{
      "tool", sub, category, cl::value_desc("PROGRAM"),
      cl::desc("Run this opt tool in place of the built-in passes. --tools "
               "alone takes that of the RUN line")};
  ToolsFlag tools{sub, category};
  cl::opt<double> timeLimit{
      "time-limit", sub, category, cl::value_desc("SECONDS"),
      cl::desc("The time for the passes on one chunk (default: 30)")};
  cl::opt<bool> list{"list", sub, category,
                     cl::desc("Print no diffs (the default past 8 MiB)")};
  cl::opt<bool> diffs{"diff", sub, category,
                      cl::desc("Print the diffs of a large trace too")};
  cl::list<unsigned> steps{
      "step",   cl::CommaSeparated,  sub,
      category, cl::value_desc("N"), cl::desc("Show only these steps")};
  cl::opt<std::string> op{
      "op", sub, category, cl::value_desc("NAME"),
      cl::desc("Show the passes that add or remove ops of this name or "
               "dialect")};
  cl::opt<bool> follow{
      "follow", sub, category,
      cl::desc("Show the passes that add, change or remove the op at LINE")};
};

Expected<TraceParams> TraceCommand::makeRequest(const FileArgument &file,
                                                Connection &server) {
  if (file.line == 0 || llvm::is_contained(steps, 0))
    return badRequest("lines and steps count from 1");
  if (follow && !file.line)
    return badRequest("--follow needs FILE:LINE");
  if (follow + !op.empty() + !steps.empty() > 1)
    return badRequest("give only one of --follow, --op and --step");
  TraceParams params;
  if (file.path == "-") {
    Expected<SourceFile> input = SourceFile::readOrStdin(file.path);
    if (!input)
      return input.takeError();
    params.textDocument = server.open(*input);
  } else {
    // The server reads it, since a dump may be too large to send.
    std::error_code code;
    params.textDocument.uri =
        fileUri(std::filesystem::absolute(file.path, code).native());
  }
  if (file.line)
    params.position = Position{*file.line - 1, 0};
  if (pipeline.getNumOccurrences())
    params.pipeline = pipeline;
  if (!tool.empty() || !tools.folders().empty())
    params.tool = tool;
  if (!tools.folders().empty())
    params.tools = tools.folders();
  if (timeLimit.getNumOccurrences())
    params.timeLimit = timeLimit.getValue();
  return params;
}

Error TraceCommand::run(const Setup &setup) {
  FileArgument file = FileArgument::parse(argument);
  Expected<Connection> server = Connection::start(setup);
  if (!server)
    return server.takeError();
  Expected<TraceParams> params = makeRequest(file, *server);
  if (!params)
    return params.takeError();
  Expected<Json> reply =
      server->runJob(kTraceMethod, *params, [](const Json &) {});
  if (!reply)
    return reply.takeError();
  TraceResult trace = *reply;
  if (llvm::any_of(trace.steps, [](auto &it) { return it.status == "failed"; }))
    status = ExitStatus::Refused;
  bool withDiffs = !list && (diffs || !trace.isLarge || !steps.empty());
  if (!withDiffs && !list)
    llvm::errs() << "note: this trace is large, so its diffs are left out; ask "
                    "for one with --step N, or for all with --diff\n";
  // In a dump, a line can only mean an op.
  bool isFollowing = follow || (file.line && !trace.pipeline && op.empty());
  Report report(*server, std::move(trace), withDiffs);

  for (unsigned step : steps)
    if (Error error = report.printStep(step - 1))
      return error;
  if (!steps.empty())
    return Error::success();
  if (!isFollowing && op.empty())
    return report.printAll();
  TraceOpParams search;
  if (isFollowing)
    search.line = params->position->line;
  else
    search.name = op;
  return report.printOp(search);
}

} // namespace

Subcommand &traceSubcommand() {
  static TraceCommand trace;
  return trace;
}

} // namespace mlir::assist
