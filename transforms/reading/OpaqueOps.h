// The ops that MLIR is given in place of those of unknown dialects. They have
// the same results, operands and regions, and unknown effects.
//
//   %t = mlir_assist.open "acme.load" "HASH" %use (%argument : f32) { ... }
//          -> (tensor<4xf32>)
//
// Uses, arguments, successors and regions come in any order, and HASH stands
// for the rest of the text. One without regions becomes an unregistered op of
// its own name, which MLIR also accepts as a terminator.

#ifndef MLIR_ASSIST_TRANSFORMS_READING_OPAQUEOPS_H
#define MLIR_ASSIST_TRANSFORMS_READING_OPAQUEOPS_H

#include "mlir/IR/Operation.h"

namespace mlir::assist {

/// Is in every name that stands in for something. No edit may add it to a file.
constexpr llvm::StringLiteral kStandInMark = "mlir_assist";

/// Sees outer values, and is within an affine loop.
constexpr llvm::StringLiteral kNestedOp = "mlir_assist.nested";
/// These start an affine scope. Only the first sees outer values.
constexpr llvm::StringLiteral kOpenOp = "mlir_assist.open",
                              kIsolatedOp = "mlir_assist.isolated",
                              kFunctionOp = "mlir_assist.function";
/// `%a:2 = mlir_assist.probe 7 %a#0 %a#1` defines values that were used above,
/// with the types that those uses expect. The number tells probes apart.
constexpr llvm::StringLiteral kProbeOp = "mlir_assist.probe";
/// The dialect of the value of an alias that MLIR rejects.
constexpr llvm::StringLiteral kAliasStandIn = "mlir_assist_alias";
/// MLIR takes no unknown attribute as a memory space, but it takes a
/// dictionary.
constexpr llvm::StringLiteral kSpaceOpening = "{mlir_assist_space = ";

/// Adds the ops above. It also lets an unknown type be a memref's element, and
/// an unknown attribute be a device mapping or a layout with unknown strides.
void registerOpaqueOps(DialectRegistry &registry);

bool isOpaque(Operation *op);
/// Also true of an unknown op in generic form, which needs no stand-in.
bool isUnknownOp(Operation *op);
bool isUnknownType(Type type);
/// The op's name, or that of the op that it stands in for.
StringRef writtenName(Operation *op);
/// The number of a probe, and none for other ops.
std::optional<size_t> probeNumber(Operation *op);

/// Takes memory spaces out of their dictionaries.
std::string unwrapSpaces(std::string printed);

} // namespace mlir::assist

#endif
