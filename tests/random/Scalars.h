// Writes arithmetic on scalars of any integer or float type.

#ifndef MLIR_ASSIST_TESTS_RANDOM_SCALARS_H
#define MLIR_ASSIST_TESTS_RANDOM_SCALARS_H

#include "tests/random/Program.h"

namespace mlir::assist {

inline bool isFloatType(StringRef type) { return type.contains('f'); }

std::string randomElementType(Random &random);

/// `value`, or what is left of it in i1, as `dense<...>` takes it.
std::string literal(int64_t value, StringRef type);

/// `%r = arith.OP lhs, rhs : type`.
std::string writeBinary(Program &p, StringRef op, StringRef lhs, StringRef rhs,
                        StringRef type);

/// Converts between any two types, but gives no poison for a small value.
std::string writeConversion(Program &p, std::string value, StringRef from,
                            StringRef to);

/// An update whose outcome depends on the order in which values come.
std::string writeMix(Program &p, StringRef total, StringRef value,
                     StringRef type);

/// An index in [0, limit] that depends on a new argument. If `showsLimit`,
/// value bounds analysis can tell the limit.
std::string writeSmallIndex(Program &p, int64_t limit, bool showsLimit);

} // namespace mlir::assist

#endif
