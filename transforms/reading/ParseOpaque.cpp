// The part of `ParseInput` for code with unknown dialects.

#include "mlir/AsmParser/AsmParserState.h"
#include "mlir/IR/Diagnostics.h"
#include "transforms/reading/Blame.h"
#include "transforms/reading/ParseInput.h"
#include "llvm/Support/FormatVariadic.h"

namespace mlir::assist {

/// Each costs two more parses.
constexpr size_t kMaxRejectedOps = 64, kMaxBytesForRounds = 8 << 20;

/// Whether the op with this error is to be opaque, whatever the reason.
bool ParseInput::tolerates(const CodeError &error) const {
  auto hasError = [&](TextRange range) {
    return range.contains(*error.offset);
  };
  if (inspection &&
      (inspection->guesses || llvm::any_of(inspection->borrowed, hasError)))
    return true;
  return surroundings.isForeign && !isWrongInAnyVersion(error.message);
}

/// The op that the verifier rejects. This wraps the ops' locations.
Operation *ParseInput::firstInvalidOp(std::string &message) const {
  rootOp->walk([](Operation *op) {
    op->setLoc(OpaqueLoc::get<Operation *>(op, op->getLoc()));
  });
  Operation *invalid = nullptr;
  ScopedDiagnosticHandler handler(context.get(), [&](Diagnostic &diagnostic) {
    if (invalid || diagnostic.getSeverity() != DiagnosticSeverity::Error)
      return;
    message = diagnostic.str();
    invalid = OpaqueLoc::getUnderlyingLocationOrNull<Operation *>(
        diagnostic.getLocation());
  });
  (void)verifyRoot();
  return invalid;
}

// Each known op that MLIR rejects because of something unknown becomes opaque
// too, and then all starts again. The tree cannot foresee these ops, beyond the
// calls and returns that `OpaqueText` takes out first: what an op demands of
// its types and neighbours is known only to its parser and verifier, and each
// stops at the first error. Ops that are spelled alike go in the same round.
std::optional<CodeError> ParseInput::parseOpaque(ContextPool &pool,
                                                 ContextPool::Purpose purpose,
                                                 AsmParserState &state) {
  auto knows = [&](StringRef dialect) { return pool.knows(dialect); };
  auto hasOp = [&](StringRef name) {
    std::shared_ptr<MLIRContext> any = pool.lendFor("", purpose);
    any->getOrLoadDialect(name.split('.').first);
    return RegisteredOperationName::lookup(name, any.get()).has_value();
  };
  OpaqueText text(plain, knows, hasOp, isSettled ? &facts : nullptr);
  Evidence evidence = !inspection           ? Evidence::Whole
                      : inspection->guesses ? Evidence::None
                                            : Evidence::Defined;
  for (UnknownDialect dialect : text.unknownDialects())
    if (auto begin = fromPlain(dialect.range.begin))
      dialects.push_back(
          {dialect.name, {*begin, *begin + dialect.range.size()}});
  auto parseWith = [&](std::vector<TextEdit> edits) {
    topModule = nullptr;
    state = AsmParserState();
    standIns = std::move(edits);
    withStandIns = applyEdits(plain, standIns);
    opaque = OffsetMap(standIns);
    context = pool.lendFor(parsedText(), purpose);
    return parseInContext(&state);
  };
  auto inPlain = [&](size_t offset) {
    return surroundings.before.size() + literals.forward(offset);
  };

  size_t mostRounds = std::clamp<size_t>(
      kMaxBytesForRounds / (plain.size() + 1), 4, kMaxRejectedOps);
  for (unsigned round = 0;; ++round) {
    facts = text.facts();
    if (std::optional<Doubt> doubt = text.analyze(evidence))
      return CodeError{doubt->reason, fromPlain(doubt->offset), true};
    std::optional<CodeError> error;
    if (std::vector<TextEdit> probes = text.editsWithProbes(); !probes.empty())
      if (error = parseWith(std::move(probes)); !error)
        text.takeTypes(*topModule);
    if (!error)
      error = parseWith(text.edits());

    Operation *invalid = nullptr;
    if (!error && (isSettled || !(error = verify())))
      return std::nullopt;
    if (topModule && rootOp) {
      invalid = firstInvalidOp(error->message);
      // An op that the parser added is the business of the one around it.
      while (invalid && invalid != rootOp && !state.getOpDef(invalid))
        invalid = invalid->getParentOp();
      if (const auto *definition = state.getOpDef(invalid))
        error->offset = offsetOf(definition->loc.Start);
    }
    if (isSettled || !error->offset ||
        !text.reject(inPlain(*error->offset), invalid, error->message,
                     tolerates(*error)))
      return error;
    for (Complaint &complaint : std::exchange(text.complaints, {})) {
      if (std::optional<size_t> offset = fromPlain(complaint.offset)) {
        complaint.offset = *offset;
        allComplaints.push_back(std::move(complaint));
      }
    }
    if (round == mostRounds)
      return CodeError{llvm::formatv("more than {0} known ops would have to "
                                     "be opaque",
                                     mostRounds),
                       error->offset, true};
  }
}

} // namespace mlir::assist
