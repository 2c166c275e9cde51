#include "transforms/actions/upstream/ScriptProbe.h"
#include "mlir/Dialect/Transform/Interfaces/MatchInterfaces.h"

namespace mlir::assist {
namespace {

constexpr char kCallback[] = "callback";

/// It is also a matcher, since the body of one may hold nothing else.
class ProbeOp
    : public Op<ProbeOp, OpTrait::ZeroResults, OpTrait::VariadicOperands,
                transform::TransformOpInterface::Trait,
                transform::MatchOpInterface::Trait,
                MemoryEffectOpInterface::Trait> {
public:
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(ProbeOp)
  using Op::Op;

  static StringRef getOperationName() { return "mlir_assist_script.probe"; }
  static ArrayRef<StringRef> getAttributeNames() { return {}; }

  DiagnosedSilenceableFailure apply(transform::TransformRewriter &,
                                    transform::TransformResults &,
                                    transform::TransformState &state) {
    auto *callback = OpaqueLoc::getUnderlyingLocation<ScriptProbes::Callback *>(
        (*this)->getAttrOfType<OpaqueLoc>(kCallback));
    return (*callback)(state) ? DiagnosedSilenceableFailure::success()
                              : DiagnosedSilenceableFailure::definiteFailure();
  }

  void getEffects(SmallVectorImpl<MemoryEffects::EffectInstance> &effects) {
    transform::onlyReadsHandle((*this)->getOpOperands(), effects);
    transform::onlyReadsPayload(effects);
  }
};

struct ProbeDialect : Dialect {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(ProbeDialect)

  explicit ProbeDialect(MLIRContext *context)
      : Dialect(getDialectNamespace(), context, TypeID::get<ProbeDialect>()) {
    addOperations<ProbeOp>();
  }
  static StringRef getDialectNamespace() { return "mlir_assist_script"; }
};

} // namespace

void ScriptProbes::insert(OpBuilder builder, Location location,
                          ValueRange handles, Callback callback) {
  MLIRContext *context = builder.getContext();
  context->loadDialect<ProbeDialect>();
  OperationState probe(location, ProbeOp::getOperationName());
  probe.addOperands(handles);
  probe.addAttribute(
      kCallback,
      OpaqueLoc::get(&callbacks.emplace_back(std::move(callback)), context));
  builder.create(probe);
}

} // namespace mlir::assist
