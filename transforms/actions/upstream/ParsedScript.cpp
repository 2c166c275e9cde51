#include "transforms/actions/upstream/ParsedScript.h"
#include "mlir/AsmParser/AsmParser.h"
#include "mlir/Dialect/Transform/IR/TransformDialect.h"
#include "mlir/Dialect/Transform/Interfaces/TransformInterfaces.h"
#include "mlir/IR/AsmState.h"
#include "mlir/IR/Verifier.h"
#include "transforms/syntax/Brackets.h"

namespace mlir::assist {

constexpr llvm::StringLiteral kBufferName = "mlir-assist script";

bool isScriptStep(Operation *op) {
  // The one op beside the patterns is found by its position.
  return isa<transform::TransformOpInterface>(op) &&
         isa<transform::TransformOpInterface>(op->getParentOp()) &&
         op->getParentOp()->getName().getStringRef() !=
             "transform.with_pdl_patterns";
}

ParsedScript::ParsedScript(const EmbeddedScript &script, MLIRContext *context)
    : script(script), source(script.aliases + script.text),
      top(ModuleOp::create(UnknownLoc::get(context))) {
  // MLIR counts only LF as a line break.
  std::ranges::replace(source, '\r', '\n');
  buffer.AddNewSourceBuffer(
      llvm::MemoryBuffer::getMemBuffer(source, kBufferName), SMLoc());
}

LogicalResult ParsedScript::parse() {
  MLIRContext *context = top->getContext();
  context->loadDialect<transform::TransformDialect>();
  if (findTooDeepBracket(source))
    return top->emitError("the script's brackets are nested too deep");
  if (failed(parseAsmSourceFile(
          buffer, top->getBody(),
          ParserConfig(context, /*verifyAfterParse=*/false), &state)))
    return failure();
  module()->setAttr(transform::TransformDialect::kWithNamedSequenceAttrName,
                    UnitAttr::get(context));
  for (const AsmParserState::OperationDefinition &op : state.getOpDefs()) {
    auto [line, column] = buffer.getLineAndColumn(op.loc.Start);
    op.op->setLoc(FileLineColLoc::get(context, kBufferName, line, column));
  }
  // An op that MLIR does not know would pass, and then crash the interpreter.
  WalkResult known = top->walk([](Operation *op) -> WalkResult {
    if (op->isRegistered())
      return success();
    return op->emitOpError("is not a known transform op");
  });
  return known.wasInterrupted() ? failure() : verify(*top);
}

Operation *ParsedScript::entry() const {
  Operation *named = nullptr, *unnamed = nullptr;
  module()->walk<WalkOrder::PreOrder>([&](transform::TransformOpInterface op) {
    auto name = op->getAttrOfType<StringAttr>(SymbolTable::getSymbolAttrName());
    if (!named && name && name == script.entry && !op->getRegion(0).empty())
      named = op;
    if (!unnamed && !name && op->getNumRegions() > 0)
      unnamed = op;
    return WalkResult::skip();
  });
  return named ? named : unnamed;
}

size_t ParsedScript::offsetOf(SMLoc position) const {
  size_t offset = position.getPointer() - source.data();
  return script.begin + offset - std::min(offset, script.aliases.size());
}

std::optional<TextRange> ParsedScript::rangeOf(Location location) const {
  auto place = location->findInstanceOf<FileLineColLoc>();
  if (!place || place.getFilename() != kBufferName)
    return std::nullopt;
  SMLoc position =
      const_cast<llvm::SourceMgr &>(buffer).FindLocForLineAndColumn(
          1, place.getLine(), place.getColumn());
  size_t begin = position.isValid() ? offsetOf(position) : script.begin;
  return TextRange{begin,
                   script.begin + lineEnd(script.text, begin - script.begin)};
}

const AsmParserState::SMDefinition *
ParsedScript::definitionOf(Value handle) const {
  if (auto argument = dyn_cast<BlockArgument>(handle)) {
    const auto *block = state.getBlockDef(argument.getOwner());
    return block && argument.getArgNumber() < block->arguments.size()
               ? &block->arguments[argument.getArgNumber()]
               : nullptr;
  }
  auto result = cast<OpResult>(handle);
  if (const auto *op = state.getOpDef(result.getOwner()))
    for (const auto &group : llvm::reverse(op->resultGroups))
      if (group.startIndex <= result.getResultNumber())
        return &group.definition;
  return nullptr;
}

std::string ParsedScript::nameOf(Value handle) const {
  const AsmParserState::SMDefinition *definition = definitionOf(handle);
  if (!definition || !definition->loc.isValid())
    return "the result";
  std::string name(definition->loc.Start.getPointer(),
                   definition->loc.End.getPointer());
  if (Operation *op = handle.getDefiningOp()) {
    auto group = llvm::filter_to_vector(op->getResults(), [&](Value other) {
      return definitionOf(other) == definition;
    });
    if (group.size() > 1)
      name += "#" + std::to_string(llvm::find(group, handle) - group.begin());
  }
  return name;
}

bool ParsedScript::isOn(size_t cursor, SMRange name) const {
  return name.isValid() && offsetOf(name.Start) <= cursor &&
         cursor <= offsetOf(name.End);
}

bool ParsedScript::isOnUseOf(size_t cursor, Value handle) const {
  const AsmParserState::SMDefinition *definition = definitionOf(handle);
  return definition && llvm::any_of(definition->uses, [&](SMRange use) {
           return isOn(cursor, use);
         });
}

TextRange ParsedScript::linesOf(Operation *op) const {
  const auto *written = state.getOpDef(op);
  if (!written)
    return {};
  size_t begin = offsetOf(written->resultGroups.empty()
                              ? written->loc.Start
                              : written->resultGroups[0].definition.loc.Start);
  size_t end = offsetOf(written->scopeLoc.End);
  StringRef before = StringRef(script.text).take_front(begin - script.begin);
  return {script.begin + before.rtrim(" \t").size(),
          script.begin + lineEnd(script.text, end - script.begin)};
}

/// Between the ops of a block, it is the one above.
Operation *ParsedScript::opAt(size_t cursor) const {
  Operation *found = nullptr;
  module()->walk<WalkOrder::PreOrder>([&](Operation *op) {
    TextRange lines = linesOf(op);
    if (isa<ModuleOp>(op))
      return WalkResult::advance();
    if (lines.empty() || cursor < lines.begin ||
        (cursor > lines.end && isa<ModuleOp>(op->getParentOp())))
      return WalkResult::skip();
    found = op;
    size_t lastLine =
        script.begin + lineStart(script.text, lines.end - script.begin);
    bool isInside = cursor < lastLine || lastLine <= lines.begin;
    return isInside && cursor <= lines.end ? WalkResult::advance()
                                           : WalkResult::skip();
  });
  return found;
}

std::optional<ParsedScript::Stop> ParsedScript::stopAt(size_t cursor) const {
  Operation *op = opAt(cursor);
  if (!op)
    return std::nullopt;
  auto named = [&](ValueRange handles) {
    return llvm::filter_to_vector(handles, [&](Value handle) {
      return definitionOf(handle) && isOn(cursor, definitionOf(handle)->loc);
    });
  };
  auto runsSteps = [](Block &block) {
    return llvm::any_of(block, [](Operation &op) {
      return isScriptStep(&op) ||
             op.getName().getStringRef() == "transform.yield";
    });
  };
  for (Region &region : op->getRegions())
    for (Block &block : region)
      if (auto handles = named(block.getArguments());
          !handles.empty() && runsSteps(block))
        return Stop{&block, block.begin(), op, handles};

  // A list of patterns is one step.
  while (!runsSteps(*op->getBlock()) && !isa<ModuleOp>(op->getParentOp()))
    op = op->getParentOp();
  if (isa<ModuleOp>(op->getParentOp()))
    return std::nullopt;
  Stop stop{op->getBlock(), op->getIterator(), op, {}};
  for (Value operand : op->getOperands())
    if (isOnUseOf(cursor, operand) &&
        !llvm::is_contained(stop.handles, operand))
      stop.handles.push_back(operand);
  if (!stop.handles.empty() || !isScriptStep(op))
    return stop;
  ++stop.before;
  stop.handles = named(op->getResults());
  if (stop.handles.empty())
    stop.handles = op->getResults();
  return stop;
}

} // namespace mlir::assist
