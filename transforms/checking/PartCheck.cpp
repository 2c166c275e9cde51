#include "transforms/checking/PartCheck.h"
#include "mlir/AsmParser/AsmParserState.h"
#include "transforms/editing/Fixes.h"
#include "transforms/legality/DeadOps.h"
#include "transforms/reading/Blame.h"
#include "transforms/reading/OpaqueOps.h"
#include "transforms/syntax/Brackets.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Config/llvm-config.h"

namespace mlir::assist {
namespace {

constexpr char kUndeclared[] = "use of undeclared SSA value name",
               kNoBlock[] = "reference to an undefined block";

/// The findings of one parse.
struct Reader : PartCheck {
  std::vector<Finding> read();
  TextRange tokenAt(size_t offset) const;
  std::string withName(StringRef message, size_t offset) const;
  std::string withOperandName(StringRef message, size_t offset) const;
  void addUndefinedNames();
  void addComplaints();
  void addUnusedValues();
  std::optional<size_t> endOfHalfTypedOpAbove(size_t offset) const;
  void addError(const CodeError &error);
  bool hasErrorAt(size_t offset) const;

  ParseInput input{cutout.text, {.isForeign = !tool.empty()}};
  AsmParserState state = {};
  std::vector<Finding> found = {};
};

/// MLIR points at the end of a line if what it misses should come there.
TextRange Reader::tokenAt(size_t offset) const {
  Token token = lexAt(cutout.text, offset);
  return token.begin == offset && token.kind != Token::Comment
             ? token.range()
             : TextRange{offset, offset};
}

bool Reader::hasErrorAt(size_t offset) const {
  return llvm::any_of(found, [&](const Finding &finding) {
    return finding.severity == Finding::Error && finding.range.begin == offset;
  });
}

/// MLIR's message leaves out the name, and it suggests no other.
std::string Reader::withName(StringRef message, size_t offset) const {
  Token token = source.tokenAt(cutout.toDocument(offset));
  std::string text = (message + " '" + token.group() + "'").str();
  std::string nearest = nearestName(source, token);
  if (!nearest.empty() &&
      token.group().edit_distance(nearest) <= 1 + nearest.size() / 4)
    text += "; did you mean '" + nearest + "'?";
  return text;
}

/// Makes "operand #1 (%b)" of "operand #1".
std::string Reader::withOperandName(StringRef message, size_t offset) const {
  StringRef rest = message.split("operand #").second;
  unsigned index = 0;
  if (rest.consumeInteger(10, index) || !input.root())
    return message.str();
  auto op = llvm::find_if(state.getOpDefs(), [&](const auto &definition) {
    return input.offsetOf(definition.loc.Start) == offset;
  });
  // A terminator's operand may be reported at the op around it, and the
  // reverse.
  if (op == state.getOpDefs().end() || index >= op->op->getNumOperands() ||
      op->op->getNumRegions() > 0)
    return message.str();
  Value operand = op->op->getOperand(index);
  ArrayRef<llvm::SMRange> uses;
  if (auto argument = dyn_cast<BlockArgument>(operand)) {
    const auto *block = state.getBlockDef(argument.getOwner());
    if (block && argument.getArgNumber() < block->arguments.size())
      uses = block->arguments[argument.getArgNumber()].uses;
  } else if (const auto *definer = state.getOpDef(operand.getDefiningOp())) {
    for (const auto &group : definer->resultGroups)
      if (group.startIndex <= cast<OpResult>(operand).getResultNumber())
        uses = group.definition.uses;
  }
  if (uses.empty())
    return message.str();
  StringRef name = lexAt(cutout.text, input.offsetOf(uses[0].Start)).group();
  return (message.drop_back(rest.size()) + " (" + name + ")" + rest).str();
}

void Reader::addUndefinedNames() {
  constexpr size_t kMost = 20;
  for (const LocalName &name : source.scopesAt(part.range.begin).names()) {
    size_t begin = name.token.begin, offset = cutout.fromDocument(begin);
    if (name.definition || name.token.text.size() < 2 ||
        cutout.toDocument(offset) != begin || !cutout.owns(offset) ||
        found.size() == kMost)
      continue;
    // A declaration may name its arguments in any way.
    const SyntaxNode &op = *name.node;
    if (op.isUnknown && op.results().empty() && op.symbol() &&
        (&op == &part || op.parent->isModule || !op.parent->parent))
      continue;
    const char *message =
        name.token.kind == Token::Label ? kNoBlock : kUndeclared;
    found.push_back(
        {Finding::Error, tokenAt(offset), withName(message, offset), message});
  }
}

/// MLIR may print an op, and the user never wrote the stand-ins in it.
std::string withoutStandIns(StringRef message, bool hasStandIns) {
  if (!hasStandIns || !message.contains(kStandInMark))
    return message.str();
  message = message.split('\n').first;
  return message.contains(kStandInMark) ? "this op is not valid"
                                        : message.str();
}

std::string forOtherVersion(StringRef message, StringRef tool) {
  return llvm::formatv("{0} [MLIR {1}; this file is for {2}]", message,
                       LLVM_VERSION_MAJOR, tool);
}

void Reader::addComplaints() {
  for (const UnknownDialect &unknown : input.unknownDialects()) {
    if (!cutout.owns(unknown.range.begin))
      continue;
    bool isOp = StringRef(unknown.name).contains('.');
    found.push_back(
        {.severity = Finding::Hint,
         .range = unknown.range,
         .message = isOp
                        ? "the op '" + unknown.name +
                              "' is not loaded, so it is opaque and not checked"
                        : "the dialect '" + unknown.name +
                              "' is not loaded, so its ops are opaque and not "
                              "checked",
         .unknownName = unknown.name});
  }
  for (const Complaint &complaint : input.complaints()) {
    if (!cutout.owns(complaint.offset))
      continue;
    std::string message = withoutStandIns(complaint.message, true);
    if (complaint.isTolerated && !tool.empty())
      found.push_back({Finding::Warning, tokenAt(complaint.offset),
                       forOtherVersion(message, tool), message});
    else
      found.push_back({Finding::Hint, tokenAt(complaint.offset),
                       "this is opaque, since it is not valid without the "
                       "dialects that are not loaded: " +
                           message});
  }
}

void Reader::addUnusedValues() {
  constexpr size_t kMost = 200;
  for (const AsmParserState::OperationDefinition &it : state.getOpDefs()) {
    if (found.size() >= kMost || it.resultGroups.empty() ||
        !hasOnlyUnusedResults(it.op) ||
        !cutout.owns(input.offsetOf(it.loc.Start)) ||
        llvm::errorToBool(proveCanGoIfUnused(it.op)))
      continue;
    for (const auto &group : it.resultGroups) {
      TextRange name = tokenAt(input.offsetOf(group.definition.loc.Start));
      found.push_back(
          {Finding::Unused, name, name.in(cutout.text).str() + " is not used"});
    }
  }
}

/// After `%a,` MLIR takes the next line's result for an operand, and fails
/// there.
std::optional<size_t> Reader::endOfHalfTypedOpAbove(size_t offset) const {
  size_t at = cutout.toDocument(offset);
  const SyntaxNode &node = source.tree().nodeAt(at);
  if (!node.parent || at > node.name().end())
    return std::nullopt;
  for (const SyntaxRegion &region : node.parent->regions())
    for (const SyntaxNode &op : region.nodes())
      if (std::optional<Token> next =
              op.isUnknown || op.isFunction ? std::nullopt : op.doubtfulEnd();
          next && &op != &node && next->begin == node.range.begin)
        return cutout.fromDocument(op.range.end - 1) + 1;
  return std::nullopt;
}

void Reader::addError(const CodeError &error) {
  size_t start = cutout.inspection.root.value_or(0);
  size_t offset = error.offset.value_or(start);
  std::string message = withoutStandIns(error.message, input.hasOpaqueParts());
  // MLIR renames a resource that the context has seen before.
  std::string shown =
      withOperandName(StringRef(message).split(" for key '").first, offset);
  if (part.isFunction) {
    size_t end = start + part.range.size();
    if (offset >= end && !part.regions().empty() &&
        !part.regions().back().isClosed()) {
      size_t brace = cutout.fromDocument(part.regions().back().range.begin);
      return found.push_back(
          {Finding::Error, {brace, brace + 1}, "this '{' is never closed"});
    }
    // The parser has run on past the end.
    if (offset >= end && offset <= lexCodeAt(cutout.text, end).end() &&
        !input.root())
      offset = end;
    if (offset == start && cutout.lacksParent &&
        StringRef(message).contains("parent"))
      return;
  }
  if (!cutout.owns(offset) || hasErrorAt(offset))
    return;
  if (error.isDoubt)
    return found.push_back({Finding::Hint, tokenAt(offset),
                            shown + ", so this " +
                                (part.isFunction ? "function" : "code") +
                                " is not checked"});

  if (auto end = input.root() ? std::nullopt : endOfHalfTypedOpAbove(offset))
    return found.push_back(
        {Finding::Error, {*end, *end}, "this op is not complete"});

  Finding finding{Finding::Error, tokenAt(offset), shown, message};
  if (message == kUndeclared || message == kNoBlock) {
    finding.message = withName(message, offset);
  } else if (!tool.empty() && !isWrongInAnyVersion(message)) {
    finding.severity = Finding::Warning;
    finding.message = forOtherVersion(shown, tool);
  }
  for (const Doubt &note : error.notes)
    if (cutout.owns(note.offset) &&
        !StringRef(note.reason).contains(kStandInMark))
      finding.notes.push_back({tokenAt(note.offset), note.reason});
  // Its stand-in has not satisfied MLIR either.
  if (finding.severity == Finding::Error ||
      llvm::none_of(found, [&](const Finding &other) {
        return other.severity == Finding::Warning &&
               other.range.begin == offset;
      }))
    found.push_back(std::move(finding));
}

std::vector<Finding> Reader::read() {
  std::optional<CodeError> error =
      input.inspect(pool, cutout.inspection, state);
  // Where a name is undefined, MLIR fails or is not asked.
  if (error || input.hasOpaqueParts())
    addUndefinedNames();
  // MLIR takes unknown ops in generic form, so they need no hint.
  if (input.hasOpaqueParts() || (error && error->isDoubt))
    addComplaints();
  if (error)
    addError(*error);
  // The use may be in the code that is wrong.
  else if (llvm::all_of(found, [](const Finding &it) {
             return it.severity != Finding::Error;
           }))
    addUnusedValues();
  return std::move(found);
}

} // namespace

std::vector<Finding> PartCheck::run() {
  if (std::optional<size_t> bracket = findTooDeepBracket(cutout.text)) {
    if (!cutout.owns(*bracket))
      return {};
    return {{Finding::Error,
             {*bracket, *bracket + 1},
             llvm::formatv("brackets nest deeper than the limit of {0}, so "
                           "this code is not checked",
                           kMaxBracketDepth)}};
  }
  std::vector<Finding> found = Reader{*this}.read();
  auto isFromMlir = [](const Finding &it) {
    return it.unknownName.empty() && it.severity != Finding::Unused;
  };
  if (llvm::none_of(found, isFromMlir) ||
      !ContextPool::needsNewContext(cutout.text))
    return found;
  pool.renew(ContextPool::Diagnosing);
  return Reader{*this}.read();
}

} // namespace mlir::assist
