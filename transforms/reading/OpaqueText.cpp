#include "transforms/reading/OpaqueText.h"
#include "mlir/IR/OpDefinition.h"
#include "transforms/reading/Blame.h"
#include "transforms/reading/OpaqueOps.h"
#include "transforms/syntax/Brackets.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/xxhash.h"

namespace mlir::assist {

static bool isUnknown(StringRef text, Token token, const KnowsDialect &knows) {
  StringRef dialect = dialectOf(text, token);
  return !dialect.empty() && !knows(dialect);
}

/// The same for two ops whose texts differ only in names, blanks and location.
static std::string hashOf(const SyntaxNode &op) {
  std::string spelling = op.name().text.str();
  Brackets open;
  for (Token token : op.head()) {
    if (token.is("loc") && open.empty())
      break;
    if (token.is("(") || token.is(")"))
      open.take("", token);
    spelling += ' ';
    spelling += token.kind == Token::Value ? "%" : token.text;
  }
  return llvm::utohexstr(llvm::xxh3_64bits(spelling));
}

bool OpaqueText::mayNeedStandIns(StringRef text, const KnowsDialect &knows) {
  for (Token token = lexAt(text, 0); token; token = lexAt(text, token.end()))
    if (isUnknown(text, token, knows))
      return true;
  return false;
}

OpaqueText::OpaqueText(StringRef text, const KnowsDialect &knows,
                       std::function<bool(StringRef)> hasOp,
                       const OpaqueFacts *settled)
    : text(text), knows(knows), hasOp(std::move(hasOp)), isSettled(settled),
      known(settled ? *settled : OpaqueFacts{true}), tree(text, knows) {
  for (const SyntaxChunk &chunk : tree.chunks())
    chunk.walk([&](const SyntaxNode &node) {
      if (node.parent && node.kind != SyntaxNode::Resources)
        nodes.push_back(&node);
    });
  findUnknownAliases();
  findMemorySpaces();
  if (isSettled)
    return;
  rejectCallsAndReturns();
  for (const SyntaxNode &op : llvm::make_pointee_range(nodes))
    if (isUnknownTransformOp(op))
      known.rejectedOps.insert(rejectionKey(op));
}

/// Projects add their own ops to that dialect.
bool OpaqueText::isUnknownTransformOp(const SyntaxNode &op) const {
  return op.kind == SyntaxNode::Op && !op.isUnknown &&
         op.opName().starts_with("transform.") && !hasOp(op.opName());
}

void OpaqueText::findUnknownAliases() {
  for (const SyntaxChunk &chunk : tree.chunks())
    for (const SyntaxNode *alias : chunk.aliases)
      if (mentionsUnknown(*alias) ||
          known.rejectedAliases.contains(alias->name().text))
        unknownAliases[alias->name().text] = alias;
}

/// No verifier can follow these into an unknown op. There may be hundreds, too
/// many to wait for MLIR to reject each.
void OpaqueText::rejectCallsAndReturns() {
  auto declares = [](const SyntaxNode &op) {
    return op.opName().ends_with("func") || op.opName().ends_with("global") ||
           !op.regions().empty();
  };
  llvm::StringSet<> hidden;
  for (const SyntaxNode &op : llvm::make_pointee_range(nodes))
    if ((op.isUnknown || op.parent->isUnknown) && declares(op))
      if (Token symbol = op.symbol(); symbol.kind == Token::Symbol)
        hidden.insert(symbol.text);
  for (const SyntaxNode &op : llvm::make_pointee_range(nodes)) {
    bool usesHidden = !hidden.empty() && !declares(op) &&
                      llvm::any_of(op.head(), [&](Token token) {
                        return hidden.contains(token.text);
                      });
    if (!op.isUnknown && op.kind == SyntaxNode::Op &&
        (usesHidden || (op.parent->isUnknown && op.opName() == "func.return")))
      known.rejectedOps.insert(rejectionKey(op));
  }
}

bool OpaqueText::mentionsUnknown(const SyntaxNode &node) const {
  return llvm::any_of(node.head(), [&](Token token) {
    return token.kind == Token::Alias && (isUnknown(text, token, knows) ||
                                          unknownAliases.contains(token.text));
  });
}

/// In `memref<4xf32, #acme.attr>` the attribute may be a layout or a memory
/// space. It counts as a layout, of which nothing can be assumed, unless its
/// name or its place in another type shows otherwise.
void OpaqueText::findMemorySpaces() {
  for (Token token = lexAt(text, 0); token; token = lexAt(text, token.end())) {
    Token open = lexCodeAt(text, token.end());
    if (!token.is("memref") || !open.is("<"))
      continue;
    Token last, part = lexCodeAt(text, open.end());
    unsigned commas = part.is("*");
    size_t end = open.end();
    for (; part && !part.is(">") && !part.closes();
         part = lexCodeAt(text, end)) {
      end =
          part.opens() || part.is("<") ? skipBrackets(text, part) : part.end();
      if (part.is(","))
        ++commas, last = lexCodeAt(text, end);
    }
    Token attribute = last;
    while (const SyntaxNode *alias = unknownAliases.lookup(attribute.text)) {
      if (alias->range.end > attribute.begin)
        break;
      attribute = lexAt(text, alias->aliasValue().begin);
    }
    if (attribute.kind != Token::Alias || !isUnknown(text, attribute, knows))
      continue;
    spaceCandidates.push_back({{last.begin, end}, attribute.text});
    if (!isSettled && (commas > 1 || attribute.text.contains("space") ||
                       attribute.is("#hal.descriptor_type")))
      known.memorySpaces.insert(attribute.text);
  }
}

static bool holdsUnknownOp(const SyntaxNode &op) {
  return llvm::any_of(op.regions(), [](const SyntaxRegion &region) {
    return llvm::any_of(region.nodes(), [](const SyntaxNode &nested) {
      return nested.isUnknown || holdsUnknownOp(nested);
    });
  });
}

/// One `scf.forall.in_parallel` is told from another only by what it holds.
std::string OpaqueText::rejectionKey(const SyntaxNode &op) const {
  bool isForContents = knows(op.opName().split('.').first) &&
                       !mentionsUnknown(op) && holdsUnknownOp(op);
  return hashOf(op) + (isForContents ? "+" : "");
}

/// Ends the key of an op that is rejected only directly within an unknown op.
static constexpr char kForItsParent[] = "^";

bool OpaqueText::isOpaque(const SyntaxNode &op) const {
  if (op.isUnknown || known.rejectedOps.empty() || op.kind != SyntaxNode::Op)
    return op.isUnknown;
  // Such as `return`, which only the function's own parser would understand.
  bool isBare = op.name().kind == Token::Word &&
                !op.name().text.contains('.') && !op.name().is("module");
  std::string key = rejectionKey(op);
  return known.rejectedOps.contains(key) ||
         (op.parent->isUnknown &&
          known.rejectedOps.contains(key + kForItsParent)) ||
         (isBare && isOpaque(*op.parent));
}

std::optional<Doubt> OpaqueText::analyze(Evidence evidence) {
  skipsStrays = evidence == Evidence::None;
  readings = readOpaqueOps(
      tree, [&](const SyntaxNode &op) { return isOpaque(op); },
      isSettled ? Evidence::Local : evidence);
  return readings.doubt;
}

/// A bare name is in the dialect of the op around it.
static std::string fullName(const SyntaxNode &op) {
  StringRef name = op.opName(), around = op.parent->opName();
  return name.contains('.') || !around.contains('.')
             ? name.str()
             : (around.split('.').first + "." + name).str();
}

static TextEdit probeFor(Token name, unsigned count, size_t offset) {
  // The empty probe keeps a `return` from taking the name as its operand.
  std::string probe = llvm::formatv("\n{2} 0 {0}:{1} = {2} {3}", name.text,
                                    count, kProbeOp, name.begin);
  for (unsigned i = 0; i < count; ++i)
    probe += llvm::formatv(" {0}#{1}", name.text, i);
  return {{offset, offset}, probe + "\n"};
}

void OpaqueText::addProbes(const SyntaxNode &op, const OpaqueReading &reading,
                           std::vector<TextEdit> &edits) const {
  auto endOfRegionAfter = [](const SyntaxNode &owner, size_t offset) {
    auto isAbove = [&](const auto &region) {
      return region.range.end <= offset;
    };
    return llvm::partition_point(owner.regions(), isAbove)->innerEnd;
  };
  for (const SyntaxNode::Result &group : op.results())
    edits.push_back(probeFor(group.name, group.count,
                             endOfRegionAfter(*op.parent, op.range.begin)));
  for (auto [token, role] : reading.head)
    if (role == OpaqueReading::Definition)
      edits.push_back(probeFor(token, 1, endOfRegionAfter(op, token.begin)));
}

// SSA names, labels and regions stay where they are, so that the parser's
// positions for them are the user's.
void OpaqueText::addStandIn(const SyntaxNode &op, const OpaqueReading &reading,
                            bool probing, std::vector<TextEdit> &edits) const {
  size_t done = probing ? op.range.begin : op.name().begin;
  std::string pending =
      llvm::formatv("{0} \"{1}\" \"{2}\" {3}", reading.standIn, fullName(op),
                    hashOf(op), reading.symbol);
  auto keep = [&](TextRange range, StringRef opening = "") {
    edits.push_back({{done, range.begin}, pending + " " + opening.str()});
    pending.clear();
    done = range.end;
  };
  const SyntaxRegion *region = op.regions().begin();
  for (auto [token, role] : reading.head) {
    if (region != op.regions().end() && token.begin == region->range.begin) {
      keep((region++)->range);
    } else if (token.kind == Token::Label ||
               (role == OpaqueReading::Use && !probing)) {
      keep(token.range());
    } else if (role == OpaqueReading::Definition && !probing) {
      keep(token.range(), "(");
      pending = " : " + types.lookup(token.begin) + ")";
    }
  }
  SmallVector<std::string> results;
  if (!probing)
    for (const SyntaxNode::Result &group : op.results())
      results.push_back(types.lookup(group.name.begin));
  edits.push_back({{done, op.range.end},
                   pending + " -> (" + llvm::join(results, ", ") + ")"});
}

std::vector<TextEdit> OpaqueText::allEdits(bool probing) const {
  assert(!readings.doubt && "an op that is in doubt has no stand-in");
  std::vector<TextEdit> edits, probes;
  for (const auto &[op, reading] : readings.ops) {
    addStandIn(*op, reading, probing, edits);
    if (probing)
      addProbes(*op, reading, probes);
  }
  if (probing && probes.empty())
    return {};
  llvm::append_range(edits, probes);
  auto isRejectedAlias = [&](const SyntaxNode &node) {
    return node.kind == SyntaxNode::Alias &&
           known.rejectedAliases.contains(node.name().text);
  };
  for (const SyntaxNode &node : llvm::make_pointee_range(nodes)) {
    if (isRejectedAlias(node))
      edits.push_back(
          {{node.name().end(), node.range.end},
           llvm::formatv(" = {0}{1}<\"{2}\">", node.name().text.front(),
                         kAliasStandIn, hashOf(node))});
    if (skipsStrays && node.kind == SyntaxNode::Stray && node.regions().empty())
      edits.push_back({node.range, ""});
  }
  for (const SpaceOrLayout &space : spaceCandidates) {
    const SyntaxNode &node = tree.nodeAt(space.range.begin);
    if (!known.memorySpaces.contains(space.attribute) ||
        readings.ops.contains(&node) || isRejectedAlias(node) ||
        node.kind == SyntaxNode::Stray)
      continue;
    edits.push_back(
        {{space.range.begin, space.range.begin}, kSpaceOpening.str()});
    edits.push_back({{space.range.end, space.range.end}, "}"});
  }
  // A probe, which starts a line, comes after the end of the op before it.
  llvm::sort(edits, [](const TextEdit &a, const TextEdit &b) {
    return std::tuple(a.range.begin, a.range.end, a.text.starts_with('\n')) <
           std::tuple(b.range.begin, b.range.end, b.text.starts_with('\n'));
  });
  return edits;
}

void OpaqueText::takeTypes(Operation *probed) {
  probed->walk([&](Operation *op) {
    if (std::optional<size_t> offset = probeNumber(op)) {
      llvm::raw_string_ostream os(types[*offset] = "");
      llvm::interleaveComma(op->getResultTypes(), os);
    }
  });
}

bool OpaqueText::refersToRejected(const SyntaxNode &op) const {
  return llvm::any_of(op.head(), [&](Token token) {
    return token.kind == Token::Symbol &&
           llvm::any_of(readings.ops.keys(), [&](const SyntaxNode *other) {
             return other->symbol().unquoted() == token.unquoted();
           });
  });
}

bool OpaqueText::rejectAlias(const SyntaxNode &alias, StringRef message) {
  if (!known.rejectedAliases.insert(alias.name().text).second)
    return false;
  findUnknownAliases();
  // What such an op means for its users is not known either.
  for (const SyntaxNode &op : llvm::make_pointee_range(nodes))
    if (op.kind == SyntaxNode::Op && !op.isUnknown &&
        llvm::any_of(op.head(),
                     [&](Token token) { return token.is(alias.name().text); }))
      known.rejectedOps.insert(rejectionKey(op));
  complaints.push_back({message.str(), alias.range.begin, true});
  return true;
}

/// Gives the complaint about `op` to each op that MLIR would say the same of.
void OpaqueText::rejectAllLike(const SyntaxNode &op, StringRef message,
                               bool wasParsed) {
  bool isMissing = op.opName().contains('.') && !hasOp(op.opName());
  bool isAboutSpelling = !wasParsed && !message.contains('%');
  std::string key = rejectionKey(op);
  for (const SyntaxNode &other : llvm::make_pointee_range(nodes)) {
    if (other.kind != SyntaxNode::Op || other.opName() != op.opName() ||
        !(&other == &op || isMissing ||
          (isAboutSpelling && rejectionKey(other) == key)))
      continue;
    known.rejectedOps.insert(rejectionKey(other));
    complaints.push_back(
        {unwrapSpaces(message.str()), other.name().begin, true});
  }
}

bool OpaqueText::reject(size_t offset, Operation *op, StringRef message,
                        bool isTolerated) {
  assert(!isSettled && "settled facts take no more");
  auto add = [&](const SyntaxNode *node, const char *suffix = "") {
    return node->kind == SyntaxNode::Op && !readings.ops.contains(node) &&
           known.rejectedOps.insert(rejectionKey(*node) + suffix).second;
  };
  const SyntaxNode *node = &tree.nodeAt(offset);
  if (node->kind == SyntaxNode::Alias)
    return (isTolerated || mentionsUnknown(*node)) &&
           rejectAlias(*node, message);
  // MLIR takes an unknown op in generic form for no affine scope.
  if (op && op->getName().getDialectNamespace() == "affine")
    for (const SyntaxNode *at = node; at->parent; at = at->parent)
      if (isUnknown(text, at->name(), knows) && add(at))
        return true;
  if (llvm::any_of(node->regions(), [&](const SyntaxRegion &region) {
        return region.range.contains(offset);
      }))
    return false;
  Blame blame = op ? blameFor(op, message) : Blame::None;
  if (blame == Blame::BlockEnd)
    return add(node->parent);
  bool isExplained = blame != Blame::None;
  isExplained |= op && node->parent && node->parent->isModule &&
                 readings.ops.contains(node->parent);
  isExplained |= op && refersToRejected(*node) && !mentionsUnknown(*node);
  isExplained |= message.contains(kAliasStandIn);
  if (!isExplained && !isTolerated &&
      (!mentionsUnknown(*node) || isWrongInAnyVersion(message)))
    return false;
  // A parser would give the parent another terminator, with another meaning.
  const SyntaxNode *parent = node->parent;
  if (parent && !readings.ops.contains(parent) &&
      (op ? op->hasTrait<OpTrait::IsTerminator>()
          : node->opName().ends_with("yield")))
    add(parent);
  bool isForParent = blame == Blame::Parent && parent && parent->isUnknown;
  if (!add(node, isForParent ? kForItsParent : ""))
    return false;
  if (!isExplained && mentionsUnknown(*node))
    complaints.push_back(
        {unwrapSpaces(message.str()), node->name().begin, false});
  else if (!isExplained)
    rejectAllLike(*node, message, op);
  return true;
}

std::vector<UnknownDialect> OpaqueText::unknownDialects() const {
  std::vector<UnknownDialect> found;
  llvm::StringSet<> seen;
  auto note = [&](Token token) {
    StringRef dialect = dialectOf(text, token);
    if (isUnknown(text, token, knows) && seen.insert(dialect).second)
      found.push_back({dialect.str(), token.range()});
  };
  for (const SyntaxNode &node : llvm::make_pointee_range(nodes)) {
    if (node.kind == SyntaxNode::Op)
      note(node.name());
    if (isUnknownTransformOp(node) && seen.insert(node.opName()).second)
      found.push_back({node.opName().str(), node.name().range()});
    for (Token token : node.head())
      if (token.kind == Token::Alias)
        note(token);
  }
  return found;
}

} // namespace mlir::assist
