#include "transforms/actions/functions/Inlining.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/IRMapping.h"
#include "mlir/Interfaces/DataLayoutInterfaces.h"
#include "mlir/Transforms/InliningUtils.h"
#include "transforms/actions/functions/Boundary.h"
#include "transforms/actions/functions/FunctionKinds.h"
#include "transforms/actions/functions/Portability.h"
#include "transforms/legality/Aliasing.h"
#include "transforms/legality/Tileability.h"
#include "transforms/reading/OpaqueOps.h"
#include "transforms/reading/Origin.h"
#include "transforms/reading/Unit.h"
#include "transforms/support/Failure.h"

namespace mlir::assist {

/// A hoisted buffer takes its stack even if the call is never reached.
constexpr int64_t kMaxHoistedBytes = 64 << 10;
/// In a function that calls itself, a buffer takes its stack at every level.
constexpr int64_t kMaxBytesInRecursion = 1 << 10;

StringRef calleeNameOf(Operation *op) {
  auto call = dyn_cast<CallOpInterface>(op);
  auto symbol = dyn_cast_if_present<FlatSymbolRefAttr>(
      call ? dyn_cast_if_present<SymbolRefAttr>(call.getCallableForCallee())
           : nullptr);
  return symbol ? symbol.getValue() : "";
}

static Operation *findOp(ArrayRef<Operation *> ops,
                         function_ref<bool(Operation *, Operation *top)> test) {
  Operation *found = nullptr;
  for (Operation *top : ops)
    top->walk([&](Operation *op) {
      if (!found && test(op, top))
        found = op;
    });
  return found;
}

llvm::Error Inlining::proveCalleeAllows() {
  StringRef name = callee.getName();
  if (callee == host)
    return refuse("@{0} would be inlined into itself", name);
  if (call->hasAttr("no_inline"))
    return refuse("the call is marked no_inline");
  if (callee->hasAttr("no_inline"))
    return refuse("@{0} is marked no_inline", name);
  if (mayBeReplacedByLinker(callee))
    return refuse("the linker may replace @{0} with another function", name);
  if (callee->getDialect() != call->getDialect() || !isPortable(call, call) ||
      !InlinerInterface(call->getContext())
           .isLegalToInline(call, callee, /*wouldBeCloned=*/true))
    return refuse("MLIR's inliner does not take this {0} of @{1}",
                  writtenName(call), name);
  // A function is verified without its callees.
  if (!llvm::equal(call.getArgOperands().getTypes(),
                   callee.getArgumentTypes()) ||
      !llvm::equal(call->getResultTypes(), callee.getResultTypes()))
    return refuse("the call does not have the type of @{0}", name);
  return llvm::Error::success();
}

/// Whether the attribute of an argument or result only promises something, or
/// says how the value is passed. `llvm.byval`, for one, makes a copy.
static bool canBeDropped(StringRef name) {
  return llvm::is_contained({"bufferization.access",
                             "bufferization.buffer_layout",
                             "bufferization.writable",
                             "llvm.align",
                             "llvm.dereferenceable",
                             "llvm.dereferenceable_or_null",
                             "llvm.inreg",
                             "llvm.noalias",
                             "llvm.nocapture",
                             "llvm.nofree",
                             "llvm.nonnull",
                             "llvm.noundef",
                             "llvm.range",
                             "llvm.readnone",
                             "llvm.readonly",
                             "llvm.returned",
                             "llvm.signext",
                             "llvm.sret",
                             "llvm.writeonly",
                             "llvm.zeroext"},
                            name);
}

llvm::Error Inlining::proveAttributesCanGo() {
  for (ArrayAttr list : {callee.getArgAttrsAttr(), callee.getResAttrsAttr(),
                         call.getArgAttrsAttr(), call.getResAttrsAttr()})
    for (Attribute attributes : list ? list.getValue() : ArrayRef<Attribute>())
      for (NamedAttribute attribute : cast<DictionaryAttr>(attributes))
        if (!canBeDropped(attribute.getName()))
          return refuse("an argument or result of @{0} has the attribute {1}, "
                        "whose effect would be lost",
                        callee.getName(), attribute.getName().strref());
  for (auto [one, other] : {std::pair(callee, host), std::pair(host, callee)})
    for (NamedAttribute mode : modesOf(one))
      if (!llvm::is_contained(modesOf(other), mode))
        return refuse("@{0} and @{1} differ in the attribute {2}, which may "
                      "change what their ops do",
                      callee.getName(), host.getName(),
                      mode.getName().strref());
  return llvm::Error::success();
}

llvm::Error Inlining::proveBlocksFit() {
  for (Block &block : callee)
    if (isUnknownOp(&block.back()))
      return refuse("a block of @{0} ends with {1}, which is opaque",
                    callee.getName(), writtenName(&block.back()));
  if (llvm::none_of(callee.getBlocks(), [](Block &block) {
        return block.back().hasTrait<OpTrait::ReturnLike>();
      }))
    return refuse("@{0} never returns", callee.getName());
  Operation *parent = call->getParentOp();
  if (!callee.getFunctionBody().hasOneBlock() &&
      (parent != host || isUnknownOp(host)))
    return refuse("@{0} has several blocks, which {1} may not take",
                  callee.getName(), writtenName(parent));
  return llvm::Error::success();
}

llvm::Error Inlining::proveOpsPortable() {
  InlinerInterface inliner(call->getContext());
  IRMapping mapping;
  bool keepsSurroundings =
      isInBareFunction(call) && call->getBlock()->isEntryBlock();
  Operation *bound = findOp(body, [&](Operation *op, Operation *top) {
    if (isUnknownOp(op))
      return !keepsSurroundings || !isInBareFunction(top);
    if (isPortable(op, top) || op->hasTrait<OpTrait::IsTerminator>())
      return false;
    // The llvm dialect agrees to ops that its own hooks then have to repair.
    return op->getName().getDialectNamespace() == "llvm" ||
           !inliner.isLegalToInline(op, call->getParentRegion(),
                                    /*wouldBeCloned=*/true, mapping);
  });
  if (bound)
    return refuse("{0} in @{1} {2}may depend on the ops around it",
                  writtenName(bound), callee.getName(),
                  isUnknownOp(bound) ? "is opaque, and " : "");
  for (Operation *op : body)
    if (llvm::Error error = checkDefinesNoSymbol(op))
      return error;
  return llvm::Error::success();
}

/// Whether the ops are static stack buffers of at most `limit` bytes in all.
static bool fitOnStack(ArrayRef<Operation *> allocations, int64_t limit) {
  double bytes = 0;
  for (Operation *op : allocations) {
    auto buffer = dyn_cast<memref::AllocaOp>(op);
    if (!buffer || op->getNumOperands() > 0)
      return false;
    Type element = buffer.getType().getElementType();
    if (!element.isIntOrIndexOrFloat() &&
        !isa<VectorType, ComplexType>(element))
      return false;
    bytes += double(buffer.getType().getNumElements()) *
             double(DataLayout().getTypeSize(element).getKnownMinValue());
  }
  return bytes <= double(limit);
}

/// Whether the functions that name `function`, and those that name them, lead
/// back to it.
static bool mayCallItself(const Unit &unit, StringRef function) {
  llvm::SetVector<StringRef> reached;
  reached.insert(function);
  for (size_t i = 0; i < reached.size(); ++i)
    for (Mention mention : unit.mentionsOf(reached[i])) {
      const SyntaxNode *user =
          unit.place().tree->placeAt(mention.offset).function;
      if (mention.namesFunction || !user)
        continue;
      if (user->symbol().unquoted() == function)
        return true;
      reached.insert(user->symbol().unquoted());
    }
  return false;
}

// A buffer's life ended with each call, so calls that follow one another can
// share it.
llvm::Error Inlining::proveStackBounded() {
  SmallVector<Operation *> allocations = stackAllocationsIn(body);
  if (unit && !fitOnStack(allocations, kMaxBytesInRecursion) &&
      mayCallItself(*unit, host.getName()))
    return refuse("{0} would take stack at each level of the recursion of @{1}",
                  describe(allocations.front()), host.getName());
  // Lowering puts the descriptor of an unranked memref on the stack.
  if (Operation *cast = findOp(body, [](Operation *op, Operation *) {
        return isa<memref::CastOp, CallOpInterface>(op) &&
               llvm::any_of(op->getResultTypes(),
                            llvm::IsaPred<UnrankedMemRefType>);
      }))
    allocations.push_back(cast);
  if (allocations.empty())
    return llvm::Error::success();
  if (isUnknownOp(host))
    return refuse("{0} is on the stack, and {1} is not known to have one",
                  describe(allocations.front()), writtenName(host));
  bool repeats = false, isSequential = true;
  for (Operation *op = call; op != host; op = op->getParentOp()) {
    Operation *parent = op->getParentOp();
    repeats |= op->getBlock()->isReachable(op->getBlock());
    if (!repeats && isa<memref::AllocaScopeOp>(parent))
      break;
    if (parent == host ||
        isa<scf::IfOp, scf::IndexSwitchOp, scf::ExecuteRegionOp,
            affine::AffineIfOp, memref::AllocaScopeOp>(parent))
      continue;
    repeats = true;
    isSequential &= isa<scf::ForOp, scf::WhileOp, affine::AffineForOp>(parent);
  }
  if (!repeats)
    return llvm::Error::success();
  for (auto [index, op] : llvm::enumerate(allocations)) {
    if (!isSequential || op->getBlock() != &callee.front() ||
        !fitOnStack(ArrayRef(allocations).take_front(index + 1),
                    kMaxHoistedBytes))
      return refuse("{0} would take more stack in each iteration, and cannot "
                    "go before the loops around the call",
                    describe(op));
  }
  hoisted = allocations;
  return llvm::Error::success();
}

llvm::Error Inlining::proveBuffersStay() {
  // Its `restrict` would come to speak of the caller's tensors too.
  if (Operation *link = findOp(body, [&](Operation *op, Operation *) {
        if (auto write =
                dyn_cast<bufferization::MaterializeInDestinationOp>(op))
          return write.getRestrict() && !isPrivateTo(write.getDest(), callee);
        auto link = dyn_cast<bufferization::ToTensorOp>(op);
        return link && !isPrivateTo(link.getBuffer(), callee);
      }))
    return refuse("{0} in @{1} stands for a buffer that the caller may also "
                  "see as a tensor",
                  describe(link), callee.getName());
  // The call may be what copies its init.
  if (Operation *map = findOp(body, [](Operation *op, Operation *) {
        auto map = dyn_cast<linalg::MapOp>(op);
        return map && llvm::errorToBool(proveInitIsCopied(map));
      }))
    return proveInitIsCopied(cast<linalg::MapOp>(map));
  SmallVector<Crossing> inputs, outputs;
  for (auto [operand, argument] :
       llvm::zip(call.getArgOperands(), callee.getArguments()))
    inputs.push_back({operand, argument});
  for (Block &block : callee)
    if (block.back().hasTrait<OpTrait::ReturnLike>())
      for (auto [result, returned] :
           llvm::zip(call->getResults(), block.back().getOperands()))
        outputs.push_back({result, returned});
  return proveBuffersUnaffected(body, inputs, outputs);
}

// Upstream checks this only for calls directly in affine ops, and there it
// refuses most bodies. So a copy is verified in a loop, with a symbol, a
// dimension or neither for each operand, as the call has them.
llvm::Error Inlining::proveIndicesStayAffine() {
  if (call->getParentOp() == host ||
      !findOp(body, [](Operation *op, Operation *) {
        return isa_and_present<affine::AffineDialect>(op->getDialect());
      }))
    return llvm::Error::success();
  auto fill = [&](OpBuilder &builder, ValueRange symbols) {
    Location loc = builder.getUnknownLoc();
    auto loop = affine::AffineForOp::create(builder, loc, 0, 1);
    builder.setInsertionPointToStart(loop.getBody());
    auto others = func::CallOp::create(builder, loc, "others", symbols);
    IRMapping mapping;
    for (auto [operand, argument, symbol, other] :
         llvm::zip(call.getArgOperands(), callee.getArguments(), symbols,
                   others.getResults()))
      mapping.map(Value(argument), affine::isValidSymbol(operand) ||
                                           affine::isTopLevelValue(operand)
                                       ? symbol
                                   : affine::isValidDim(operand)
                                       ? Value(loop.getInductionVar())
                                       : other);
    for (Operation &op : callee.front().without_terminator())
      builder.clone(op, mapping);
  };
  if (auto objection = verifyInTrialFunction(call->getContext(),
                                             callee.getArgumentTypes(), fill))
    return refuse("{0} in @{1} would not be valid within {2}: {3}",
                  objection->subject, callee.getName(),
                  describe(call->getParentOp()), objection->message);
  return llvm::Error::success();
}

llvm::Error Inlining::checkAliasesAreDefined(const Site &site) {
  const SourceOp *from = originOf(callee), *to = originOf(host);
  if (!site.unit || !from || !to || from->number < to->number)
    return llvm::Error::success();
  std::string used =
      site.aliasesUsedBy(from->regions.front().range.in(site.unit->text()));
  for (const SyntaxNode *alias : site.unit->place().chunk->aliases) {
    auto [name, value] = alias->text().split('=');
    // A location may be defined after its uses.
    if (alias->range.begin > site.unit->offset() + to->range.begin &&
        !value.ltrim().starts_with("loc(") &&
        StringRef(used).contains((name + "=").str()))
      return refuse("@{0} uses {1}, which is defined below the call",
                    callee.getName(), name.rtrim());
  }
  return llvm::Error::success();
}

llvm::Error Inlining::checkNoDebugScope(const Site &site) {
  const SourceOp *origin = originOf(callee);
  if (!unit || !origin)
    return llvm::Error::success();
  StringRef text = origin->range.in(unit->text());
  if (text.contains("#llvm.di_subprogram") ||
      StringRef(site.aliasesUsedBy(text)).contains("#llvm.di_subprogram"))
    return refuse(
        "the debug information of @{0} would be wrong in another function",
        callee.getName());
  return llvm::Error::success();
}

llvm::Expected<Inlining> Inlining::prove(const Site &site) {
  Inlining inlining;
  inlining.unit = site.unit;
  inlining.call = cast<CallOpInterface>(site.op);
  if (llvm::Error error = findHost(site).moveInto(inlining.host))
    return error;
  StringRef name = calleeNameOf(site.op);
  inlining.callee = dyn_cast_if_present<FunctionOpInterface>(
      SymbolTable::lookupSymbolIn(inlining.host->getParentOp(), name));
  if (!inlining.callee || inlining.callee.isExternal())
    return refuse("@{0} has no body here", name);
  for (Operation &op : inlining.callee.getFunctionBody().getOps())
    inlining.body.push_back(&op);
  for (auto proof :
       {&Inlining::proveCalleeAllows, &Inlining::proveAttributesCanGo,
        &Inlining::proveBlocksFit, &Inlining::proveOpsPortable,
        &Inlining::proveStackBounded, &Inlining::proveBuffersStay,
        &Inlining::proveIndicesStayAffine})
    if (llvm::Error error = (inlining.*proof)())
      return error;
  if (llvm::Error error = inlining.checkAliasesAreDefined(site))
    return error;
  if (llvm::Error error = inlining.checkNoDebugScope(site))
    return error;
  if (llvm::Error error = checkNoHiddenUses(site, {site.op, inlining.callee}))
    return error;
  return inlining;
}

} // namespace mlir::assist
