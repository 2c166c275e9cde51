#include "transforms/execution/Kernel.h"
#include "mlir/AsmParser/AsmParser.h"
#include "mlir/AsmParser/AsmParserState.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/IR/AttrTypeSubElements.h"
#include "mlir/IR/Verifier.h"
#include "transforms/support/Failure.h"
#include "llvm/Support/SourceMgr.h"

namespace mlir::assist {

/// Ops of these dialects can only compute. Others, such as `llvm`, could reach
/// outside the process.
static constexpr StringRef kRunnableDialects[] = {
    "affine", "arith", "bufferization", "cf",  "complex", "func", "index",
    "linalg", "math",  "memref",        "scf", "tensor",  "ub",   "vector"};

static unsigned lineAt(Location location) {
  auto place = location->findInstanceOf<FileLineColLoc>();
  return place ? place.getLine() : 0;
}

unsigned lineOf(Operation *op) { return lineAt(op->getLoc()); }

bool isNoAlias(BlockArgument argument) {
  return cast<func::FuncOp>(argument.getOwner()->getParentOp())
             .getArgAttr(argument.getArgNumber(), "llvm.noalias") != nullptr;
}

/// Runs `work`, and refuses with MLIR's first error if it fails.
static llvm::Error requireValid(MLIRContext &context,
                                function_ref<LogicalResult()> work) {
  std::string error;
  ScopedDiagnosticHandler handler(&context, [&](Diagnostic &diagnostic) {
    if (error.empty() && diagnostic.getSeverity() == DiagnosticSeverity::Error)
      error = llvm::formatv("line {0}: {1}", lineAt(diagnostic.getLocation()),
                            diagnostic.str());
  });
  if (failed(work()))
    return refuse("it has an error at {0}", error);
  return llvm::Error::success();
}

static llvm::Error requireRunnable(Operation *symbol) {
  auto function = dyn_cast<FunctionOpInterface>(symbol);
  auto global = dyn_cast<memref::GlobalOp>(symbol);
  if ((function && function.isExternal()) || (global && global.isExternal()))
    return refuse("it reaches the external symbol @{0}",
                  SymbolTable::getSymbolName(symbol).getValue());
  Operation *foreign = nullptr;
  symbol->walk([&](Operation *op) {
    if (!llvm::is_contained(kRunnableDialects,
                            op->getName().getDialectNamespace()))
      foreign = op;
  });
  if (foreign)
    return refuse("it reaches {0} at line {1}, which is not run",
                  foreign->getName().getStringRef(), lineOf(foreign));
  return llvm::Error::success();
}

/// Copies `entry`, `globals` and what they reach into `kernel`, under new
/// names.
static llvm::Error isolate(Operation *entry, ArrayRef<Variable> globals,
                           Kernel &kernel) {
  MLIRContext *context = entry->getContext();
  llvm::SetVector<Operation *> reached;
  reached.insert(entry);
  for (const Variable &global : globals)
    if (auto found = SymbolTable::lookupNearestSymbolFrom<memref::GlobalOp>(
            entry, StringAttr::get(context, global.name.substr(1))))
      reached.insert(found);
  auto newName = [&](Operation *symbol) {
    StringRef name = SymbolTable::getSymbolName(symbol);
    return StringAttr::get(context, symbol == entry ? Twine(kEntryName)
                                                    : "user." + name);
  };
  for (size_t i = 0; i < reached.size(); ++i) {
    Operation *symbol = reached[i];
    if (llvm::Error error = requireRunnable(symbol))
      return error;
    Operation *copy = symbol->clone();
    kernel.module->push_back(copy);
    // Attributes of other dialects mean nothing here, and may name symbols.
    copy->setDiscardableAttrs(ArrayRef<NamedAttribute>());
    SymbolTable::setSymbolName(copy, newName(symbol));
    SymbolTable::setSymbolVisibility(copy, SymbolTable::Visibility::Public);

    AttrTypeReplacer renamer;
    renamer.addReplacement([&](FlatSymbolRefAttr use) -> Attribute {
      Operation *used = SymbolTable::lookupNearestSymbolFrom(symbol, use);
      if (!used)
        return use;
      reached.insert(used);
      return FlatSymbolRefAttr::get(newName(used));
    });
    renamer.recursivelyReplaceElementsIn(copy);

    auto global = dyn_cast<memref::GlobalOp>(symbol);
    if (!global || global.getConstant())
      continue;
    auto type = ValueType::of(global.getType());
    if (!type)
      return type.takeError();
    kernel.signature.globals.push_back(
        {("@" + global.getName()).str(), *type, newName(symbol).str()});
  }
  llvm::sort(kernel.signature.globals,
             [](auto &a, auto &b) { return a.name < b.name; });
  return llvm::Error::success();
}

static llvm::Error describe(func::FuncOp function, const AsmParserState &state,
                            Signature &signature) {
  const auto *block = state.getBlockDef(&function.front());
  for (auto [index, type] : llvm::enumerate(function.getArgumentTypes())) {
    auto described = ValueType::of(type);
    if (!described)
      return described.takeError();
    SMRange name = block->arguments[index].loc;
    signature.arguments.push_back(
        {{name.Start.getPointer(), name.End.getPointer()}, *described});
  }
  for (Type type : function.getResultTypes()) {
    auto described = ValueType::of(type);
    if (!described)
      return described.takeError();
    signature.results.push_back(*described);
  }
  llvm::raw_string_ostream(signature.text) << function.getFunctionType();
  return llvm::Error::success();
}

llvm::Expected<Kernel> Kernel::parse(MLIRContext &context,
                                     const FunctionSource &source,
                                     ArrayRef<Variable> globals) {
  llvm::SourceMgr buffer;
  buffer.AddNewSourceBuffer(llvm::MemoryBuffer::getMemBuffer(source.text),
                            SMLoc());
  OwningOpRef<ModuleOp> file = ModuleOp::create(UnknownLoc::get(&context));
  AsmParserState state;
  if (llvm::Error error = requireValid(context, [&] {
        ParserConfig config(&context, /*verifyAfterParse=*/false);
        return parseAsmSourceFile(buffer, file->getBody(), config, &state);
      }))
    return error;

  Operation *entry = nullptr;
  for (const AsmParserState::OperationDefinition &def : state.getOpDefs()) {
    def.op->setLoc(FileLineColLoc::get(
        &context, "", buffer.FindLineNumber(def.loc.Start), 0));
    if (def.loc.Start.getPointer() == &source.text[source.offset])
      entry = def.op;
  }
  if (!isa_and_present<func::FuncOp>(entry))
    return refuse("only a func.func can be run");

  Kernel kernel{ModuleOp::create(entry->getLoc())};
  if (llvm::Error error = isolate(entry, globals, kernel))
    return error;
  if (llvm::Error error =
          requireValid(context, [&] { return verify(*kernel.module); }))
    return error;
  if (llvm::Error error =
          describe(cast<func::FuncOp>(entry), state, kernel.signature))
    return error;
  return kernel;
}

} // namespace mlir::assist
