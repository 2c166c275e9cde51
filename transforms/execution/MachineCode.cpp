// MLIR's ExecutionEngine sets up a target and a JIT for each module, and
// compiles a second module to shut down. That costs as much as a small kernel.

#include "transforms/execution/MachineCode.h"
#include "mlir/ExecutionEngine/OptUtils.h"
#include "mlir/Target/LLVMIR/Export.h"
#include "transforms/execution/Runtime.h"
#include "transforms/execution/Threads.h"
#include "transforms/reading/ParseInput.h"
#include "transforms/support/Failure.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/ExecutionEngine/Orc/AbsoluteSymbols.h"
#include "llvm/ExecutionEngine/Orc/LLJIT.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/Support/TargetSelect.h"
#include "llvm/Transforms/Utils/CodeExtractor.h"
#include "llvm/Transforms/Utils/Local.h"

namespace orc = llvm::orc;

namespace mlir::assist {
namespace {

constexpr size_t kBlocksWorthOutlining = 1000;

struct Backend {
  std::unique_ptr<llvm::TargetMachine> machine;
  std::unique_ptr<orc::LLJIT> jit;
  size_t libraries = 0;
};

/// It lasts as long as the process, as the runtime does.
llvm::Expected<Backend &> backendFor(llvm::CodeGenOptLevel level) {
  static auto &backends = *new std::map<llvm::CodeGenOptLevel, Backend>;
  Backend &backend = backends[level];
  if (backend.jit)
    return backend;
  llvm::InitializeNativeTarget();
  llvm::InitializeNativeTargetAsmPrinter();
  auto host = orc::JITTargetMachineBuilder::detectHost();
  if (!host)
    return host.takeError();
  if (llvm::Error error =
          host->setCodeGenOptLevel(level).createTargetMachine().moveInto(
              backend.machine))
    return error;
  if (llvm::Error error = orc::LLJITBuilder()
                              .setJITTargetMachineBuilder(*host)
                              .setPlatformSetUp(orc::setUpInactivePlatform)
                              .create()
                              .moveInto(backend.jit))
    return error;
  return backend;
}

void addPackedEntry(llvm::Module &module) {
  llvm::Function *entry = module.getFunction(kEntryName);
  llvm::IRBuilder<> b(module.getContext());
  auto *packed = llvm::Function::Create(
      llvm::FunctionType::get(b.getVoidTy(), b.getPtrTy(), /*isVarArg=*/false),
      llvm::Function::ExternalLinkage, kPackedEntryName, module);
  b.SetInsertPoint(llvm::BasicBlock::Create(module.getContext(), "", packed));
  auto pointer = [&](size_t index) {
    return b.CreateLoad(
        b.getPtrTy(),
        b.CreateConstGEP1_64(b.getPtrTy(), packed->getArg(0), index));
  };
  SmallVector<llvm::Value *> arguments;
  for (llvm::Argument &argument : entry->args())
    arguments.push_back(
        b.CreateLoad(argument.getType(), pointer(argument.getArgNo())));
  llvm::Value *results = b.CreateCall(entry, arguments);
  if (!results->getType()->isVoidTy())
    b.CreateStore(results, pointer(arguments.size()));
  b.CreateRetVoid();
  // The optimizer need not keep a second copy of what it inlines.
  entry->setLinkage(llvm::Function::InternalLinkage);
}

/// Memref descriptors that are built only to be taken apart would send every
/// block through the slow instruction selector.
void simplify(llvm::Function &function) {
  for (llvm::BasicBlock &block : function)
    llvm::SimplifyInstructionsInBlock(&block);
}

/// For each loop, LLVM's unroller takes time in proportion to the whole
/// function, which is minutes for a model.
void outlineLoopNests(llvm::Function &function) {
  // Sizes and strides must go in as constants, not in descriptors.
  simplify(function);
  llvm::DominatorTree dominators(function);
  llvm::LoopInfo loops(dominators);
  llvm::CodeExtractorAnalysisCache cache(function);
  for (llvm::Loop *nest : loops)
    if (llvm::Function *outlined =
            llvm::CodeExtractor(nest->getBlocks()).extractCodeRegion(cache))
      outlined->addFnAttr(llvm::Attribute::NoInline);
}

} // namespace

llvm::Expected<MachineCode> MachineCode::compile(ModuleOp module, Build build) {
  auto level = build == Build::Checked ? llvm::CodeGenOptLevel::None
               : build == Build::Timed ? llvm::CodeGenOptLevel::Aggressive
                                       : llvm::CodeGenOptLevel::Default;
  llvm::Expected<Backend &> backend = backendFor(level);
  if (!backend)
    return backend.takeError();

  auto context = std::make_unique<llvm::LLVMContext>();
  std::unique_ptr<llvm::Module> ir;
  if (auto error = captureError(module.getContext(), [&] {
        ir = translateModuleToLLVMIR(module, *context);
        return success(ir != nullptr);
      }))
    return refuse("it cannot be compiled: {0}", *error);
  ir->setDataLayout(backend->jit->getDataLayout());
  ir->setTargetTriple(backend->jit->getTargetTriple());
  addPackedEntry(*ir);
  dispatchTasks(*ir);
  for (llvm::Function *function :
       llvm::to_vector(llvm::make_pointer_range(*ir)))
    if (build == Build::Checked)
      simplify(*function);
    else if (function->size() >= kBlocksWorthOutlining)
      outlineLoopNests(*function);
  if (build != Build::Checked)
    if (llvm::Error error = makeOptimizingTransformer(
            int(level), 0, backend->machine.get())(ir.get()))
      return error;

  MachineCode code;
  code.jit = backend->jit.get();
  auto library = code.jit->createJITDylib(std::to_string(backend->libraries++));
  if (!library)
    return library.takeError();
  code.library.reset(&*library);
  orc::SymbolMap symbols;
  for (auto [name, address] : runtime::symbols())
    symbols[code.jit->mangleAndIntern(name)] = {
        orc::ExecutorAddr::fromPtr(address), llvm::JITSymbolFlags::Exported};
  if (llvm::Error error = library->define(orc::absoluteSymbols(symbols)))
    return error;
  if (llvm::Error error =
          code.jit->addIRModule(*library, {std::move(ir), std::move(context)}))
    return error;
  return code;
}

llvm::Expected<void *> MachineCode::lookup(StringRef symbol) const {
  llvm::Expected<orc::ExecutorAddr> address = jit->lookup(*library, symbol);
  if (!address)
    return refuse("it cannot be compiled: {0}", toString(address.takeError()));
  return address->toPtr<void *>();
}

void MachineCode::Unload::operator()(orc::JITDylib *library) const {
  orc::ExecutionSession &session = library->getExecutionSession();
  if (llvm::Error error = session.removeJITDylib(*library))
    session.reportError(std::move(error));
}

} // namespace mlir::assist
