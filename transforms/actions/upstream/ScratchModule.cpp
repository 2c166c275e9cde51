#include "transforms/actions/upstream/ScratchModule.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/IR/Verifier.h"
#include "transforms/reading/Origin.h"
#include "transforms/reading/ParseInput.h"
#include "transforms/support/Failure.h"

namespace mlir::assist {

ScratchModule::ScratchModule(FunctionOpInterface function)
    : moved(function), origin(originOf(moved)), home(moved->getBlock()),
      next(std::next(moved->getIterator())) {
  Operation *inner = moved;
  for (Operation *around = home->getParentOp(); around;
       around = around->getParentOp()) {
    if (!around->hasTrait<OpTrait::SymbolTable>() || around->getNumOperands())
      continue;
    Operation *copy = around->cloneWithoutRegions();
    Block &body = copy->getRegion(0).emplaceBlock();
    if (inner == moved) {
      moved->remove();
      parent = copy;
    }
    body.push_back(std::exchange(inner, copy));
  }
  top = inner;

  if (!function.isExternal() && !function.isPublic()) {
    hiddenVisibility = moved->getAttr(SymbolTable::getVisibilityAttrName());
    function.setPublic();
  }
  declareSymbols();
  forEachMember([&](Operation *op) {
    if (op != moved)
      others.try_emplace(op, op->getName(), op->getAttrDictionary());
  });
}

ScratchModule::~ScratchModule() {
  if (!holdsFunction())
    return;
  moved->moveBefore(home, next);
  if (hiddenVisibility)
    moved->setAttr(SymbolTable::getVisibilityAttrName(), hiddenVisibility);
}

// The types come from the uses. Without bodies or values, a pass can assume
// nothing that the real symbols might belie.
void ScratchModule::declareSymbols() {
  MLIRContext *context = moved->getContext();
  auto builder = OpBuilder::atBlockEnd(moved->getBlock());
  Location location = builder.getUnknownLoc();
  llvm::StringSet<> declared;
  declared.insert(SymbolTable::getSymbolName(moved));
  auto declareFunction = [&](StringRef name, Type type) {
    if (declared.insert(name).second)
      func::FuncOp::create(builder, location, name, cast<FunctionType>(type))
          .setPrivate();
  };
  moved->walk([&](Operation *op) {
    if (auto call = dyn_cast<func::CallOp>(op))
      declareFunction(call.getCallee(), call.getCalleeType());
    else if (auto address = dyn_cast<func::ConstantOp>(op))
      declareFunction(address.getValue(), address.getType());
    else if (auto global = dyn_cast<memref::GetGlobalOp>(op);
             global && declared.insert(global.getName()).second)
      memref::GlobalOp::create(builder, location, global.getName(),
                               StringAttr::get(context, "private"),
                               global.getType(), /*initial_value=*/nullptr,
                               /*constant=*/false, /*alignment=*/nullptr);
  });
}

void ScratchModule::forEachMember(function_ref<void(Operation *)> visit) const {
  top.get()->walk<WalkOrder::PreOrder>([&](Operation *op) {
    visit(op);
    return op->hasTrait<OpTrait::SymbolTable>() ? WalkResult::advance()
                                                : WalkResult::skip();
  });
}

bool ScratchModule::holdsFunction() const {
  bool found = false;
  // Another op may have been given its address.
  forEachMember([&](Operation *op) {
    found |=
        op == moved && op->getParentOp() == parent && originOf(op) == origin;
  });
  return found;
}

static std::string describeMember(Operation *op) {
  auto name = op->getAttrOfType<StringAttr>(SymbolTable::getSymbolAttrName());
  return name ? "@" + name.str() : op->getName().getStringRef().str();
}

llvm::Error ScratchModule::checkReach() const {
  if (!holdsFunction())
    return refuse("this replaces or erases the function, or the location that "
                  "ties it to its text");
  std::string harm;
  forEachMember([&](Operation *op) {
    if (op == moved || !harm.empty())
      return;
    auto known = others.find(op);
    if (known == others.end() || known->second.first != op->getName())
      harm = "adds " + describeMember(op) + " beside the function";
    else if (known->second.second != op->getAttrDictionary())
      harm = "changes " + describeMember(op);
  });
  if (!harm.empty())
    return refuse("this {0}, and only the function can be edited", harm);
  return llvm::Error::success();
}

llvm::Error ScratchModule::check() const {
  if (llvm::Error error = checkReach())
    return error;
  if (auto error =
          captureError(moved->getContext(), [&] { return verify(moved); }))
    return refuse("MLIR left invalid IR: {0}", *error);
  return llvm::Error::success();
}

} // namespace mlir::assist
