#include "transforms/source/ParseInput.h"
#include "mlir/AsmParser/AsmParser.h"
#include "mlir/AsmParser/AsmParserState.h"
#include "mlir/IR/Diagnostics.h"
#include "mlir/IR/Verifier.h"
#include "transforms/source/Lexer.h"
#include "transforms/source/StandIns.h"
#include "transforms/support/Syntax.h"
#include "llvm/Support/FormatVariadic.h"
#include <set>

namespace mlir::assist {

/// Each costs two more parses.
constexpr unsigned kMaxRejectedOps = 64;
static constexpr llvm::StringLiteral kBufferName = "mlir-assist unit";

/// The aliases that `roots` use, directly or not, in source order.
static std::set<size_t> usedAliases(StringRef document,
                                    const Outline::Chunk &chunk,
                                    SmallVector<StringRef> roots) {
  std::set<size_t> used;
  while (!roots.empty() && !chunk.aliases.empty()) {
    StringRef text = roots.pop_back_val();
    // A mention in a comment or a string would drag in an unrelated alias.
    for (Token token = lexAt(text, 0); token;
         token = lexAt(text, token.end())) {
      if (token.kind != Token::Alias)
        continue;
      auto found = chunk.aliasByName.find(token.text);
      if (found != chunk.aliasByName.end() && used.insert(found->second).second)
        roots.push_back(chunk.aliases[found->second].range.in(document));
    }
  }
  return used;
}

Surroundings Surroundings::of(StringRef document, Outline::Place place,
                              StringRef code) {
  Surroundings result;
  if (!place.function)
    return result;
  result.isFunction = true;
  std::string headers;
  for (auto index = place.function->module; index;
       index = place.chunk->modules[*index].parent) {
    const Outline::Module &module = place.chunk->modules[*index];
    StringRef header = module.header.in(document);
    StringRef footer = module.footer.in(document);
    if (footer.empty())
      footer = header.starts_with("\"") ? "}) : () -> ()" : "}";
    headers.insert(0, (header + "\n").str());
    result.after += ("\n" + footer).str();
    ++result.moduleDepth;
  }
  for (size_t index :
       usedAliases(document, *place.chunk, {code, headers, result.after})) {
    StringRef alias = place.chunk->aliases[index].range.in(document);
    result.before += applyEdits(alias, literalStandIns(alias)) + "\n";
  }
  result.before += headers;
  return result;
}

ParseInput::ParseInput(StringRef code, Surroundings around,
                       const OpaqueFacts *settled)
    : surroundings(std::move(around)), literals(code, literalStandIns(code)),
      plain(surroundings.before + literals.text + surroundings.after),
      isSettled(settled), facts(settled ? *settled : OpaqueFacts()) {
  // MLIR counts only LF as a line break.
  for (size_t at = 0; (at = plain.find('\r', at)) != plain.npos; ++at)
    if (plain[at + 1] != '\n')
      plain[at] = '\n';
}

bool eraseQuickly(Operation *op) {
  bool isEmptied = true;
  for (Region &region : op->getRegions()) {
    for (Block &block : llvm::reverse(region)) {
      for (Operation &nested : llvm::make_early_inc_range(llvm::reverse(block)))
        if (eraseQuickly(&nested) && nested.use_empty())
          nested.erase();
      // In invalid code, a value may be used above the op that it is in.
      isEmptied &= block.empty() &&
                   llvm::all_of(block.getArguments(),
                                [](Value value) { return value.use_empty(); });
    }
  }
  return isEmptied;
}

ParseInput::~ParseInput() {
  if (topModule)
    eraseQuickly(*topModule);
}

std::vector<TextEdit> ParseInput::opaqueEdits() const {
  std::vector<TextEdit> edits = opaque.edits();
  for (TextEdit &edit : edits)
    edit.range = {literals.toOriginal(edit.range.begin),
                  literals.toOriginal(edit.range.end)};
  return edits;
}

/// None for an offset in the surroundings.
std::optional<size_t> ParseInput::fromPlain(size_t offset) const {
  offset -= surroundings.before.size();
  if (offset > literals.text.size())
    return std::nullopt;
  return literals.toOriginal(offset);
}

size_t ParseInput::offsetOf(SMLoc position) const {
  return literals.toOriginal(
      opaque.toOriginal(position.getPointer() - parsedText().data()) -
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
          opaque.toOriginal(position.getPointer() - parsedText().data()));
  });
  if (succeeded(work()))
    return std::nullopt;
  return error.value_or(CodeError{"MLIR gave no reason", std::nullopt});
}

/// MLIR's parser, verifier and printer all recurse.
static bool isNestedTooDeeply(StringRef text) {
  std::string open;
  for (Token token = lexAt(text, 0); token && open.size() <= kMaxBracketDepth;
       token = lexAt(text, token.end())) {
    if (token.kind != Token::Punctuation)
      continue;
    if (token.opens() ||
        (token.is("<") && !text.substr(token.end()).starts_with("=")))
      open += token.text.front();
    else if (token.is(">") && open.ends_with('<'))
      open.pop_back();
    else if (token.closes()) // A `<` that is still open was a comparison.
      open.resize(open.empty()
                      ? 0
                      : std::min(open.find_last_not_of('<'), open.size() - 1));
  }
  return open.size() > kMaxBracketDepth;
}

std::optional<CodeError> ParseInput::parse(ContextPool &pool,
                                           ContextPool::Purpose purpose,
                                           AsmParserState *state) {
  if (isNestedTooDeeply(plain))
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
  (void)mlir::verify(rootOp);
  return invalid;
}

// Each known op that MLIR rejects because of something unknown becomes opaque
// too, and then all starts again.
std::optional<CodeError> ParseInput::parseOpaque(ContextPool &pool,
                                                 ContextPool::Purpose purpose,
                                                 AsmParserState &state) {
  auto knows = [&](StringRef dialect) { return pool.knows(dialect); };
  OpaqueText text(plain, knows, isSettled ? &facts : nullptr);
  for (UnknownDialect dialect : text.unknownDialects())
    if (auto begin = fromPlain(dialect.range.begin))
      dialects.push_back(
          {dialect.name, {*begin, *begin + dialect.range.size()}});
  auto parseWith = [&](ArrayRef<TextEdit> edits) {
    topModule = nullptr;
    state = AsmParserState();
    opaque = EditedText(plain, edits);
    context = pool.lendFor(parsedText(), purpose);
    return parseInContext(&state);
  };
  auto inPlain = [&](size_t offset) {
    return surroundings.before.size() + literals.toEdited(offset);
  };

  for (unsigned round = 0;; ++round) {
    facts = text.facts();
    if (std::optional<Doubt> doubt = text.analyze())
      return CodeError{doubt->reason, fromPlain(doubt->offset), true};
    std::optional<CodeError> error;
    if (std::vector<TextEdit> probes = text.editsWithProbes(); !probes.empty())
      if (error = parseWith(probes); !error)
        text.takeTypes(*topModule);
    if (!error)
      error = parseWith(text.edits());

    Operation *invalid = nullptr;
    if (!error && (isSettled || !(error = verify())))
      return std::nullopt;
    if (topModule && rootOp) {
      invalid = firstInvalidOp(error->message);
      if (const auto *definition = state.getOpDef(invalid))
        error->offset = offsetOf(definition->loc.Start);
    }
    if (!error->offset ||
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

bool ParseInput::parseBeside(const ParseInput &other, AsmParserState &state) {
  context = other.context;
  return !other.hasOpaqueParts() && !ContextPool::needsNewContext(plain) &&
         !StringRef(plain).contains("distinct[") && !isNestedTooDeeply(plain) &&
         !parseInContext(&state);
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
  for (unsigned i = 0; surroundings.isFunction && i <= surroundings.moduleDepth;
       ++i) {
    if (rootOp->getNumRegions() != 1 || !rootOp->getRegion(0).hasOneBlock() ||
        !llvm::hasSingleElement(rootOp->getRegion(0).front()))
      return CodeError{"expected a single function", 0};
    rootOp = &rootOp->getRegion(0).front().front();
  }
  return std::nullopt;
}

std::optional<CodeError> ParseInput::verify() const {
  return firstError([&] { return mlir::verify(rootOp); });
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
