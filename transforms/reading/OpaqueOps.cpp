#include "transforms/reading/OpaqueOps.h"
#include "mlir/Dialect/SCF/IR/DeviceMappingInterface.h"
#include "mlir/IR/BuiltinDialect.h"
#include "mlir/IR/OpImplementation.h"
#include "mlir/Interfaces/FoldInterfaces.h"
#include "mlir/Interfaces/FunctionInterfaces.h"
#include "transforms/syntax/Brackets.h"

namespace mlir::assist {

static constexpr llvm::StringLiteral kNameAttr = "mlir_assist.name",
                                     kHashAttr = "mlir_assist.hash",
                                     kNumberAttr = "mlir_assist.number";

static Type unknownType(MLIRContext *context) {
  return OpaqueType::get(StringAttr::get(context, kStandInMark), "unknown");
}

/// Resolves `use` whatever its type is. The parser has no way to look a value
/// up, but it names the right type when it is given a wrong one.
static Value resolve(OpAsmParser &parser, OpAsmParser::UnresolvedOperand use) {
  SmallVector<Value, 1> values;
  Type type = unknownType(parser.getContext());
  {
    ScopedDiagnosticHandler handler(
        parser.getContext(), [&](Diagnostic &diagnostic) {
          for (DiagnosticArgument &argument : diagnostic.getArguments())
            if (argument.getKind() ==
                DiagnosticArgument::DiagnosticArgumentKind::Type)
              type = argument.getAsType();
        });
    if (succeeded(parser.resolveOperand(use, type, values)))
      return values.front();
  }
  return parser.resolveOperand(use, type, values) ? Value() : values.front();
}

static ParseResult parseParts(OpAsmParser &parser, OperationState &state,
                              bool isolated) {
  SmallVector<OpAsmParser::Argument> arguments;
  while (true) {
    OpAsmParser::UnresolvedOperand use;
    std::unique_ptr<Region> region;
    Block *successor = nullptr;
    OptionalParseResult part = parser.parseOptionalOperand(use);
    if (part.has_value()) {
      if (*part || !state.operands.emplace_back(resolve(parser, use)))
        return failure();
    } else if (succeeded(parser.parseOptionalLParen())) {
      if (parser.parseArgument(arguments.emplace_back(), /*allowType=*/true) ||
          parser.parseRParen())
        return failure();
    } else if ((part = parser.parseOptionalSuccessor(successor)).has_value()) {
      if (*part)
        return failure();
      state.addSuccessors(successor);
    } else if ((part = parser.parseOptionalRegion(region, arguments, isolated))
                   .has_value()) {
      // On failure too, since the parser still refers to its blocks.
      if (region)
        state.addRegion(std::move(region));
      if (*part)
        return failure();
      // `{}` must read as what a rewrite leaves when it erases the last op.
      if (state.regions.back()->empty())
        state.regions.back()->emplaceBlock();
      arguments.clear();
    } else {
      return parser.parseArrowTypeList(state.types);
    }
  }
}

namespace {

template <typename Concrete, template <typename> class... Traits>
class StandIn
    : public Op<Concrete, OpTrait::VariadicOperands,
                OpTrait::VariadicSuccessors, OpTrait::VariadicRegions,
                OpTrait::NoTerminator, OpAsmOpInterface::Trait, Traits...> {
public:
  using StandIn::Op::Op;
  static ArrayRef<StringRef> getAttributeNames() { return {}; }
  static StringRef getDefaultDialect() { return "builtin"; }

  static ParseResult parse(OpAsmParser &parser, OperationState &state) {
    Builder &builder = parser.getBuilder();
    std::string name, hash;
    if (parser.parseString(&name) || parser.parseString(&hash))
      return failure();
    state.addAttribute(kNameAttr, builder.getStringAttr(name));
    state.addAttribute(kHashAttr, builder.getStringAttr(hash));
    if (StringAttr symbol; succeeded(parser.parseOptionalSymbolName(symbol)))
      state.addAttribute(SymbolTable::getSymbolAttrName(), symbol);
    if (parseParts(parser, state,
                   Concrete::template hasTrait<OpTrait::IsIsolatedFromAbove>()))
      return failure();
    if (state.regions.empty()) {
      // A known op that is opaque must not be verified as what it is.
      MLIRContext *context = parser.getContext();
      bool isKnown =
          context->getOrLoadDialect(StringRef(name).split('.').first);
      state.name = OperationName((isKnown ? "_" : "") + name, context);
    }
    return success();
  }
};

struct NestedOp : StandIn<NestedOp, OpTrait::VariadicResults> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(NestedOp)
  using StandIn::StandIn;
  static StringRef getOperationName() { return kNestedOp; }
};

struct OpenOp
    : StandIn<OpenOp, OpTrait::VariadicResults, OpTrait::AffineScope> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(OpenOp)
  using StandIn::StandIn;
  static StringRef getOperationName() { return kOpenOp; }
};

struct IsolatedOp
    : StandIn<IsolatedOp, OpTrait::VariadicResults, OpTrait::AffineScope,
              OpTrait::IsIsolatedFromAbove> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(IsolatedOp)
  using StandIn::StandIn;
  static StringRef getOperationName() { return kIsolatedOp; }
};

/// Analyses know that a function's arguments are not what it allocates. Its
/// signature follows from its body, and cannot be changed.
struct FunctionOp
    : StandIn<FunctionOp, OpTrait::ZeroResults, OpTrait::AffineScope,
              OpTrait::IsIsolatedFromAbove, OpTrait::AutomaticAllocationScope,
              SymbolOpInterface::Trait, ArgAndResultAttrsOpInterface::Trait,
              CallableOpInterface::Trait, FunctionOpInterface::Trait> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(FunctionOp)
  using StandIn::StandIn;
  static StringRef getOperationName() { return kFunctionOp; }

  Region *getCallableRegion() { return &getRegion(0); }
  FunctionType getFunctionType() {
    return FunctionType::get(getContext(), getRegion(0).getArgumentTypes(), {});
  }
  ArrayRef<Type> getArgumentTypes() { return getFunctionType().getInputs(); }
  ArrayRef<Type> getResultTypes() { return {}; }
  void setFunctionTypeAttr(TypeAttr) {}
  ArrayAttr getArgAttrsAttr() { return {}; }
  ArrayAttr getResAttrsAttr() { return {}; }
  void setArgAttrsAttr(ArrayAttr) {}
  void setResAttrsAttr(ArrayAttr) {}
  Attribute removeArgAttrsAttr() { return {}; }
  Attribute removeResAttrsAttr() { return {}; }
};

struct ProbeOp : Op<ProbeOp, OpTrait::VariadicResults> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(ProbeOp)
  using Op::Op;
  static StringRef getOperationName() { return kProbeOp; }
  static ArrayRef<StringRef> getAttributeNames() { return {}; }

  static ParseResult parse(OpAsmParser &parser, OperationState &state) {
    int64_t number = 0;
    if (parser.parseInteger(number))
      return failure();
    state.addAttribute(kNumberAttr, parser.getBuilder().getIndexAttr(number));
    for (size_t i = 0; i < parser.getNumResults(); ++i) {
      OpAsmParser::UnresolvedOperand use;
      Value value = parser.parseOperand(use) ? Value() : resolve(parser, use);
      if (!value)
        return failure();
      state.addTypes(value.getType());
    }
    return success();
  }
};

/// Keeps a pass from hoisting constants out of an unknown op.
struct KeepConstants : DialectFoldInterface {
  using DialectFoldInterface::DialectFoldInterface;
  bool shouldMaterializeInto(Region *) const override { return true; }
};

struct OpaqueDialect : Dialect {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(OpaqueDialect)
  static StringRef getDialectNamespace() { return kStandInMark; }

  explicit OpaqueDialect(MLIRContext *context)
      : Dialect(kStandInMark, context, TypeID::get<OpaqueDialect>()) {
    addOperations<NestedOp, OpenOp, IsolatedOp, FunctionOp, ProbeOp>();
    addInterfaces<KeepConstants>();
    allowUnknownTypes();
  }
};

struct UnknownMapping
    : DeviceMappingAttrInterface::ExternalModel<UnknownMapping, OpaqueAttr> {
  int64_t getMappingId(Attribute attr) const { return hash_value(attr) >> 1; }
  bool isLinearMapping(Attribute) const { return false; }
  int64_t getRelativeIndex(Attribute) const { return 0; }
};

struct UnknownLayout
    : MemRefLayoutAttrInterface::ExternalModel<UnknownLayout, OpaqueAttr> {
  AffineMap getAffineMap(Attribute attr) const {
    return AffineMap::get(attr.getContext());
  }
  bool isIdentity(Attribute) const { return false; }
  LogicalResult verifyLayout(Attribute, ArrayRef<int64_t>,
                             function_ref<InFlightDiagnostic()>) const {
    return success();
  }
  LogicalResult getStridesAndOffset(Attribute, ArrayRef<int64_t>,
                                    SmallVectorImpl<int64_t> &,
                                    int64_t &) const {
    return failure();
  }
};

/// Not for vectors, whose verifiers abort on an element of unknown size.
struct UnknownElement
    : MemRefElementTypeInterface::ExternalModel<UnknownElement, OpaqueType> {};

} // namespace

void registerOpaqueOps(DialectRegistry &registry) {
  registry.insert<OpaqueDialect>();
  registry.addExtension(+[](MLIRContext *context, BuiltinDialect *) {
    OpaqueAttr::attachInterface<UnknownMapping, UnknownLayout>(*context);
    OpaqueType::attachInterface<UnknownElement>(*context);
  });
}

bool isOpaque(Operation *op) { return bool(op->getDiscardableAttr(kHashAttr)); }

bool isUnknownOp(Operation *op) { return !op->isRegistered() || isOpaque(op); }

bool isUnknownType(Type type) {
  auto opaque = dyn_cast<OpaqueType>(type);
  return opaque && opaque.getDialectNamespace() == kStandInMark;
}

StringRef writtenName(Operation *op) {
  auto name = cast_if_present<StringAttr>(op->getDiscardableAttr(kNameAttr));
  return name ? name.getValue() : op->getName().getStringRef();
}

std::optional<size_t> probeNumber(Operation *op) {
  if (!isa<ProbeOp>(op))
    return std::nullopt;
  return op->getAttrOfType<IntegerAttr>(kNumberAttr).getInt();
}

std::string unwrapSpaces(std::string printed) {
  for (size_t at = 0; (at = printed.find(kSpaceOpening, at)) != printed.npos;) {
    printed.erase(skipBrackets(printed, lexAt(printed, at)) - 1, 1);
    printed.erase(at, kSpaceOpening.size());
  }
  return printed;
}

} // namespace mlir::assist
