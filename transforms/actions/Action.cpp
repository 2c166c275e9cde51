#include "transforms/actions/Action.h"

namespace mlir::assist {

#define ACTION(name) Action name##Action();
#include "transforms/actions/Table.def"

ArrayRef<const Action *> builtinActions() {
  static const Action actions[] = {
#define ACTION(name) name##Action(),
#include "transforms/actions/Table.def"
  };
  static const auto table = llvm::to_vector(llvm::make_pointer_range(actions));
  return table;
}

} // namespace mlir::assist
