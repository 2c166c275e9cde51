// The part of `ParseInput` for code with unknown dialects.

#include "mlir/AsmParser/AsmParserState.h"
#include "mlir/IR/Diagnostics.h"
#include "transforms/reading/ParseInput.h"
#include "llvm/Support/FormatVariadic.h"

namespace mlir::assist {

/// Each costs two more parses.
constexpr unsigned kMaxRejectedOps = 64;

std::vector<TextEdit> ParseInput::opaqueEdits() const {
  assert(!surroundings.isFunction && "the edits may reach the surroundings");
  std::vector<TextEdit> edits = standIns;
  for (TextEdit &edit : edits)
    edit.range = {literals.backward(edit.range.begin),
                  literals.backward(edit.range.end)};
  return edits;
}

/// The op that the verifier rejects. This takes the ops' locations away.
Operation *ParseInput::firstInvalidOp(std::string &message) const {
  rootOp->walk([](Operation *op) {
    op->setLoc(OpaqueLoc::get<Operation *>(op, op->getContext()));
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
  OpaqueText text(plain, knows, isSettled ? &facts : nullptr);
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

  for (unsigned round = 0;; ++round) {
    facts = text.facts();
    if (std::optional<Doubt> doubt = text.analyze())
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
        !text.reject(inPlain(*error->offset), invalid, error->message))
      return error;
    for (Doubt &suspect : std::exchange(text.suspects, {}))
      suspectOps.push_back(
          {suspect.reason, fromPlain(suspect.offset).value_or(0)});
    if (round == kMaxRejectedOps)
      return CodeError{llvm::formatv("more than {0} known ops are not valid "
                                     "without the unknown dialects",
                                     kMaxRejectedOps),
                       error->offset, true};
  }
}

} // namespace mlir::assist
