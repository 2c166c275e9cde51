#include "transforms/reading/OpaqueText.h"
#include "mlir/IR/OpDefinition.h"
#include "transforms/reading/OpaqueOps.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/xxhash.h"

namespace mlir::assist {

static bool isUnknown(StringRef text, Token token, KnowsDialect knows) {
  StringRef dialect = dialectOf(text, token);
  return !dialect.empty() && !knows(dialect);
}

/// The same for two ops whose texts differ only in names, blanks and location.
static std::string hashOf(const Statement &op) {
  std::string spelling = op.name.text.str();
  int depth = 0;
  for (Token token : op.head) {
    if (token.is("loc") && depth == 0)
      break;
    depth += int(token.is("(")) - int(token.is(")"));
    spelling += ' ';
    spelling += token.kind == Token::Value ? "%" : token.text;
  }
  return llvm::utohexstr(llvm::xxh3_64bits(spelling));
}

bool OpaqueText::mayNeedStandIns(StringRef text, KnowsDialect knows) {
  for (Token token = lexAt(text, 0); token; token = lexAt(text, token.end()))
    if (isUnknown(text, token, knows))
      return true;
  return false;
}

OpaqueText::OpaqueText(StringRef text, KnowsDialect knows,
                       const OpaqueFacts *settled)
    : text(text), knows(knows), isSettled(settled),
      known(settled ? *settled : OpaqueFacts{true}),
      statements(splitStatements(text, knows)) {
  for (const Statement &statement : statements)
    if (statement.kind == Statement::Alias && mentionsUnknown(statement))
      unknownAliases[statement.name.text] = &statement;
  findMemorySpaces();
  if (!isSettled)
    rejectCallsAndReturns();
}

/// No verifier can follow these into an unknown op. There may be hundreds, too
/// many to wait for MLIR to reject each.
void OpaqueText::rejectCallsAndReturns() {
  auto isSymbol = [](Token token) { return token.kind == Token::Symbol; };
  auto declares = [](const Statement &op) {
    return op.opName().ends_with("func") || op.opName().ends_with("global") ||
           !op.regions.empty();
  };
  llvm::StringSet<> hidden;
  for (const Statement &op : llvm::drop_begin(statements))
    if ((op.isUnknown || op.parent->isUnknown) && declares(op))
      for (Token token : ArrayRef(op.head).take_front(3))
        if (isSymbol(token))
          hidden.insert(token.text);
  for (const Statement &op : llvm::drop_begin(statements)) {
    bool usesHidden = !declares(op) && llvm::any_of(op.head, [&](Token token) {
      return isSymbol(token) && hidden.contains(token.text);
    });
    if (!op.isUnknown && op.kind == Statement::Op &&
        (usesHidden || (op.parent->isUnknown && op.opName() == "func.return")))
      known.rejectedOps.insert(rejectionKey(op));
  }
}

bool OpaqueText::mentionsUnknown(const Statement &statement) const {
  return llvm::any_of(statement.head, [&](Token token) {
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
    while (const Statement *alias = unknownAliases.lookup(attribute.text)) {
      if (alias->head.size() < 2 || alias->range.end > attribute.begin)
        break;
      attribute = alias->head[1];
    }
    if (attribute.kind != Token::Alias || !isUnknown(text, attribute, knows))
      continue;
    spaceCandidates.push_back({{last.begin, end}, attribute.text});
    if (!isSettled && (commas > 1 || attribute.text.contains("space") ||
                       attribute.is("#hal.descriptor_type")))
      known.memorySpaces.insert(attribute.text);
  }
}

static bool holdsUnknownOp(const Statement &op) {
  return llvm::any_of(op.regions, [](const Statement::Body &region) {
    return llvm::any_of(region.statements, [](const Statement *nested) {
      return nested->isUnknown || holdsUnknownOp(*nested);
    });
  });
}

/// One `scf.forall.in_parallel` is told from another only by what it holds.
std::string OpaqueText::rejectionKey(const Statement &op) const {
  bool isForContents = knows(op.opName().split('.').first) &&
                       !mentionsUnknown(op) && holdsUnknownOp(op);
  return hashOf(op) + (isForContents ? "+" : "");
}

/// Ends the key of an op that is rejected only directly within an unknown op.
static constexpr char kForItsParent[] = "^";

bool OpaqueText::isOpaque(const Statement &op) const {
  if (op.isUnknown || known.rejectedOps.empty() || !op.parent)
    return op.isUnknown;
  // Such as `return`, which only the function's own parser would understand.
  bool isBare = op.name.kind == Token::Word && !op.name.text.contains('.') &&
                !op.name.is("module");
  std::string key = rejectionKey(op);
  return known.rejectedOps.contains(key) ||
         (op.parent->isUnknown &&
          known.rejectedOps.contains(key + kForItsParent)) ||
         (isBare && isOpaque(*op.parent));
}

std::optional<Doubt> OpaqueText::analyze() {
  readings = readOpaqueOps(
      statements.front(), [&](const Statement &op) { return isOpaque(op); },
      isSettled);
  return readings.doubt;
}

/// A bare name is in the dialect of the op around it.
static std::string fullName(const Statement &op) {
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

void OpaqueText::addProbes(const Statement &op, const OpaqueReading &reading,
                           std::vector<TextEdit> &edits) const {
  auto endOfRegionAfter = [](const Statement &owner, size_t offset) {
    auto isAbove = [&](const auto &region) {
      return region.range.end <= offset;
    };
    return llvm::partition_point(owner.regions, isAbove)->innerEnd;
  };
  for (const Statement::Result &group : op.results)
    edits.push_back(probeFor(group.name, group.count,
                             endOfRegionAfter(*op.parent, op.range.begin)));
  for (auto [token, role] : llvm::zip(op.head, reading.roles))
    if (role == OpaqueReading::Definition)
      edits.push_back(probeFor(token, 1, endOfRegionAfter(op, token.begin)));
}

// SSA names, labels and regions stay where they are, so that the parser's
// positions for them are the user's.
void OpaqueText::addStandIn(const Statement &op, const OpaqueReading &reading,
                            bool probing, std::vector<TextEdit> &edits) const {
  size_t done = probing ? op.range.begin : op.name.begin;
  std::string pending =
      llvm::formatv("{0} \"{1}\" \"{2}\" {3}", reading.standIn, fullName(op),
                    hashOf(op), reading.symbol);
  auto keep = [&](TextRange range, StringRef opening = "") {
    edits.push_back({{done, range.begin}, pending + " " + opening.str()});
    pending.clear();
    done = range.end;
  };
  auto region = op.regions.begin();
  for (auto [token, role] : llvm::zip(op.head, reading.roles)) {
    if (region != op.regions.end() && token.begin == region->range.begin) {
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
    for (const Statement::Result &group : op.results)
      results.push_back(types.lookup(group.name.begin));
  edits.push_back({{done, op.range.end},
                   pending + " -> (" + llvm::join(results, ", ") + ")"});
}

std::vector<TextEdit> OpaqueText::allEdits(bool probing) const {
  std::vector<TextEdit> edits, probes;
  for (const Statement &op : statements) {
    auto found = readings.ops.find(&op);
    if (found == readings.ops.end())
      continue;
    addStandIn(op, found->second, probing, edits);
    if (probing)
      addProbes(op, found->second, probes);
  }
  if (probing && probes.empty())
    return {};
  llvm::append_range(edits, probes);
  for (const SpaceOrLayout &space : spaceCandidates) {
    if (!known.memorySpaces.contains(space.attribute) ||
        readings.ops.contains(&statementAt(space.range.begin)))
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

/// The innermost one.
const Statement &OpaqueText::statementAt(size_t offset) const {
  const Statement *found =
      &*std::prev(llvm::partition_point(statements, [&](const Statement &op) {
        return op.range.begin <= offset;
      }));
  while (found->parent && found->range.end < offset)
    found = found->parent;
  return *found;
}

/// Whether a verifier may have objected to an opaque op that is near `op`.
static bool touchesOpaque(Operation *op, StringRef message) {
  // As its terminator, or among the few ops that its region may have.
  auto holdsOpaque = [&](Region &region) {
    return llvm::any_of(region.getOps(), [&](Operation &nested) {
      return isOpaque(&nested) &&
             (op->hasTrait<OpTrait::NoTerminator>() || !nested.getNextNode() ||
              nested.getNextNode() == &nested.getBlock()->back());
    });
  };
  auto isFromOpaque = [](Value value) {
    Operation *definer = value.getDefiningOp();
    return isOpaque(definer ? definer : value.getParentBlock()->getParentOp());
  };
  // The affine verifiers and a few others look at what defines an operand.
  return (isOpaque(op->getParentOp()) && message.contains("parent")) ||
         llvm::any_of(op->getRegions(), holdsOpaque) ||
         ((op->getName().getDialectNamespace() == "affine" ||
           message.contains("constant") || message.contains("defined")) &&
          llvm::any_of(op->getOperands(), isFromOpaque));
}

bool OpaqueText::refersToRejected(const Statement &op) const {
  return llvm::any_of(op.head, [&](Token token) {
    return token.kind == Token::Symbol &&
           llvm::any_of(readings.ops.keys(), [&](const Statement *other) {
             return llvm::any_of(
                 ArrayRef(other->head).take_front(3),
                 [&](Token name) { return name.is(token.text); });
           });
  });
}

bool OpaqueText::reject(size_t offset, Operation *op, StringRef message) {
  if (isSettled)
    return false;
  auto add = [&](const Statement *statement, const char *suffix = "") {
    return statement->kind == Statement::Op && statement->parent &&
           !readings.ops.contains(statement) &&
           known.rejectedOps.insert(rejectionKey(*statement) + suffix).second;
  };
  const Statement *statement = &statementAt(offset);
  // MLIR takes an unknown op in generic form for no affine scope.
  if (op && op->getName().getDialectNamespace() == "affine")
    for (const Statement *at = statement; at->parent; at = at->parent)
      if (isUnknown(text, at->name, knows) && add(at))
        return true;
  if (llvm::any_of(statement->regions, [&](const Statement::Body &region) {
        return region.range.contains(offset);
      }))
    return false;
  // A stand-in with regions is no terminator.
  if (readings.ops.contains(statement) && message.contains("no terminator"))
    return add(statement->parent);
  bool isExplained = op && touchesOpaque(op, message);
  if (!isExplained && !mentionsUnknown(*statement) &&
      !(op && refersToRejected(*statement)))
    return false;
  // A parser would give the parent another terminator, with another meaning.
  const Statement *parent = statement->parent;
  if (parent && !readings.ops.contains(parent) &&
      (op ? op->hasTrait<OpTrait::IsTerminator>()
          : statement->opName().ends_with("yield")))
    add(parent);
  bool isForParent = parent && parent->isUnknown && message.contains("parent");
  if (!add(statement, isForParent ? kForItsParent : ""))
    return false;
  if (!isExplained && mentionsUnknown(*statement))
    suspects.push_back({unwrapSpaces(message.str()), statement->name.begin});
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
  for (const Statement &statement : statements) {
    if (statement.kind == Statement::Op)
      note(statement.name);
    for (Token token : statement.head)
      if (token.kind == Token::Alias)
        note(token);
  }
  return found;
}

} // namespace mlir::assist
