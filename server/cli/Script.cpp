// mlir-assist script: what a transform script does up to a line.

#include "server/cli/Connection.h"
#include "server/cli/PrintDiagnostic.h"
#include "server/cli/Subcommand.h"
#include "server/cli/UnifiedDiff.h"
#include "server/protocol/Methods.h"
#include "transforms/support/Failure.h"

namespace cl = llvm::cl;
using llvm::Expected;
using llvm::SourceMgr;

namespace mlir::assist {
namespace {

class Script : public Subcommand {
public:
  Script()
      : Subcommand("script", "Run a transform script up to a line, and print "
                             "its payload") {}

private:
  llvm::Error run(const Setup &setup) override;
  void print(const RunScriptResult &result, const SourceFile &script,
             const SourceFile &payload);

  cl::opt<std::string> target{cl::Positional, cl::Required, sub, category,
                              cl::desc("FILE[:LINE[:COL]]")};
  cl::opt<std::string> payloadPath{
      "payload", sub, category, cl::value_desc("FILE"),
      cl::desc("The code to run it on (default: that beside the script)")};
  cl::opt<bool> diff{"diff", sub, category,
                     cl::desc("Print a unified diff instead")};
};

void printHandles(const RunScriptResult &result) {
  constexpr size_t kLongestLine = 200;
  llvm::StringRef text = *result.text;
  LineIndex lines(text);
  for (const ScriptHandle &handle : result.handles) {
    for (Range op : handle.ranges) {
      size_t begin = lines.startOf(op.start.line) + op.start.character;
      llvm::errs() << llvm::formatv(
          "  {0} at line {1}: {2}\n", handle.name, op.start.line + 1,
          takeWholeCharacters(text.slice(begin, lineEnd(text, begin)),
                              kLongestLine));
    }
  }
}

void Script::print(const RunScriptResult &result, const SourceFile &script,
                   const SourceFile &payload) {
  auto fileOf = [&](const std::string &uri) -> const SourceFile & {
    return uri == script.uri ? script : payload;
  };
  for (const auto &[uri, found] : result.messages) {
    printDiagnostic(fileOf(uri), found.range,
                    found.severity == LspDiagnostic::Error ? SourceMgr::DK_Error
                    : found.severity == LspDiagnostic::Warning
                        ? SourceMgr::DK_Warning
                        : SourceMgr::DK_Remark,
                    found.message, llvm::errs());
    for (const auto &[at, note] :
         found.relatedInformation.value_or(std::vector<RelatedInformation>()))
      printDiagnostic(fileOf(at.uri), at.range, SourceMgr::DK_Note, note,
                      llvm::errs());
  }
  if (!result.text) {
    status = ExitStatus::Refused;
    return;
  }
  if (diff)
    UnifiedDiff(payload.path).print(payload.path, payload.text, *result.text);
  else
    llvm::outs() << *result.text;
  llvm::outs().flush();
  llvm::errs() << script.path << ": " << result.summary << '\n';
  printHandles(result);
}

llvm::Error Script::run(const Setup &setup) {
  FileArgument argument = FileArgument::parse(target);
  Expected<SourceFile> script = SourceFile::readOrStdin(argument.path);
  if (!script)
    return script.takeError();
  RunScriptParams params;
  if (argument.line) {
    if (llvm::Error error = script->locate(*argument.line, argument.column)
                                .moveInto(params.position))
      return error;
    // The start of the line would be on the first result alone.
    if (!argument.column)
      params.position->character = script->line(*argument.line - 1).size();
  }
  std::optional<SourceFile> payload;
  if (!payloadPath.empty()) {
    if (llvm::Error error =
            SourceFile::readOrStdin(payloadPath).moveInto(payload))
      return error;
    params.payload = {payload->uri, payload->text};
  }
  Expected<Connection> server = Connection::start(setup);
  if (!server)
    return server.takeError();
  params.textDocument = server->open(*script);
  Expected<Json> reply = server->call(kRunScriptMethod, params);
  if (!reply)
    return reply.takeError();
  RunScriptResult result = *reply;
  if (result.lacksPayload)
    return badRequest("{0} has a script, but no payload; name one with "
                      "--payload",
                      script->path);
  print(result, *script, payload ? *payload : *script);
  return llvm::Error::success();
}

} // namespace

Subcommand &scriptSubcommand() {
  static Script script;
  return script;
}

} // namespace mlir::assist
