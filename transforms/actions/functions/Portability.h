// Which ops do the same in any function, and which places take any such op.

#ifndef MLIR_ASSIST_TRANSFORMS_ACTIONS_FUNCTIONS_PORTABILITY_H
#define MLIR_ASSIST_TRANSFORMS_ACTIONS_FUNCTIONS_PORTABILITY_H

#include "mlir/Interfaces/FunctionInterfaces.h"
#include "transforms/actions/Site.h"
#include "llvm/Support/Error.h"

namespace mlir::assist {

/// Whether `op` is in a function whose body may hold calls and upstream's ops.
bool isInOrdinaryFunction(Operation *op);

/// The function around the site. Refuses unless each region on the way takes
/// a call as well as any portable op, and sees the symbols of the module.
llvm::Expected<FunctionOpInterface> findHost(const Site &site);

/// Whether `op`, which is `top` or in it, means the same whatever is around
/// `top`. Its verifier may still want a certain parent.
bool isPortable(Operation *op, Operation *top);

/// Whether `op` is directly in a func.func without attributes. An opaque op may
/// move between such places, since it finds the same around it in each.
bool isInBareFunction(Operation *op);

/// Refuses if `op` or an op in it may define a symbol.
llvm::Error checkDefinesNoSymbol(Operation *op);

/// Refuses if `ops` have a use that the IR does not show, as `#acme.size<%n>`
/// may be, or give a value that has one.
llvm::Error checkNoHiddenUses(const Site &site, ArrayRef<Operation *> ops);

/// MLIR's complaint about a trial copy of some ops.
struct Objection {
  /// The op that it is about, as the user knows it.
  std::string subject;
  std::string message;
};

/// Verifies a func.func that takes `arguments`, and that `fill` gives its ops.
std::optional<Objection>
verifyInTrialFunction(MLIRContext *context, TypeRange arguments,
                      function_ref<void(OpBuilder &, ValueRange)> fill);

} // namespace mlir::assist

#endif
