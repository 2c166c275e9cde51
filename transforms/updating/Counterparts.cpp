#include "transforms/updating/Counterparts.h"
#include "transforms/updating/Check.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include <set>

namespace mlir::assist {
namespace {

/// Values and labels are the offsets of their definitions.
using Names = SmallVector<size_t, 2>;

struct Op {
  const SyntaxNode *node;
  StringRef mnemonic;
  /// Among the ops with its mnemonic.
  size_t ordinal;
  Names operands, results, arguments, labels;
  Op *partner = nullptr;

  bool isLeaf() const { return operands.empty() && node->regions().empty(); }
};

struct Side {
  explicit Side(Counterparts::Code code);

  const Scopes &scopes;
  std::deque<Op> ops;
  llvm::StringMap<std::vector<Op *>> byMnemonic;
  DenseMap<size_t, Op *> producers;
  DenseMap<size_t, size_t> partners;
};

Side::Side(Counterparts::Code code) : scopes(code.scopes) {
  DenseMap<const SyntaxNode *, Op *> byNode;
  auto add = [&](const SyntaxNode &node) {
    if (node.kind != SyntaxNode::Op)
      return;
    std::vector<Op *> &alike = byMnemonic[mnemonicOf(node.opName())];
    byNode[&node] =
        &ops.emplace_back(&node, mnemonicOf(node.opName()), alike.size());
    alike.push_back(&ops.back());
  };
  if (code.root.parent)
    code.root.walk(add);
  else
    code.root.walkOutline([&](const SyntaxNode &node) {
      if (!node.isFunction && !node.isModule)
        add(node);
    });

  ArrayRef<LocalName> names = scopes.names();
  const LocalName *name = llvm::partition_point(names, [&](const auto &name) {
    return name.token.begin < code.root.range.begin;
  });
  for (; name != names.end() && code.root.range.contains(name->token.begin);
       ++name) {
    Op *op =
        byNode.lookup(name->node->kind == SyntaxNode::Label ? name->node->parent
                                                            : name->node);
    if (!op || !name->definition)
      continue;
    if (name->role == LocalName::Result) {
      op->results.push_back(*name->definition);
      producers[*name->definition] = op;
    } else if (name->role == LocalName::Label) {
      op->labels.push_back(*name->definition);
    } else if (name->role != LocalName::Use) {
      op->arguments.push_back(*name->definition);
    } else if (name->token.kind == Token::Value) {
      op->operands.push_back(*name->definition);
    }
  }
}

/// The words, strings and numbers in an op, however the numbers are spelled.
std::set<std::string> literalsOf(const Op &op) {
  std::set<std::string> literals;
  bool isNegative = false;
  for (Token token : op.node->head()) {
    double number;
    if (token.kind == Token::Word && llvm::to_float(token.text, number))
      literals.insert(llvm::utohexstr(
          llvm::bit_cast<uint64_t>(isNegative ? -number : number)));
    else if (token.kind != Token::Punctuation && token.kind != Token::Value)
      literals.insert(token.text.str());
    isNegative = token.is("-");
  }
  return literals;
}

class Matcher {
public:
  Matcher(Counterparts::Code output, Counterparts::Code source)
      : output(output), source(source) {}

  void pairFunctions();
  void pairByOperands();
  void pairByUsers();

  Side output, source;

private:
  /// How many ops are tried for one, so that a long function stays linear.
  static constexpr size_t kMaxCandidates = 64;

  void pairNames(size_t printed, size_t written);
  void pairOps(Op &printed, Op &written);
  size_t likeness(const Op &printed, const Op &written);
};

void Matcher::pairNames(size_t printed, size_t written) {
  if (output.partners.try_emplace(printed, written).second)
    source.partners.try_emplace(written, printed);
}

void Matcher::pairOps(Op &printed, Op &written) {
  printed.partner = &written;
  written.partner = &printed;
  // `%a, %b` may be printed as `%0:2`, and the reverse.
  if (printed.results.size() == written.results.size() ||
      written.results.size() == 1 || printed.results.size() == 1)
    for (auto [result, other] : llvm::zip(printed.results, written.results))
      pairNames(result, other);
  if (printed.arguments.size() == written.arguments.size())
    for (auto [argument, other] :
         llvm::zip(printed.arguments, written.arguments))
      pairNames(argument, other);
  // Only one of the two may spell out the label of the entry block.
  if (std::abs(int(printed.labels.size()) - int(written.labels.size())) <= 1)
    for (auto [label, other] : llvm::zip(llvm::reverse(printed.labels),
                                         llvm::reverse(written.labels)))
      pairNames(label, other);
}

void Matcher::pairFunctions() {
  Op &printed = output.ops.front(), &written = source.ops.front();
  pairOps(printed, written);
  // A pass may add arguments or blocks. The first ones stay, if their types do.
  auto typeAt = [](const Side &side, size_t argument) {
    const LocalName &name = *side.scopes.nameAt(argument);
    StringRef text = name.node->text();
    Token colon = lexCodeAt(text, name.token.end() - name.node->range.begin);
    return lexCodeAt(text, colon.end()).text;
  };
  auto isOfEntry = [](const Side &side, const Op &op, size_t argument) {
    return side.scopes.nameAt(argument)->node ==
           side.scopes.nameAt(op.arguments.front())->node;
  };
  for (auto [argument, other] :
       llvm::zip(printed.arguments, written.arguments)) {
    StringRef type = typeAt(output, argument), was = typeAt(source, other);
    if (!isOfEntry(output, printed, argument) ||
        !isOfEntry(source, written, other) ||
        (type != was && !(type == "memref" && was == "tensor")))
      break;
    pairNames(argument, other);
  }
}

/// 0 if the one cannot be taken for the other.
size_t Matcher::likeness(const Op &printed, const Op &written) {
  if (printed.isLeaf() && written.isLeaf()) {
    std::set<std::string> ours = literalsOf(printed),
                          theirs = literalsOf(written);
    return ours == theirs ? 2 : std::ranges::includes(ours, theirs);
  }
  size_t shared = 0, foreign = 0, inPlace = 0;
  for (auto [i, operand] : llvm::enumerate(printed.operands)) {
    auto partner = output.partners.find(operand);
    if (partner == output.partners.end())
      continue;
    ++(llvm::is_contained(written.operands, partner->second) ? shared
                                                             : foreign);
    inPlace +=
        i < written.operands.size() && written.operands[i] == partner->second;
  }
  bool keepsRank = printed.ordinal == written.ordinal &&
                   output.byMnemonic[printed.mnemonic].size() ==
                       source.byMnemonic[printed.mnemonic].size();
  if (keepsRank ? shared == 0 && foreign > 0
                : foreign > 0 || 2 * shared <= written.operands.size())
    return 0;
  return shared + inPlace + keepsRank;
}

void Matcher::pairByOperands() {
  llvm::StringMap<size_t> firstUnpaired;
  for (Op &printed : output.ops) {
    if (printed.partner)
      continue;
    ArrayRef<Op *> alike = source.byMnemonic[printed.mnemonic];
    size_t &first = firstUnpaired[printed.mnemonic];
    while (
        first < alike.size() &&
        (alike[first]->partner || first + kMaxCandidates / 2 < printed.ordinal))
      ++first;
    Op *best = nullptr;
    size_t most = 0;
    for (Op *written : alike.drop_front(first).take_front(kMaxCandidates))
      if (size_t score = written->partner ? 0 : likeness(printed, *written);
          score > most)
        best = written, most = score;
    if (best)
      pairOps(printed, *best);
  }
}

// What an op uses in the same place has the same role, whatever now makes it.
// Constants are left out, since `%c1` would be a poor name for a new step.
void Matcher::pairByUsers() {
  for (Op &user : llvm::reverse(output.ops)) {
    if (!user.partner || user.operands.size() != user.partner->operands.size())
      continue;
    for (auto [value, other] :
         llvm::zip(user.operands, user.partner->operands)) {
      Op *printed = output.producers.lookup(value),
         *written = source.producers.lookup(other);
      if (!printed || !written || printed->partner || written->isLeaf() ||
          source.partners.contains(other))
        continue;
      pairNames(value, other);
      // As `llvm.fadd` and `arith.addf` do.
      if (!written->partner &&
          printed->mnemonic.contains(written->mnemonic.take_front(3)))
        pairOps(*printed, *written);
    }
  }
}

} // namespace

void Counterparts::add(Code output, Code source) {
  Matcher matcher(output, source);
  if (output.root.parent)
    matcher.pairFunctions();
  matcher.pairByOperands();
  matcher.pairByUsers();
  matcher.pairByOperands();
  for (const Op &op : matcher.output.ops)
    if (op.partner)
      ops.try_emplace(op.node, op.partner->node);
  for (auto [printed, written] : matcher.output.partners)
    names.try_emplace(printed, source.scopes.nameAt(written)->token.text);
}

} // namespace mlir::assist
