#include "transforms/reading/OpaqueReading.h"
#include "transforms/reading/OpaqueOps.h"
#include "transforms/syntax/Scopes.h"
#include "llvm/Support/FormatVariadic.h"

namespace mlir::assist {
namespace {

/// Each needs a type in the stand-in's text.
constexpr unsigned kMaxResultsInGroup = 1 << 16;

constexpr char kUseOrDefinition[] =
    "cannot tell whether {0} defines or uses {1}";

struct Reader {
  void read(const SyntaxNode &node);
  void readHead(const SyntaxNode &op);
  StringRef chooseStandIn(const SyntaxNode &op, bool hasSignature) const;
  void checkTerminators(const SyntaxRegion &region);
  void checkGuesses(const SyntaxNode &op);
  void doubt(const SyntaxNode &op, Token token, const char *format);

  const Scopes &scopes;
  function_ref<bool(const SyntaxNode &)> isOpaque;
  Evidence evidence;
  OpaqueReadings &result;
};

void Reader::doubt(const SyntaxNode &op, Token token, const char *format) {
  if (!result.doubt && evidence != Evidence::None)
    result.doubt = {
        llvm::formatv(/*Validate=*/false, format, op.opName(), token.text),
        token.begin};
}

/// Each of several blocks needs a terminator, and a stand-in with regions is
/// none.
void Reader::checkTerminators(const SyntaxRegion &region) {
  SmallVector<SyntaxBlock, 1> blocks = region.blocks();
  for (const SyntaxBlock &block : blocks) {
    const SyntaxNode *last = block.ops.empty() ? nullptr : block.ops.back();
    if (blocks.size() > 1 && last && !last->regions().empty() &&
        result.ops.contains(last))
      doubt(*last, last->name(),
            "{0} both has regions and ends one of several blocks");
  }
}

StringRef Reader::chooseStandIn(const SyntaxNode &op, bool hasSignature) const {
  if (op.regions().empty())
    return kOpenOp;
  if (!scopes.captures(op)) {
    bool inModule =
        !op.parent->parent ||
        (op.parent->opName().ends_with("module") && !isOpaque(*op.parent));
    return inModule && hasSignature ? kFunctionOp : kIsolatedOp;
  }
  // A new scope would turn the loop's counter into a symbol.
  for (const SyntaxNode *around = op.parent; around; around = around->parent)
    if (around->opName().starts_with("affine."))
      return kNestedOp;
  return kOpenOp;
}

void Reader::readHead(const SyntaxNode &op) {
  if (std::optional<Token> end = op.doubtfulEnd())
    doubt(op, *end, "cannot tell whether {0} ends before `{1}`");
  for (const SyntaxNode::Result &group : op.results())
    if (group.count == 0 || group.count > kMaxResultsInGroup)
      result.doubt = {llvm::formatv("{0} cannot have that many results in {1}",
                                    op.opName(), group.name.text),
                      group.name.begin};

  OpaqueReading &reading = result.ops[&op];
  bool hasOperands = false;
  for (Token token : op.head()) {
    reading.head.push_back({token, OpaqueReading::Text});
    if (token.kind != Token::Value)
      continue;
    const LocalName &name = *scopes.nameAt(token.begin);
    if (name.role != LocalName::Parameter && name.definition)
      reading.head.back().role = name.role == LocalName::Use
                                     ? OpaqueReading::Use
                                     : OpaqueReading::Definition;
    hasOperands |= name.role == LocalName::Use;
    if ((name.doubt == LocalName::NotInScope &&
         (name.definition || evidence != Evidence::Defined)) ||
        name.doubt == LocalName::Assigned)
      doubt(op, token, kUseOrDefinition);
    if (name.doubt == LocalName::Shared)
      doubt(op, token, "{0} gives {1} to several regions");
  }
  Token symbol = hasOperands ? Token() : signatureName(op);
  reading.standIn = chooseStandIn(op, bool(symbol));
  if (symbol &&
      (reading.standIn == kFunctionOp || reading.standIn == kIsolatedOp))
    reading.symbol = ("@" + symbol.text.ltrim('@')).str();
}

/// The doubts that code elsewhere raises or settles.
void Reader::checkGuesses(const SyntaxNode &op) {
  for (auto [token, role] : result.ops[&op].head) {
    if (role == OpaqueReading::Text)
      continue;
    LocalName::Doubt kind = scopes.nameAt(token.begin)->doubt;
    if (kind == LocalName::DefinedBelow)
      doubt(op, token, kUseOrDefinition);
    if (kind == LocalName::Shadowed)
      doubt(op, token,
            "cannot tell whether {0} defines {1} anew for its region");
  }
}

void Reader::read(const SyntaxNode &node) {
  bool needsStandIn = isOpaque(node);
  if (needsStandIn)
    readHead(node);
  for (const SyntaxRegion &region : node.regions()) {
    for (const SyntaxNode &nested : region.nodes())
      read(nested);
    checkTerminators(region);
  }
  if (needsStandIn && evidence != Evidence::Local)
    checkGuesses(node);
}

} // namespace

OpaqueReadings readOpaqueOps(const SyntaxTree &tree,
                             function_ref<bool(const SyntaxNode &)> isOpaque,
                             Evidence evidence) {
  OpaqueReadings result;
  for (const SyntaxChunk &chunk : tree.chunks())
    Reader{Scopes(chunk, isOpaque), isOpaque, evidence, result}.read(chunk);
  return result;
}

} // namespace mlir::assist
