// When a task kills a child, the request is given to a new one, which refuses
// that task. So an action that crashes or hangs costs a menu one entry, a crash
// of the parser costs one function, and a pass that writes a file is a refusal.

#ifndef MLIR_ASSIST_SERVER_ROUTER_RECOVERY_H
#define MLIR_ASSIST_SERVER_ROUTER_RECOVERY_H

#include "server/process/TaskSlot.h"
#include "server/router/Child.h"

namespace mlir::assist {

class Recovery {
public:
  Recovery();
  Recovery(const Recovery &) = delete;
  ~Recovery();

  /// Is shared with the processes that are forked later.
  TaskSlot &slot() { return *shared; }

  /// Makes a job for that child survive its tasks.
  void protect(Child::Job &job);
  /// Also spares it the tasks that failed in earlier such jobs on this text.
  /// Editors ask for menus and hovers often, and give up on them early.
  void protectRepeated(Child::Job &job);

private:
  void protect(Child::Job &job, std::shared_ptr<Json> failedTasks);

  struct History {
    Revision revision = 0;
    std::shared_ptr<Json> failedTasks;
  };

  TaskSlot *shared;
  /// By method.
  std::map<std::string, History> histories;
};

} // namespace mlir::assist

#endif
