#include "server/jobs/trace/Recording.h"
#include "server/jobs/Tools.h"
#include "server/jobs/trace/BuiltInOpt.h"
#include "server/process/ScratchFolder.h"
#include "server/protocol/Uri.h"
#include "server/texts/OpenText.h"
#include "transforms/support/Failure.h"
#include "transforms/syntax/RunLines.h"
#include "transforms/tracing/Messages.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Errno.h"
#include <csignal>
#include <cstring>
#include <fstream>

using llvm::Error;
using llvm::Expected;
namespace fs = std::filesystem;

namespace mlir::assist {

Expected<std::string> readWhole(const std::string &path) {
  std::error_code code;
  uintmax_t size = fs::file_size(path, code);
  if (code)
    return badRequest("cannot read {0}: {1}", path,
                      fs::exists(path) ? "not a regular file" : code.message());
  if (size > Command::kMaxFileBytes)
    return refuse("{0} has {1} bytes, more than the limit of {2}", path, size,
                  Command::kMaxFileBytes);
  // Not mapped, since the tool may be run again and cut the file short.
  std::ifstream file(path, std::ios::binary);
  if (!file)
    return badRequest("cannot read {0}: {1}", path, llvm::sys::StrError());
  std::string text(size, '\0');
  text.resize(file.read(text.data(), size).gcount());
  return text;
}

namespace {

constexpr double kDefaultTimeLimit = 30;

std::string replaceAll(StringRef text, StringRef old, StringRef fresh) {
  return llvm::join(llvm::to_vector(llvm::split(text, old)), fresh);
}

/// Says in the dump how a run failed, unless the tool has said so.
void addEnding(const Command::Outcome &outcome, std::string &dump) {
  std::vector<DumpSection> sections = dumpSectionsOf(dump);
  std::string ending = "the pass crashed (" + outcome.failure + ")";
  if (outcome.timedOut)
    ending = "stopped: " + outcome.failure;
  else if (outcome.failure == strsignal(SIGSYS))
    ending = "the pass tried to write a file or start a program, which is not "
             "allowed";
  else if (outcome.failure == strsignal(SIGXFSZ))
    ending = "stopped: the passes have printed more than the limit";
  else if (StringRef(outcome.failure).starts_with("exit status"))
    ending = "the tool ended with " + outcome.failure;
  if (outcome.failure == "exit status 1" &&
      (sections.empty() ? !dump.empty() : sections.back().banner.hasFailed))
    return;
  // It goes before a stack trace, since only the start of a message is shown.
  dump.insert(sections.empty() ? 0 : sections.back().rest.begin,
              "\nerror: " + ending + "\n");
}

class Recorder {
public:
  Recorder(const TraceParams &params, const Setup &setup, StringRef text)
      : params(params), setup(setup), text(text),
        path(filePath(params.textDocument.uri)),
        name(path.has_filename() ? path.filename() : "input.mlir") {}

  Error choosePipeline();
  Error chooseTool();
  Expected<Recording> run(Reporter &reporter);

private:
  Expected<std::string> dumpOf(StringRef chunk, const fs::path &scratch,
                               double timeLimit);
  std::string toolHint() const;

  const TraceParams &params;
  const Setup &setup;
  StringRef text;
  fs::path path;
  std::string name;

  Pipeline pipeline;
  /// What the RUN line runs, and where lit's `%S` is.
  std::string runLineTool, folder;
  /// Empty for our own passes.
  std::vector<std::string> toolCommand;
  bool hasTimedOut = false;
};

Error Recorder::choosePipeline() {
  std::vector<RunLinePipeline> runLines = pipelinesOfRunLines(text);
  runLineTool = runLines.empty() ? projectToolOf(text) : runLines.front().tool;
  if (params.pipeline)
    return Pipeline::parse(*params.pipeline).moveInto(pipeline);
  if (runLines.empty())
    return badRequest("{0} is no dump and has no RUN line with passes, so "
                      "name a pipeline",
                      name);
  // With the cursor on a RUN line, the user means that one.
  LineIndex lines(text);
  const RunLinePipeline *chosen = &runLines.front();
  for (const RunLinePipeline &each : runLines)
    if (params.position &&
        lines.lineAt(each.line.begin) <= params.position->line &&
        params.position->line <= lines.lineAt(each.line.end))
      chosen = &each;
  pipeline = chosen->pipeline;
  runLineTool = chosen->tool;
  // A path in an option could hold no blank, so the passes run in the folder.
  if (std::error_code code; fs::is_directory(path.parent_path(), code))
    folder = path.parent_path();
  for (Pipeline::Step &step : pipeline.steps)
    for (auto [from, to] : {std::pair<StringRef, StringRef>{"%S", "."},
                            {"%p", "."},
                            {"%s", name}})
      step.options = replaceAll(step.options, from, to);
  return Error::success();
}

Error Recorder::chooseTool() {
  if (!params.tool)
    return Error::success();
  std::string tool = !params.tool->empty()  ? *params.tool
                     : !runLineTool.empty() ? runLineTool
                                            : "mlir-opt";
  Expected<Tools> tools = Tools::in(params.tools);
  if (!tools)
    return tools.takeError();
  std::optional<std::string> program;
  if (!StringRef(tool).contains('/'))
    program = tools->find(tool);
  else if (std::error_code code; fs::is_regular_file(tool, code))
    program = fs::absolute(tool, code);
  if (!program)
    return badRequest("{0}", tools->describeMissing(tool));

  // The banner before a pass names the one that crashes.
  toolCommand = {*program,
                 "--mlir-print-ir-before-all",
                 "--mlir-print-ir-after-all",
                 "--mlir-disable-threading",
                 "--allow-unregistered-dialect",
                 "-o",
                 "/dev/null"};
  for (const RunCommand &command : runCommandsIn(text)) {
    if (command.words.front() != tool)
      continue;
    for (StringRef flag : {"load-dialect-plugin", "load-pass-plugin"})
      for (StringRef plugin : command.valuesOf(flag))
        toolCommand.push_back(("--" + flag + "=" + plugin).str());
    break;
  }
  llvm::append_range(toolCommand, pipeline.flags());
  return Error::success();
}

std::string Recorder::toolHint() const {
  if (params.tool || runLineTool.empty())
    return "";
  return llvm::formatv("\nThis file is for {0}. To trace with that, give "
                       "--tool {0}, or use Trace Pipeline with Project's Tool.",
                       runLineTool);
}

Expected<std::string> Recorder::dumpOf(StringRef chunk, const fs::path &scratch,
                                       double timeLimit) {
  Command command{toolCommand, timeLimit, folder};
  command.outputFile = scratch / "dump";
  fs::path inputs = scratch / "input" / "";
  if (!toolCommand.empty()) {
    std::error_code code;
    fs::create_directory(inputs, code);
    command.arguments.push_back(inputs / name);
    if (!(std::ofstream(inputs / name) << chunk.str() << std::flush))
      return internalError("cannot write {0}", command.arguments.back());
  }
  Expected<Command::Outcome> outcome =
      toolCommand.empty()
          ? runBuiltInOpt(setup.registry, pipeline, chunk, name, command)
          : command.run();
  if (!outcome) {
    Failure failure = Failure::take(outcome.takeError());
    return llvm::make_error<Failure>(failure.kind, failure.reason + toolHint());
  }
  Expected<std::string> dump = readWhole(command.outputFile);
  if (!dump)
    return dump;
  if (StringRef(*dump).contains(inputs.native()))
    *dump = replaceAll(*dump, inputs.native(), "");

  hasTimedOut = outcome->timedOut;
  if (!outcome->failure.empty())
    addEnding(*outcome, *dump);
  return dump;
}

Expected<Recording> Recorder::run(Reporter &reporter) {
  Expected<double> timeLimit =
      checkTimeLimit(params.timeLimit, kDefaultTimeLimit);
  if (!timeLimit)
    return timeLimit.takeError();
  Expected<ScratchFolder> scratch = ScratchFolder::create();
  if (!scratch)
    return scratch.takeError();
  KnowsDialect knows = dialectsOf(setup);
  SyntaxTree tree(text, knows);
  std::vector<const SyntaxChunk *> chunks;
  for (const SyntaxChunk &chunk : tree.chunks())
    if (lexCodeAt(chunk.text(), 0))
      chunks.push_back(&chunk);
  // The cursor on a comment above all code, such as a RUN line, means them all.
  if (params.position && !chunks.empty()) {
    size_t line = std::min(params.position->line, tree.lines().size() - 1);
    size_t end = lineEnd(text, tree.lines().startOf(line));
    if (end > lexCodeAt(text, 0).begin)
      chunks = {tree.placeAt(end).chunk};
  }
  if (chunks.empty())
    return refuse("{0} has no code", name);

  Recording recording{{}, pipeline.str(), ""};
  if (!toolCommand.empty())
    recording.tool = fs::path(toolCommand.front()).filename();
  for (auto [index, chunk] : llvm::enumerate(chunks)) {
    size_t line = tree.lines().lineAt(chunk->range.begin);
    reporter.progress(
        chunks.size() == 1
            ? "Running the passes"
            : llvm::formatv("Running the passes on chunk {0} of {1}", index + 1,
                            chunks.size())
                  .str(),
        100 * index / chunks.size());
    // The blank lines make the numbers in messages those of the document.
    std::string source =
        std::string(line, '\n') + replaceAll(chunk->text(), "\r\n", "\n");
    Expected<std::string> dump = dumpOf(source, scratch->path, *timeLimit);
    if (!dump)
      return dump.takeError();
    recording.parts.push_back(
        {std::make_unique<Trace>(std::move(*dump), std::move(source), knows),
         line});
    // Each further chunk might take as long.
    if (hasTimedOut)
      break;
  }
  if (llvm::any_of(recording.parts, [](const Recording::Part &part) {
        return !part.trace->sections().empty();
      }))
    return recording;
  std::string said = excerptOf(recording.parts.front().trace->dump());
  if (said.empty())
    return refuse("no pass ran: the code has no op that they are for");
  return refuse("no pass ran:\n{0}{1}", said, toolHint());
}

} // namespace

Expected<Recording> record(const TraceParams &params, std::string text,
                           const Setup &setup, Reporter &reporter) {
  if (StringRef(text).starts_with("ML\xEFR"))
    return badRequest(
        "this is MLIR bytecode; convert it to text with mlir-opt");
  if (!params.pipeline && isDump(text)) {
    Recording recording;
    recording.parts.push_back(
        {std::make_unique<Trace>(std::move(text), "", dialectsOf(setup)), {}});
    return recording;
  }
  Recorder recorder(params, setup, text);
  if (Error error = recorder.choosePipeline())
    return error;
  if (Error error = recorder.chooseTool())
    return error;
  return recorder.run(reporter);
}

} // namespace mlir::assist
