// The process that `initialize` names as the one that started us.

#ifndef MLIR_ASSIST_SERVER_PROCESS_PARENT_H
#define MLIR_ASSIST_SERVER_PROCESS_PARENT_H

#include "server/protocol/Message.h"

namespace mlir::assist {

/// Holds a pidfd, since a process id outlasts its process until that is reaped,
/// and is then used again.
class Parent {
public:
  Parent() = default;
  Parent(const Parent &) = delete;
  Parent &operator=(const Parent &) = delete;
  ~Parent();

  /// Ignores an id that no process has: an editor outside our container sends
  /// one that means nothing here.
  void watch(const Json &processId);

  bool isWatched() const { return descriptor >= 0; }
  bool hasEnded() const;

private:
  int descriptor = -1;
};

} // namespace mlir::assist

#endif
