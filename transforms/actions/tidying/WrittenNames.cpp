#include "transforms/actions/tidying/WrittenNames.h"
#include "mlir/IR/OpImplementation.h"
#include "transforms/reading/Origin.h"
#include "transforms/syntax/NumberedNames.h"
#include "transforms/writeback/TextMerge.h"
#include "llvm/ADT/StringExtras.h"

namespace mlir::assist {

Author authorOf(Value value) {
  StringRef name = nameOf(value).base;
  if (isNumbered(name))
    return Author::Nobody;
  auto [stem, counter] = name.rsplit('_');
  auto argument = dyn_cast<BlockArgument>(value);
  // A person may well write %in_0 and %in_1.
  if (unsigned number = 0;
      argument && (counter.getAsInteger(10, number) ||
                   number <= argument.getOwner()->getNumArguments()))
    return Author::User;
  bool isHinted = false;
  auto compare = [&](Value named, StringRef hint) {
    isHinted |=
        named == value && (name == hint || (stem == hint && isNumber(counter)));
  };
  if (auto op = dyn_cast<OpAsmOpInterface>(
          argument ? argument.getOwner()->getParentOp()
                   : value.getDefiningOp())) {
    if (argument)
      op.getAsmBlockArgumentNames(*argument.getParentRegion(), compare);
    else
      op.getAsmResultNames(compare);
  }
  return isHinted ? Author::Printer : Author::User;
}

static Value firstOfGroup(Value value) {
  auto result = dyn_cast<OpResult>(value);
  return result ? result.getOwner()->getResult(result.getResultNumber() -
                                               nameOf(value).index)
                : value;
}

/// The name in `loc("x")` or `loc("x"(...))`, also by way of aliases.
static StringRef nameInLocation(const Unit &unit, StringRef location) {
  // A broken file may have a cycle.
  constexpr int kMostAliases = 8;
  for (int aliases = 0; aliases < kMostAliases; ++aliases) {
    Token first = lexCodeAt(location, location.find('(') + 1);
    if (first.kind == Token::String)
      return lexCodeAt(location, first.end()).is(":") ? "" : first.unquoted();
    const SyntaxNode *alias = unit.place().chunk->aliasNamed(first.text);
    if (!alias)
      break;
    location = alias->aliasValue().in(unit.document());
  }
  return "";
}

namespace {

/// Tells what each name in one op's own text stands for.
class Resolver {
public:
  Resolver(const Unit &unit, const SourceOp &op, WrittenNames &names)
      : unit(unit), op(op), names(names) {
    for (Value operand : op.op->getOperands())
      operands[nameOf(operand).base] = firstOfGroup(operand);
  }

  void read(Token token) {
    StringRef name = token.group().drop_front();
    size_t offset = token.begin - unit.offset();
    bool isInHeader = false;
    Value argument = argumentAt(offset, name, isInHeader);
    Value value = offset < op.nameBegin ? resultNamed(name)
                  : isInHeader          ? argument
                                        : operands.lookup(name);
    // An isolated region may give an operand's name to its argument.
    if (value && argument && value != argument && offset > op.nameBegin)
      names.doubtful.insert_range(ArrayRef{value, argument});
    if (!value)
      value = argument;
    if (!value)
      return;
    names.mentions.push_back(
        {{token.begin, token.begin + token.group().size()}, value});
    StringRef location;
    if (offset < op.nameBegin)
      location = trailingLocation(op.range.in(unit.text()));
    else if (value == argument)
      location = argumentAfter(unit.document(), token).location;
    if (StringRef given = nameInLocation(unit, location); !given.empty())
      names.locationNames[value] = given;
  }

private:
  Value resultNamed(StringRef name) const {
    for (auto [index, result] : llvm::enumerate(op.results))
      if (result.base == name)
        return op.op->getResult(index);
    return {};
  }

  /// That of the header at `offset`, or of the next region that has no header.
  Value argumentAt(size_t offset, StringRef name, bool &isInHeader) const {
    auto find = [&](const SourceBlock &block) -> Value {
      for (const SourceArgument &argument : block.arguments)
        if (argument.name.base == name)
          return argument.argument;
      return {};
    };
    for (const SourceRegion &region : op.regions) {
      if (!region.written || region.range.end <= offset)
        continue;
      for (const SourceBlock &block : region.blocks)
        if ((isInHeader = block.header.contains(offset)))
          return find(block);
      if (region.blocks.front().header.empty())
        if (Value argument = find(region.blocks.front()))
          return argument;
    }
    return {};
  }

  const Unit &unit;
  const SourceOp &op;
  WrittenNames &names;
  llvm::SmallDenseMap<StringRef, Value> operands;
};

} // namespace

WrittenNames::WrittenNames(const Unit &unit, const SourceOp &root) {
  llvm::StringSet<> hidden;
  if (unit.opaqueFacts().hasUnknownNames)
    hidden = hiddenUsesIn(root.range.in(unit.text()));
  for (const SourceOp &op : llvm::drop_begin(unit.ops(), root.number)) {
    if (!root.op->isAncestor(op.op))
      break;
    Resolver resolver(unit, op, *this);
    for (TextRange range : ownRangesOf(unit, op))
      forEachTokenIn(unit.document(), range, [&](Token token) {
        if (token.kind == Token::Value)
          resolver.read(token);
      });
    op.forEachDefinition([&](Value value, ValueName name) {
      if (hidden.contains(name.base))
        doubtful.insert(value);
    });
  }
  std::ranges::sort(mentions, {}, [](auto &it) { return it.first.begin; });
}

} // namespace mlir::assist
