#include "transforms/source/ParseInput.h"
#include "mlir/AsmParser/AsmParser.h"
#include "mlir/IR/Diagnostics.h"
#include "mlir/IR/Verifier.h"
#include "transforms/source/Lexer.h"
#include "transforms/source/StandIns.h"
#include "llvm/Support/FormatVariadic.h"
#include <set>

namespace mlir::assist {

constexpr size_t kMaxNesting = 512;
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

ParseInput::ParseInput(StringRef code, Surroundings around)
    : surroundings(std::move(around)), codeSize(code.size()) {
  std::string text = surroundings.before;
  size_t done = 0;
  for (const TextEdit &edit : literalStandIns(code)) {
    text += code.slice(done, edit.range.begin);
    standIns.push_back(
        {edit.range, {text.size(), text.size() + edit.text.size()}});
    text += edit.text;
    done = edit.range.end;
  }
  text += code.substr(done);
  text += surroundings.after;
  buffer.AddNewSourceBuffer(
      llvm::MemoryBuffer::getMemBufferCopy(text, kBufferName), SMLoc());
}

void eraseQuickly(Operation *op) {
  for (Region &region : op->getRegions()) {
    if (!region.hasOneBlock())
      continue;
    for (Operation &nested :
         llvm::make_early_inc_range(llvm::reverse(region.front()))) {
      eraseQuickly(&nested);
      if (nested.use_empty())
        nested.erase();
    }
  }
}

ParseInput::~ParseInput() {
  if (topModule)
    eraseQuickly(*topModule);
}

size_t ParseInput::offsetOf(SMLoc position) const {
  size_t offset =
      position.getPointer() - buffer.getMemoryBuffer(1)->getBufferStart();
  auto next = llvm::partition_point(standIns, [&](const StandIn &standIn) {
    return standIn.inBuffer.end <= offset;
  });
  if (next != standIns.end() && next->inBuffer.begin <= offset)
    return next->replaced.begin;
  if (next == standIns.begin())
    return offset - surroundings.before.size();
  return (next - 1)->replaced.end + (offset - (next - 1)->inBuffer.end);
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
            1, place.getLine(), 1);
    if (position.isValid() && offsetOf(position) <= codeSize)
      error->offset = offsetOf(position);
  });
  if (succeeded(work()))
    return std::nullopt;
  return error.value_or(CodeError{"MLIR gave no reason", std::nullopt});
}

/// MLIR's parser, verifier and printer all recurse. `<` counts only after a
/// name, where it cannot be a comparison.
static bool isNestedTooDeeply(StringRef text) {
  SmallVector<char> open;
  Token previous;
  for (Token token = lexAt(text, 0); token && open.size() <= kMaxNesting;
       previous = std::exchange(token, lexAt(text, token.end()))) {
    if (token.kind != Token::Punctuation)
      continue;
    if (token.opens() || (token.is("<") && previous.end() == token.begin))
      open.push_back(token.text.front());
    else if (!open.empty() &&
             (token.closes() || (token.is(">") && open.back() == '<')))
      open.pop_back();
  }
  return open.size() > kMaxNesting;
}

std::optional<CodeError> ParseInput::parse(ContextPool &pool,
                                           ContextPool::Purpose purpose,
                                           AsmParserState *state) {
  context = pool.lendFor(text(), purpose);
  return parseInContext(state);
}

bool ParseInput::parseBeside(const ParseInput &other, AsmParserState &state) {
  context = other.context;
  return !ContextPool::needsNewContext(text()) &&
         !text().contains("distinct[") && !parseInContext(&state);
}

std::optional<CodeError> ParseInput::parseInContext(AsmParserState *state) {
  if (isNestedTooDeeply(text()))
    return CodeError{
        llvm::formatv("brackets are nested more than {0} deep", kMaxNesting),
        std::nullopt};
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
