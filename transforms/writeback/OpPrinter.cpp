#include "transforms/writeback/OpPrinter.h"
#include "mlir/IR/OpImplementation.h"
#include "transforms/reading/OpaqueOps.h"
#include "transforms/reading/WrittenAttributes.h"
#include "transforms/syntax/Lexer.h"
#include "llvm/ADT/StringExtras.h"

namespace mlir::assist {

std::string holeText(unsigned number) {
  return kHoleMark + std::to_string(number) + kHoleMark;
}

namespace {

class Printer final : public OpAsmPrinter {
public:
  Printer(Operation *top, const PrintStyle &style)
      : top(top), context(top->getContext()), style(style) {}

  PrintedOp printed;

  raw_ostream &getStream() const override { return os; }
  void printNewline() override { (os << style.newline).indent(indent); }
  void increaseIndent() override { indent += 2; }
  void decreaseIndent() override { indent -= 2; }

  void printFloat(const APFloat &value) override {
    Builder builder(context);
    bool isDouble = &value.getSemantics() == &APFloat::IEEEdouble();
    printAttributeWithoutType(
        isDouble ? builder.getF64FloatAttr(value.convertToDouble())
                 : builder.getF32FloatAttr(float(value.convertToDouble())));
  }
  void printType(Type type) override { os << style.parts.textOf(type); }
  void printAttribute(Attribute attr) override {
    os << style.parts.textOf(attr);
  }
  void printAttributeWithoutType(Attribute attr) override {
    attr.print(os, style.parts.state, /*elideType=*/true);
  }
  void printNamedAttribute(NamedAttribute attr) override {
    printKeywordOrString(attr.getName());
    if (!isa<UnitAttr>(attr.getValue()))
      *this << " = " << attr.getValue();
  }
  LogicalResult printAlias(Attribute) override { return failure(); }
  LogicalResult printAlias(Type) override { return failure(); }
  void printKeywordOrString(StringRef keyword) override {
    Token token = lexAt(keyword, 0);
    if (token.kind == Token::Word && token.text == keyword &&
        (llvm::isAlpha(keyword.front()) || keyword.front() == '_'))
      os << keyword;
    else
      printString(keyword);
  }
  void printString(StringRef string) override {
    printAttribute(StringAttr::get(context, string));
  }
  void printSymbolName(StringRef name) override {
    os << '@';
    printKeywordOrString(name);
  }
  void printResourceHandle(const AsmDialectResourceHandle &handle) override {
    printKeywordOrString(cast<OpAsmDialectInterface>(handle.getDialect())
                             ->getResourceKey(handle));
  }

  void printOptionalLocationSpecifier(Location) override {}
  void printRegionArgument(BlockArgument argument,
                           ArrayRef<NamedAttribute> attributes,
                           bool omitType) override {
    printOperand(argument);
    if (!omitType)
      *this << ": " << argument.getType();
    printOptionalAttrDict(attributes, {});
  }
  void printOperand(Value value) override { printOperand(value, os); }
  void printOperand(Value value, raw_ostream &stream) override {
    stream << style.valueName(shadowed.lookupOrDefault(value));
  }
  void printSuccessor(Block *block) override { os << style.blockLabel(block); }
  void printSuccessorAndUseList(Block *block, ValueRange operands) override {
    printSuccessor(block);
    if (operands.empty())
      return;
    os << '(';
    printOperands(operands);
    *this << " : " << operands.getTypes() << ')';
  }
  void printOptionalAttrDict(ArrayRef<NamedAttribute> attributes,
                             ArrayRef<StringRef> elided) override {
    printDictionary(" ", attributes, elided);
  }
  void printOptionalAttrDictWithKeyword(ArrayRef<NamedAttribute> attributes,
                                        ArrayRef<StringRef> elided) override {
    printDictionary(" attributes ", attributes, elided);
  }
  void printCustomOrGenericOp(Operation *op) override;
  void printGenericOp(Operation *op, bool printOpName) override;
  void printRegion(Region &region, bool entryArguments, bool terminators,
                   bool emptyBlock) override {
    unsigned number = region.getParentOp() == top
                          ? region.getRegionNumber()
                          : top->getNumRegions() + printed.holes.size();
    printed.holes[number] = {&region, entryArguments, terminators, emptyBlock};
    os << holeText(number);
  }
  void shadowRegionArgs(Region &region, ValueRange names) override {
    for (auto [argument, name] : llvm::zip(region.getArguments(), names))
      if (name) {
        shadowed.map(argument, name);
        printed.shadows.emplace_back(argument, name);
      }
  }
  void printAffineMapOfSSAIds(AffineMapAttr attr,
                              ValueRange operands) override {
    if (!attr)
      return;
    AffineMap map = attr.getValue();
    llvm::interleaveComma(map.getResults(), os, [&](AffineExpr expr) {
      printAffineExprOfSSAIds(expr, operands.take_front(map.getNumDims()),
                              operands.drop_front(map.getNumDims()));
    });
  }
  void printAffineExprOfSSAIds(AffineExpr expr, ValueRange dims,
                               ValueRange symbols) override;

private:
  LogicalResult pushCyclicPrinting(const void *) override { return success(); }
  void popCyclicPrinting() override {}
  void printDictionary(StringRef prefix, ArrayRef<NamedAttribute> attributes,
                       ArrayRef<StringRef> elided);

  Operation *top;
  MLIRContext *context;
  const PrintStyle &style;
  mutable llvm::raw_string_ostream os{printed.text};
  IRMapping shadowed;
  unsigned indent = 0;
};

void Printer::printDictionary(StringRef prefix,
                              ArrayRef<NamedAttribute> attributes,
                              ArrayRef<StringRef> elided) {
  auto shown = llvm::make_filter_range(attributes, [&](NamedAttribute attr) {
    return attr.getName() != kMemoizedMaps &&
           !llvm::is_contained(elided, attr.getName().strref());
  });
  if (shown.empty())
    return;
  os << prefix << '{';
  llvm::interleaveComma(
      shown, os, [&](NamedAttribute attr) { printNamedAttribute(attr); });
  os << '}';
}

void Printer::printCustomOrGenericOp(Operation *op) {
  if (style.generic || !op->isRegistered())
    return printGenericOp(op, /*printOpName=*/true);
  StringRef defaultDialect;
  if (auto parent = dyn_cast_if_present<OpAsmOpInterface>(op->getParentOp());
      parent && !isOpaque(parent))
    defaultDialect = parent.getDefaultDialect();
  op->getName().printAssembly(op, *this, defaultDialect);
}

void Printer::printGenericOp(Operation *op, bool printOpName) {
  if (printOpName)
    printString(op->getName().getStringRef());
  *this << '(' << op->getOperands() << ')';
  if (op->getNumSuccessors() > 0) {
    os << '[';
    llvm::interleaveComma(op->getSuccessors(), os,
                          [&](Block *block) { printSuccessor(block); });
    os << ']';
  }
  if (Attribute properties = op->getPropertiesAsAttribute())
    *this << " <" << properties << '>';
  if (op->getNumRegions() > 0) {
    os << " (";
    llvm::interleaveComma(op->getRegions(), os, [&](Region &region) {
      printRegion(region, true, true, true);
    });
    os << ')';
  }
  printOptionalAttrDict(op->getRawDictionaryAttrs().getValue(), {});
  os << " : ";
  printFunctionalType(op);
}

void Printer::printAffineExprOfSSAIds(AffineExpr expr, ValueRange dims,
                                      ValueRange symbols) {
  StringRef text = style.parts.textOf(expr);
  size_t done = 0;
  for (Token token = lexAt(text, 0); token; token = lexAt(text, token.end())) {
    unsigned position = 0;
    if (token.kind != Token::Word || !llvm::isAlpha(token.text.front()) ||
        token.text.drop_front().getAsInteger(10, position))
      continue;
    os << text.slice(done, token.begin);
    done = token.end();
    if (token.text.front() == 'd')
      printOperand(dims[position]);
    else
      *this << "symbol(" << symbols[position] << ')';
  }
  os << text.substr(done);
}

} // namespace

static std::string finish(std::string printed) {
  if (printed.find("distinct[") != std::string::npos)
    printed = llvm::join(llvm::split(printed, "distinct["), kPrintedDistinct);
  return unwrapSpaces(std::move(printed));
}

PrintedOp printOp(Operation *op, const PrintStyle &style) {
  Printer printer(op, style);
  printer.printCustomOrGenericOp(op);
  // An scf.reduce without operands ends in a blank.
  printer.printed.text =
      finish(StringRef(printer.printed.text).rtrim(' ').str());
  return std::move(printer.printed);
}

std::string printBlockHeader(Block *block, const PrintStyle &style) {
  Printer printer(block->getParentOp(), style);
  printer.printSuccessor(block);
  if (block->getNumArguments() > 0) {
    printer << '(';
    llvm::interleaveComma(block->getArguments(), printer.getStream(),
                          [&](BlockArgument argument) {
                            printer.printRegionArgument(argument, {}, false);
                          });
    printer << ')';
  }
  return finish(printer.printed.text) + ":";
}

} // namespace mlir::assist
