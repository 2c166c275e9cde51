#ifndef TOY_EXPANDSQUARE_H
#define TOY_EXPANDSQUARE_H

#include "transforms/actions/Action.h"

namespace toy {

mlir::assist::Action expandSquareAction();

} // namespace toy

#endif
