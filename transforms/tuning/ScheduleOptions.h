// What a schedule is made for: this CPU, and what the user allows.

#ifndef MLIR_ASSIST_TRANSFORMS_TUNING_SCHEDULEOPTIONS_H
#define MLIR_ASSIST_TRANSFORMS_TUNING_SCHEDULEOPTIONS_H

#include "transforms/tuning/Host.h"

namespace mlir::assist {

struct ScheduleOptions {
  Host host;
  bool approximate = false;
  bool assumeNoAlias = false;
  int64_t threads = 1;
};

} // namespace mlir::assist

#endif
