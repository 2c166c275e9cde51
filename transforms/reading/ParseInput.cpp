#include "transforms/reading/ParseInput.h"
#include "mlir/AsmParser/AsmParser.h"
#include "mlir/AsmParser/AsmParserState.h"
#include "mlir/IR/Diagnostics.h"
#include "mlir/IR/Verifier.h"
#include "transforms/reading/EraseQuickly.h"
#include "transforms/reading/HugeLiterals.h"
#include "transforms/syntax/Brackets.h"
#include "llvm/Support/FormatVariadic.h"

namespace mlir::assist {

static constexpr llvm::StringLiteral kBufferName = "mlir-assist unit";

ParseInput::ParseInput(StringRef code, Surroundings around,
                       const OpaqueFacts *settled)
    : surroundings(std::move(around)), isSettled(settled),
      facts(settled ? *settled : OpaqueFacts()) {
  std::vector<TextEdit> edits = literalStandIns(code);
  literals = OffsetMap(edits);
  plain = surroundings.before + applyEdits(code, edits) + surroundings.after;
  // MLIR counts only LF as a line break.
  for (size_t at = 0; (at = plain.find('\r', at)) != plain.npos; ++at)
    if (plain[at + 1] != '\n')
      plain[at] = '\n';
}

ParseInput::~ParseInput() {
  if (topModule)
    eraseQuickly(*topModule);
}

/// None for an offset in the surroundings.
std::optional<size_t> ParseInput::fromPlain(size_t offset) const {
  if (offset < surroundings.before.size() ||
      offset > plain.size() - surroundings.after.size())
    return std::nullopt;
  return literals.backward(offset - surroundings.before.size());
}

size_t ParseInput::offsetOf(SMLoc position) const {
  return literals.backward(
      opaque.backward(position.getPointer() - parsedText().data()) -
      surroundings.before.size());
}

std::optional<CodeError>
ParseInput::firstError(function_ref<LogicalResult()> work) const {
  std::optional<CodeError> error;
  ScopedDiagnosticHandler handler(context.get(), [&](Diagnostic &diagnostic) {
    if (error || diagnostic.getSeverity() != DiagnosticSeverity::Error)
      return;
    error = {diagnostic.str(), std::nullopt};
    auto place = dyn_cast<FileLineColLoc>(diagnostic.getLocation());
    if (!place || place.getFilename() != kBufferName)
      return;
    SMLoc position =
        const_cast<llvm::SourceMgr &>(buffer).FindLocForLineAndColumn(
            1, place.getLine(), place.getColumn());
    if (position.isValid())
      error->offset = fromPlain(
          opaque.backward(position.getPointer() - parsedText().data()));
  });
  if (succeeded(work()))
    return std::nullopt;
  return error.value_or(CodeError{"MLIR gave no reason", std::nullopt});
}

std::optional<CodeError> ParseInput::parse(ContextPool &pool,
                                           ContextPool::Purpose purpose,
                                           AsmParserState *state) {
  if (findTooDeepBracket(plain))
    return CodeError{llvm::formatv("brackets are nested more than {0} deep",
                                   kMaxBracketDepth),
                     std::nullopt};
  if (isSettled ? facts.hasUnknownNames
                : OpaqueText::mayNeedStandIns(plain, [&](StringRef dialect) {
                    return pool.knows(dialect);
                  })) {
    AsmParserState ownState;
    return parseOpaque(pool, purpose, state ? *state : ownState);
  }
  context = pool.lendFor(plain, purpose);
  return parseInContext(state);
}

bool ParseInput::parseBeside(const ParseInput &other, AsmParserState &state) {
  context = other.context;
  return !other.hasOpaqueParts() && !ContextPool::needsNewContext(plain) &&
         !StringRef(plain).contains("distinct[") &&
         !findTooDeepBracket(plain) && !parseInContext(&state);
}

std::optional<CodeError> ParseInput::parseInContext(AsmParserState *state) {
  buffer = llvm::SourceMgr();
  buffer.AddNewSourceBuffer(
      llvm::MemoryBuffer::getMemBuffer(parsedText(), kBufferName), SMLoc());
  rootOp = nullptr;
  topModule = ModuleOp::create(UnknownLoc::get(context.get()));
  if (auto error = firstError([&] {
        ParserConfig config(context.get(), /*verifyAfterParse=*/false);
        return parseAsmSourceFile(buffer, topModule->getBody(), config, state);
      }))
    return error;

  rootOp = *topModule;
  for (unsigned i = surroundings.moduleDepth + surroundings.isFunction; i--;) {
    if (rootOp->getNumRegions() != 1 || !rootOp->getRegion(0).hasOneBlock() ||
        !llvm::hasSingleElement(rootOp->getRegion(0).front()))
      return CodeError{"expected a single function", 0};
    rootOp = &rootOp->getRegion(0).front().front();
  }
  return std::nullopt;
}

LogicalResult ParseInput::verifyRoot() const {
  if (!surroundings.isGroup)
    return mlir::verify(rootOp);
  return success(llvm::all_of(rootOp->getRegion(0).getOps(), [](Operation &op) {
    return succeeded(mlir::verify(&op));
  }));
}

std::optional<CodeError> ParseInput::verify() const {
  assert(rootOp && "only parsed code can be verified");
  return firstError([&] { return verifyRoot(); });
}

std::optional<std::string> captureError(MLIRContext *context,
                                        function_ref<LogicalResult()> work) {
  std::optional<std::string> error;
  ScopedDiagnosticHandler handler(context, [&](Diagnostic &diagnostic) {
    if (!error && diagnostic.getSeverity() == DiagnosticSeverity::Error)
      error = diagnostic.str();
  });
  if (succeeded(work()))
    return std::nullopt;
  return error.value_or("MLIR gave no reason");
}

} // namespace mlir::assist
