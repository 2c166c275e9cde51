// Random edits of the IR, which no action would make, on randomly untidy text.

#include "transforms/writeback/WriteBack.h"
#include "mlir/IR/Builders.h"
#include "mlir/IR/Dominance.h"
#include "mlir/Parser/Parser.h"
#include "tests/core/Support.h"
#include "transforms/reading/Origin.h"
#include "transforms/syntax/Lexer.h"
#include <gmock/gmock.h>
#include <random>

namespace mlir::assist {
namespace {

class Dice {
public:
  explicit Dice(unsigned seed) : random(seed) {}
  unsigned below(size_t bound) { return random() % bound; }
  bool oneIn(unsigned n) { return below(n) == 0; }
  template <typename List> auto pick(const List &list) {
    return list[below(list.size())];
  }

private:
  std::mt19937 random;
};

/// Writes a function on `index` values, in every style that we know of.
class TextGenerator {
public:
  explicit TextGenerator(Dice &dice)
      : dice(dice), step(dice.oneIn(3) ? "\t" : "  ") {}

  std::string function() {
    text = "#twice = affine_map<(i) -> (i * 2)>\n!word = index\nmodule "
           "{\nfunc.func @f(%a: index, %b: !word) -> index {";
    block(step, {"%a", "%b"}, "return", 2);
    text += "\n}\n}\n#here = loc(\"é.py\":1:2)";
    return dice.oneIn(3) ? replaceAll(text, "\n", "\r\n") : text;
  }

private:
  std::string comment() {
    std::string kind = count % 3 ? "// CHECK: " : "// note ";
    return kind + std::to_string(count++) + " {%a \"é";
  }
  std::string name() {
    return "%" + std::string(dice.oneIn(4) ? "" : "v") +
           std::to_string(count++);
  }

  void startLine(const std::string &indent) {
    text += dice.oneIn(5) ? " " + comment() : "";
    text += dice.oneIn(6) ? "\n" : "";
    text += dice.oneIn(4) ? "\n" + indent + comment() : "";
    text += "\n" + indent;
  }

  void block(const std::string &indent, std::vector<std::string> values,
             StringRef terminator, int depth) {
    for (unsigned n = 1 + dice.below(4); n > 0; --n) {
      startLine(indent);
      op(indent, values, depth);
      text += dice.oneIn(5) ? " loc(#here)" : "";
    }
    startLine(indent);
    text += llvm::formatv("{0} {1} : index", terminator, dice.pick(values));
    text += dice.oneIn(5) ? "\n" + indent + comment() : "";
  }

  void op(const std::string &indent, std::vector<std::string> &values,
          int depth) {
    std::string x = dice.pick(values), y = dice.pick(values), result = name();
    switch (dice.below(depth > 0 ? 7 : 5)) {
    case 0:
      text += llvm::formatv("{0} = arith.addi {1}, {2} : !word", result, x, y);
      break;
    case 1:
      text += llvm::formatv("{0}=arith.muli {1},  {3}\n{4}    {2}:index",
                            result, x, y, comment(), indent);
      break;
    case 2:
      text += llvm::formatv("{0} = \"arith.subi\"({1}, {2}) {{z, app.a = 1} : "
                            "(index, index) -> index",
                            result, x, y);
      break;
    case 3:
      text += llvm::formatv("{0} = affine.apply #twice({1})", result, x);
      break;
    case 4:
      text += llvm::formatv("{0}:2 = arith.mului_extended {1}, {2} : index",
                            result, x, y);
      values.push_back(result + "#1");
      result += "#0";
      break;
    default: {
      // Sibling loops reuse their names.
      std::vector<std::string> inner = values;
      llvm::append_values(inner, "%i" + std::to_string(depth),
                          "%acc" + std::to_string(depth));
      text += llvm::formatv("{0} = scf.for %i{3} = {1} to {2} step %a "
                            "iter_args(%acc{3} = {1}) -> index {{",
                            result, x, y, depth);
      block(indent + step, inner, "scf.yield", depth - 1);
      text += "\n" + indent + "}";
    }
    }
    values.push_back(result);
  }

  Dice &dice;
  std::string step, text;
  unsigned count = 0;
};

SmallVector<Operation *> opsIn(Operation *root) {
  SmallVector<Operation *> ops;
  root->walk<WalkOrder::PreOrder>([&](Operation *op) { ops.push_back(op); });
  ops.erase(ops.begin());
  return ops;
}

Value valueBefore(Operation *op, Operation *root, Dice &dice) {
  SmallVector<Value> values;
  for (; op != root; op = op->getParentOp()) {
    llvm::append_range(values, op->getBlock()->getArguments());
    for (Operation *earlier = op->getPrevNode(); earlier;
         earlier = earlier->getPrevNode())
      llvm::append_range(values, earlier->getResults());
  }
  return dice.pick(values);
}

void editAtRandom(Operation *root, Dice &dice) {
  SmallVector<Operation *> ops = opsIn(root);
  Operation *op = dice.pick(ops), *place = dice.pick(ops);
  OpBuilder builder(op);
  auto insert = [&] {
    return builder.create(
        builder.getUnknownLoc(), builder.getStringAttr("arith.xori"),
        {valueBefore(op, root, dice), valueBefore(op, root, dice)},
        builder.getIndexType());
  };
  auto eraseFor = [&](Value replacement) {
    for (Value result : op->getResults())
      result.replaceAllUsesWith(replacement);
    op->erase();
  };
  auto fitsAt = [&](Operation *moved) {
    DominanceInfo dominance;
    return !moved->isAncestor(place) &&
           !moved
                ->walk([&](Operation *nested) {
                  for (Value operand : nested->getOperands())
                    if (!moved->isAncestor(
                            operand.getParentBlock()->getParentOp()) &&
                        !dominance.properlyDominates(operand, place))
                      return WalkResult::interrupt();
                  return WalkResult::advance();
                })
                .wasInterrupted();
  };
  switch (dice.below(op->getNumResults() > 0 ? 7 : 2)) {
  case 0:
    insert();
    break;
  case 1:
    op->setOperand(dice.below(op->getNumOperands()),
                   valueBefore(op, root, dice));
    break;
  case 2:
    eraseFor(valueBefore(op, root, dice));
    break;
  case 3:
    eraseFor(insert()->getResult(0));
    break;
  case 4:
    op->setAttr("app.tag", builder.getI32IntegerAttr(int(dice.below(9))));
    break;
  case 5:
    if (fitsAt(op))
      OpBuilder(place).clone(*op);
    break;
  default:
    if (fitsAt(op) && llvm::all_of(op->getUsers(), [&](Operation *user) {
          Operation *within = place->getBlock()->findAncestorOpInBlock(*user);
          return within && !within->isBeforeInBlock(place);
        }))
      op->moveBefore(place);
  }
}

std::string genericForm(Operation *op) {
  std::string text;
  llvm::raw_string_ostream os(text);
  op->print(os, OpPrintingFlags().printGenericOpForm().useLocalScope());
  return text;
}

/// Whether nothing about the op, its place or its operands has changed.
bool isUntouched(const SourceOp &source, const Draft &draft,
                 ArrayRef<Operation *> alive) {
  Operation *op = draft.copyOf(source);
  if (!llvm::is_contained(alive, op) || originOf(op) != &source ||
      op->getNumRegions() > 0 || op->getParentOp() != draft.root() ||
      source.parent != &draft.unit().root() ||
      op->getAttrDictionary() != source.op->getAttrDictionary())
    return false;
  return llvm::equal(
      op->getOperands(), source.op->getOperands(), [&](Value now, Value was) {
        Operation *definer = was.getDefiningOp();
        return nameOf(now) == nameOf(was) &&
               (!definer ||
                now.getDefiningOp() == draft.copyOf(*originOf(definer)));
      });
}

SmallVector<StringRef> directivesIn(StringRef text) {
  return llvm::filter_to_vector(commentsIn(text), [](StringRef comment) {
    return comment.contains("CHECK:");
  });
}

TEST(WriteBack, KeepsTheIrTheCommentsAndTheOtherOps) {
  for (unsigned seed = 0; seed < 600; ++seed) {
    Dice dice(seed);
    std::string text = TextGenerator(dice).function();
    SCOPED_TRACE("seed " + std::to_string(seed) + "\n" + text);
    SyntaxTree tree(text);
    auto unit = Unit::parse(testEngine().contexts(), text,
                            tree.placeAt(text.find("@f")));
    ASSERT_TRUE(bool(unit)) << toString(unit.takeError());
    Draft draft(**unit);
    EXPECT_TRUE(llvm::cantFail(writeBack(draft, {})).edits.empty());
    for (unsigned n = 1 + dice.below(4); n > 0; --n)
      editAtRandom(draft.root(), dice);

    // Odd seeds take the self-check that large functions get.
    auto written = writeBack(draft, {}, {}, seed % 2 ? 0 : kWholeCheckOps);
    ASSERT_TRUE(bool(written)) << toString(written.takeError());
    std::string edited = applyEdits(text, written->edits);
    SCOPED_TRACE(edited);
    auto parsed =
        parseSourceString<ModuleOp>(edited, draft.root()->getContext());
    ASSERT_TRUE(parsed);
    ASSERT_EQ(genericForm(&parsed->getBody()->front()),
              genericForm(draft.root()));
    ASSERT_THAT(commentsIn(edited),
                testing::UnorderedElementsAreArray(commentsIn(text)));
    ASSERT_EQ(directivesIn(edited), directivesIn(text));
    ASSERT_EQ(StringRef(edited).count("\r\n"),
              StringRef(text).contains('\r') ? StringRef(edited).count('\n')
                                             : 0);
    SmallVector<Operation *> alive = opsIn(draft.root());
    for (const SourceOp &op : (*unit)->ops()) {
      StringRef code = op.range.in((*unit)->text());
      if (isUntouched(op, draft, alive) && directivesIn(code).empty()) {
        ASSERT_THAT(edited, testing::HasSubstr(code.str()));
      }
    }
  }
}

TEST(Draft, StartsFromTheUnitWhateverTheLastDraftDid) {
  for (unsigned seed = 0; seed < 200; ++seed) {
    Dice dice(seed);
    std::string text = TextGenerator(dice).function();
    SCOPED_TRACE("seed " + std::to_string(seed) + "\n" + text);
    SyntaxTree tree(text);
    auto unit = llvm::cantFail(Unit::parse(testEngine().contexts(), text,
                                           tree.placeAt(text.find("@f"))));
    std::string original = genericForm(unit->root().op);
    for (unsigned round = 0; round < 5; ++round) {
      Draft draft(*unit);
      ASSERT_EQ(genericForm(draft.root()), original);
      ASSERT_FALSE(draft.findChanges().isAffected(draft.root()));
      for (unsigned n = 1 + dice.below(4); n > 0; --n)
        editAtRandom(draft.root(), dice);
    }
    ASSERT_EQ(genericForm(unit->root().op), original);
  }
}

/// All that a unit says about its text.
std::string describeUnit(const Unit &unit) {
  std::string text = genericForm(unit.root().op);
  llvm::raw_string_ostream os(text);
  auto ranges = [&](auto... range) {
    ((os << range.begin << "-" << range.end << " "), ...);
  };
  for (const SourceOp &op : unit.ops()) {
    os << "\n"
       << op.number << " in " << (op.parent ? op.parent->number : 0) << " at "
       << op.nameBegin << " '" << op.indent << "' ";
    ranges(op.lead, op.range, op.trail);
    EXPECT_EQ(originOf(op.op), &op);
    op.forEachDefinition([&](Value value, ValueName name) {
      os << name.str() << nameOf(value).str();
    });
    for (const SourceRegion &region : op.regions) {
      ranges(region.range, region.inner, region.opening, region.closing);
      for (const SourceBlock &block : region.blocks)
        for (const SourceOp *child : block.ops)
          os << child->number << " ";
    }
  }
  unit.root().op->walk([&](Operation *op) {
    os << sourcesOf(op->getLoc()).front()->number << " ";
  });
  return text;
}

/// Types a character, or copies, drops or rewrites a line.
std::string typeAtRandom(const Unit &unit, Dice &dice) {
  std::string text = unit.document().str();
  size_t at = unit.offset() + dice.below(unit.text().size());
  size_t begin = lineStart(text, at), size = lineEnd(text, at) - begin;
  switch (dice.below(5)) {
  case 0:
    return text.insert(at, 1, dice.pick(StringRef(" \n/1v{}%")));
  case 1:
    return text.erase(at, 1);
  case 2:
    return text.erase(begin, size);
  case 3:
    return text.insert(begin, text.substr(begin, size) + "\n");
  default:
    Draft draft(unit);
    editAtRandom(draft.root(), dice);
    // A typing error may have made an op opaque, and so unchangeable.
    auto written = llvm::expectedToOptional(writeBack(draft, {}));
    return written ? applyEdits(text, written->edits) : text;
  }
}

TEST(Unit, FollowsAnEditAsIfItWereParsedAgain) {
  unsigned followed = 0;
  for (unsigned seed = 0; seed < 200; ++seed) {
    Dice dice(seed);
    // Units refer to their texts and trees.
    std::deque<std::string> texts = {TextGenerator(dice).function()};
    std::deque<SyntaxTree> trees;
    trees.emplace_back(texts.back());
    auto place = [&] { return trees.back().placeAt(texts.back().find("@f")); };
    auto parse = [&] {
      return Unit::parse(testEngine().contexts(), texts.back(), place());
    };
    auto unit = llvm::cantFail(parse());
    for (unsigned round = 0; unit && round < 12; ++round) {
      texts.push_back(typeAtRandom(*unit, dice));
      trees.emplace_back(texts.back());
      SCOPED_TRACE(unit->document().str() + "\nbecame\n" + texts.back());
      auto fresh = llvm::expectedToOptional(parse());
      if (!Unit::follow(unit, texts.back(), place())) {
        if (fresh && (*fresh)->place().function)
          unit = std::move(*fresh);
        continue;
      }
      ++followed;
      ASSERT_TRUE(fresh);
      ASSERT_EQ(describeUnit(*unit), describeUnit(**fresh));
      ASSERT_EQ(genericForm(Draft(*unit).root()), genericForm(unit->root().op));
    }
  }
  EXPECT_GT(followed, 500u);
}

TEST(WriteBack, GivesNoEditForInvalidIr) {
  std::string text = "func.func @f(%a: i32) -> i32 {\n  %b = arith.addi %a, %a "
                     ": i32\n  return %b : i32\n}";
  SyntaxTree tree(text);
  auto unit = llvm::cantFail(
      Unit::parse(testEngine().contexts(), text, tree.placeAt(0)));
  Draft draft(*unit);
  Operation *sum = draft.copyOf(unit->ops()[1]);
  sum->setOperand(0, sum->getResult(0));
  auto written = writeBack(draft, {});
  ASSERT_FALSE(bool(written));
  EXPECT_EQ(Failure::take(written.takeError()).kind, Failure::Kind::Internal);
}

} // namespace
} // namespace mlir::assist
