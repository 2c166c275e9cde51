#include "transforms/execution/Threads.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/IRMapping.h"
#include "mlir/Transforms/RegionUtils.h"
#include "transforms/execution/Runtime.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"

namespace mlir::assist {

constexpr llvm::StringLiteral kTaskPrefix = "assist.task.";

static void outline(scf::ParallelOp loop, const std::string &name) {
  ImplicitLocOpBuilder b(loop.getLoc(), loop);
  Value zero = arith::ConstantIndexOp::create(b, 0),
        total = arith::ConstantIndexOp::create(b, 1);
  SmallVector<Value> counts;
  for (auto [lower, upper, step] :
       llvm::zip(loop.getLowerBound(), loop.getUpperBound(), loop.getStep())) {
    Value length = b.createOrFold<arith::MaxSIOp>(
        b.createOrFold<arith::SubIOp>(upper, lower), zero);
    counts.push_back(b.createOrFold<arith::CeilDivUIOp>(length, step));
    total = b.createOrFold<arith::MulIOp>(total, counts.back());
  }
  llvm::SetVector<Value> taken(counts.begin(), counts.end());
  taken.insert_range(loop->getOperands());
  getUsedValuesDefinedAbove(loop.getRegion(), taken);

  auto task =
      func::FuncOp::create(loop.getLoc(), name, b.getFunctionType({}, {}));
  loop->getParentOfType<ModuleOp>().push_back(task);
  Block *body = task.addEntryBlock();
  Value number = body->addArgument(b.getIndexType(), loop.getLoc());
  b.setInsertionPointToStart(body);
  SmallVector<Value> arguments = {total};
  IRMapping mapping;
  for (Value value : taken) {
    if (matchPattern(value, m_Constant())) {
      b.clone(*value.getDefiningOp(), mapping);
      continue;
    }
    mapping.map(value, body->addArgument(value.getType(), loop.getLoc()));
    arguments.push_back(value);
  }
  task.setType(b.getFunctionType(body->getArgumentTypes(), {}));
  for (auto [counter, lower, step, count] :
       llvm::reverse(llvm::zip(loop.getInductionVars(), loop.getLowerBound(),
                               loop.getStep(), counts))) {
    Value position = arith::RemUIOp::create(b, number, mapping.lookup(count));
    number = arith::DivUIOp::create(b, number, mapping.lookup(count));
    mapping.map(counter,
                arith::AddIOp::create(
                    b, mapping.lookup(lower),
                    arith::MulIOp::create(b, position, mapping.lookup(step))));
  }
  for (Operation &op : loop.getBody()->without_terminator())
    b.clone(op, mapping);
  func::ReturnOp::create(b);
  b.setInsertionPoint(loop);
  func::CallOp::create(b, task, arguments);
  loop.erase();
}

void outlineParallelLoops(ModuleOp module) {
  SmallVector<scf::ParallelOp> loops;
  module.walk<WalkOrder::PreOrder>([&](scf::ParallelOp loop) {
    if (loop.getNumResults() > 0)
      return WalkResult::advance();
    loops.push_back(loop);
    return WalkResult::skip();
  });
  for (auto [index, loop] : llvm::enumerate(loops))
    outline(loop, (kTaskPrefix + Twine(index)).str());
}

/// `void (ptr, i64)`: calls `task` with the arguments that the pointer leads
/// to.
static llvm::Function *buildThunk(llvm::Function &task,
                                  llvm::StructType *shared) {
  llvm::IRBuilder<> b(task.getContext());
  auto *thunk = llvm::Function::Create(
      llvm::FunctionType::get(b.getVoidTy(), {b.getPtrTy(), b.getInt64Ty()},
                              /*isVarArg=*/false),
      llvm::Function::InternalLinkage, "", task.getParent());
  b.SetInsertPoint(llvm::BasicBlock::Create(task.getContext(), "", thunk));
  SmallVector<llvm::Value *> arguments = {thunk->getArg(1)};
  for (auto [index, type] : llvm::enumerate(shared->elements()))
    arguments.push_back(
        b.CreateLoad(type, b.CreateStructGEP(shared, thunk->getArg(0), index)));
  b.CreateCall(&task, arguments);
  b.CreateRetVoid();
  return thunk;
}

void dispatchTasks(llvm::Module &module) {
  SmallVector<llvm::CallInst *> calls;
  for (llvm::Function &function : module) {
    if (!function.getName().starts_with(kTaskPrefix))
      continue;
    function.setLinkage(llvm::Function::InternalLinkage);
    for (llvm::User *user : function.users())
      calls.push_back(llvm::cast<llvm::CallInst>(user));
  }
  for (llvm::CallInst *call : calls) {
    auto *shared = llvm::StructType::get(
        module.getContext(), call->getFunctionType()->params().drop_front());
    llvm::IRBuilder<> b(&call->getFunction()->front().front());
    llvm::Value *storage = b.CreateAlloca(shared);
    b.SetInsertPoint(call);
    for (auto [index, argument] :
         llvm::enumerate(llvm::drop_begin(call->args())))
      b.CreateStore(argument, b.CreateStructGEP(shared, storage, index));
    b.CreateCall(module.getOrInsertFunction(kParallelFunction, b.getVoidTy(),
                                            b.getPtrTy(), b.getPtrTy(),
                                            b.getInt64Ty()),
                 {buildThunk(*call->getCalledFunction(), shared), storage,
                  call->getArgOperand(0)});
    call->eraseFromParent();
  }
}

} // namespace mlir::assist
