#include "transforms/reading/ContextPool.h"
#include "transforms/reading/OpaqueOps.h"

namespace mlir::assist {

constexpr size_t kBytesPerContext = 4 << 20;

bool ContextPool::knows(StringRef dialect) const {
  return dialect == "builtin" || registry.getDialectAllocator(dialect);
}

void ContextPool::chargeRewrite() {
  shared[Rewriting].bytesSeen += kBytesPerContext / kRewritesPerContext;
}

std::shared_ptr<MLIRContext> ContextPool::create(Purpose purpose) const {
  auto context =
      std::make_shared<MLIRContext>(registry, MLIRContext::Threading::DISABLED);
  context->printOpOnDiagnostic(false);
  if (purpose == Replaying)
    return context;
  DialectRegistry standIns;
  registerOpaqueOps(standIns);
  context->appendDialectRegistry(standIns);
  context->allowUnregisteredDialects();
  return context;
}

std::shared_ptr<MLIRContext> ContextPool::lendFor(StringRef text,
                                                  Purpose purpose) {
  if (purpose != Diagnosing && needsNewContext(text))
    return create(purpose);
  Shared &slot = shared[purpose];
  if (!slot.context || slot.bytesSeen > kBytesPerContext)
    slot = {create(purpose), 0};
  slot.bytesSeen += text.size();
  return slot.context;
}

} // namespace mlir::assist
