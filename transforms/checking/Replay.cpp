#include "transforms/checking/Replay.h"
#include "mlir/IR/Diagnostics.h"
#include "mlir/Tools/ParseUtilities.h"
#include "transforms/editing/TestLines.h"
#include "transforms/reading/ContextPool.h"
#include "transforms/syntax/Brackets.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/SourceMgr.h"

namespace mlir::assist {
namespace {

constexpr StringRef kBufferName = "mlir-assist test";

/// Returns false for a flag that changes how the text is read.
bool addFlag(StringRef flag, VerifyingRun &run) {
  auto [name, value] = flag.split('=');
  if (name == "verify-diagnostics")
    run.isLenient = value == "only-expected";
  else if (flag == "split-input-file")
    run.splits = true;
  else if (flag == "allow-unregistered-dialect")
    run.allowsUnregistered = true;
  else if (flag == "no-implicit-module")
    run.addsModule = false;
  else if (llvm::is_contained({"split-input-file", "allow-unregistered-dialect",
                               "no-implicit-module", "load-dialect-plugin",
                               "irdl-file",
                               "mlir-very-unsafe-disable-verifier-on-parsing"},
                              name))
    return false;
  else if (!name.starts_with("mlir-") &&
           !llvm::is_contained({"", "o", "verify-each", "verify-roundtrip",
                                "emit-bytecode", "output-split-marker"},
                               name))
    run.hasPasses = true;
  return true;
}

std::optional<VerifyingRun> readRun(StringRef text, const RunCommand &command) {
  SmallVector<StringRef> words;
  llvm::SplitString(command.line.in(text), words);
  if (command.program() != "mlir-opt" || command.isPiped ||
      !command.hasFlag("verify-diagnostics") ||
      llvm::is_contained(words, "not"))
    return std::nullopt;
  VerifyingRun run;
  bool readsThisFile = false;
  for (StringRef word : ArrayRef(command.words).drop_front()) {
    if (word.ltrim('<') == "%s")
      readsThisFile = true;
    else if (word.starts_with("-")
                 ? !addFlag(word.ltrim('-'), run)
                 : word.starts_with("%") && !word.starts_with("%t"))
      return std::nullopt;
  }
  return readsThisFile ? std::optional(run) : std::nullopt;
}

/// Most builds of mlir-opt have them, but MLIR's library does not.
bool usesTestDialects(ContextPool &pool, StringRef text) {
  if (!text.contains("test") || pool.knows("test"))
    return false;
  for (Token token = lexCodeAt(text, 0); token;
       token = lexCodeAt(text, token.end())) {
    StringRef dialect = dialectOf(text, token);
    if (dialect == "test" || dialect.starts_with("test_") ||
        (dialect == "transform" && token.text.contains("test_")))
      return true;
  }
  return false;
}

StringRef nameOf(DiagnosticSeverity severity) {
  return severity == DiagnosticSeverity::Error     ? "error"
         : severity == DiagnosticSeverity::Warning ? "warning"
         : severity == DiagnosticSeverity::Remark  ? "remark"
                                                   : "note";
}

} // namespace

std::optional<VerifyingRun> verifyingRunOf(const SourceText &source) {
  std::optional<VerifyingRun> best;
  for (const RunCommand &command : source.tests().commands())
    if (std::optional<VerifyingRun> run = readRun(source.text(), command);
        run && (!best || std::pair(run->hasPasses, run->isLenient) <
                             std::pair(best->hasPasses, best->isLenient)))
      best = run;
  return best && projectToolOf(source.text()).empty() ? best : std::nullopt;
}

std::optional<std::vector<Emission>> replay(ContextPool &pool, StringRef chunk,
                                            const VerifyingRun &run) {
  // mlir-opt also splits where the tree sees a plain comment.
  if ((run.splits && chunk.contains("// -----")) || findTooDeepBracket(chunk) ||
      usesTestDialects(pool, chunk))
    return std::nullopt;
  std::string text = chunk.str();
  for (size_t at = 0; (at = text.find('\r', at)) != text.npos; ++at)
    text[at] = text[at + 1] == '\n' ? ' ' : '\n';
  auto sources = std::make_shared<llvm::SourceMgr>();
  sources->AddNewSourceBuffer(
      llvm::MemoryBuffer::getMemBuffer(text, kBufferName), SMLoc());
  std::shared_ptr<MLIRContext> context =
      pool.lendFor(text, ContextPool::Replaying);
  context->allowUnregisteredDialects(run.allowsUnregistered);

  std::vector<Emission> emissions;
  auto record = [&](Diagnostic &diagnostic) {
    emissions.push_back(
        {nameOf(diagnostic.getSeverity()), std::nullopt, diagnostic.str()});
    auto place = diagnostic.getLocation()->findInstanceOf<FileLineColLoc>();
    if (!place || place.getFilename() != kBufferName)
      return;
    SMLoc position =
        sources->FindLocForLineAndColumn(1, place.getLine(), place.getColumn());
    if (position.isValid())
      emissions.back().offset = position.getPointer() - text.data();
  };
  ScopedDiagnosticHandler handler(context.get(), [&](Diagnostic &diagnostic) {
    record(diagnostic);
    llvm::for_each(diagnostic.getNotes(), record);
  });
  FallbackAsmResourceMap resources;
  ParserConfig config(context.get(), /*verifyAfterParse=*/true, &resources);
  parseSourceFileForTool(sources, config, run.addsModule);
  return emissions;
}

} // namespace mlir::assist
