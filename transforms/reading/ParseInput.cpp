#include "transforms/reading/ParseInput.h"
#include "mlir/AsmParser/AsmParser.h"
#include "mlir/AsmParser/AsmParserState.h"
#include "mlir/IR/Diagnostics.h"
#include "mlir/IR/SymbolTable.h"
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
  // MLIR counts only LF as a line break, and finds no column after a CR.
  for (size_t at = 0; (at = plain.find('\r', at)) != plain.npos; ++at) {
    if (plain[at + 1] == '\n')
      plain[at + 1] = ' ';
    plain[at] = '\n';
  }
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

std::optional<size_t> ParseInput::offsetOf(Location location) const {
  if (auto wrapped = dyn_cast<OpaqueLoc>(location))
    location = wrapped.getFallbackLocation();
  auto place = dyn_cast<FileLineColLoc>(location);
  if (!place || place.getFilename() != kBufferName)
    return std::nullopt;
  SMLoc position =
      const_cast<llvm::SourceMgr &>(buffer).FindLocForLineAndColumn(
          1, place.getLine(), place.getColumn());
  if (!position.isValid())
    return std::nullopt;
  return fromPlain(
      opaque.backward(position.getPointer() - parsedText().data()));
}

std::optional<CodeError>
ParseInput::firstError(function_ref<LogicalResult()> work) const {
  std::optional<CodeError> error;
  ScopedDiagnosticHandler handler(context.get(), [&](Diagnostic &diagnostic) {
    if (error || diagnostic.getSeverity() != DiagnosticSeverity::Error)
      return;
    error = {diagnostic.str(), offsetOf(diagnostic.getLocation())};
    for (Diagnostic &note : diagnostic.getNotes())
      if (std::optional<size_t> offset = offsetOf(note.getLocation()))
        error->notes.push_back({note.str(), *offset});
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
  if (isSettled ? !facts.hasUnknownNames
                : !OpaqueText::mayNeedStandIns(plain, [&](StringRef dialect) {
                    return pool.knows(dialect);
                  })) {
    context = pool.lendFor(plain, purpose);
    std::optional<CodeError> error = parseInContext(state);
    if (!inspection && !mayTolerateErrors())
      return error;
    if (!error)
      error = verify();
    if (!error || !mayTolerateErrors())
      return error;
  }
  AsmParserState ownState;
  return parseOpaque(pool, purpose, state ? *state : ownState);
}

std::optional<CodeError> ParseInput::inspect(ContextPool &pool, Inspection how,
                                             AsmParserState &state) {
  assert(!surroundings.isFunction && "inspected code brings its own");
  inspection = std::move(how);
  return parse(pool, ContextPool::Diagnosing, &state);
}

/// Whether an error may be overcome by making an op opaque.
bool ParseInput::mayTolerateErrors() const {
  return !isSettled &&
         (surroundings.isForeign || StringRef(plain).contains("transform.") ||
          (inspection &&
           (inspection->guesses || !inspection->borrowed.empty())));
}

/// Also finds the root. A verifier reports an op at its `loc(...)`.
void ParseInput::placeOpsInText(AsmParserState &state) {
  for (const AsmParserState::OperationDefinition &op : state.getOpDefs()) {
    auto place = dyn_cast<FileLineColLoc>(op.op->getLoc());
    if (!place || place.getFilename() != kBufferName) {
      auto [line, column] = buffer.getLineAndColumn(op.loc.Start);
      op.op->setLoc(
          FileLineColLoc::get(context.get(), kBufferName, line, column));
    }
    if (inspection->root == offsetOf(op.loc.Start))
      rootOp = op.op;
  }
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
  if (inspection)
    placeOpsInText(*state);
  for (unsigned i = surroundings.moduleDepth + surroundings.isFunction; i--;) {
    if (rootOp->getNumRegions() != 1 || !rootOp->getRegion(0).hasOneBlock() ||
        !llvm::hasSingleElement(rootOp->getRegion(0).front()))
      return CodeError{"expected a single function", 0};
    rootOp = &rootOp->getRegion(0).front().front();
  }
  return std::nullopt;
}

/// The root's uses of symbols, and what the ops around it demand of it.
LogicalResult ParseInput::verifyInContext() const {
  SymbolTableCollection tables;
  WalkResult uses = rootOp->walk<WalkOrder::PreOrder>([&](Operation *op) {
    auto user = dyn_cast<SymbolUserOpInterface>(op);
    if (user && failed(user.verifySymbolUses(tables)))
      return WalkResult::interrupt();
    // No symbol is found from within an op that may be a table.
    return op->isRegistered() && !op->hasTrait<OpTrait::SymbolTable>()
               ? WalkResult::advance()
               : WalkResult::skip();
  });
  if (uses.wasInterrupted())
    return failure();

  bool isAboutRoot = false;
  ScopedDiagnosticHandler handler(context.get(), [&](Diagnostic &diagnostic) {
    std::optional<size_t> offset = offsetOf(diagnostic.getLocation());
    bool isOwn =
        diagnostic.getSeverity() == DiagnosticSeverity::Error && offset &&
        llvm::none_of(inspection->borrowed,
                      [&](TextRange range) { return range.contains(*offset); });
    isAboutRoot |= isOwn;
    return failure(isOwn);
  });
  for (Operation *op = rootOp->getParentOp(); op != top() && !isAboutRoot;
       op = op->getParentOp())
    (void)mlir::verify(op, /*verifyRecursively=*/false);
  return failure(isAboutRoot);
}

LogicalResult ParseInput::verifyRoot() const {
  if (inspection && inspection->guesses)
    return success();
  if (inspection && rootOp != top())
    return success(succeeded(mlir::verify(rootOp)) &&
                   succeeded(verifyInContext()));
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
