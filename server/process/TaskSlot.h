// How the router learns which task killed a child, and tells the next one.

#ifndef MLIR_ASSIST_SERVER_PROCESS_TASKSLOT_H
#define MLIR_ASSIST_SERVER_PROCESS_TASKSLOT_H

#include <cstdint>

namespace mlir::assist {

/// A child's current `Task`. It is in memory that the two share, since a
/// menu has too many tasks to send a message for each.
struct TaskSlot {
  bool isUnderway = false;
  bool isUpstream = false;
  uint64_t key = 0;
  char name[128] = {};
};

/// The member of a request's parameters that lists the tasks not to run again,
/// each as {"name", "key", "reason"}.
constexpr char kFailedTasks[] = "$failedTasks";

} // namespace mlir::assist

#endif
