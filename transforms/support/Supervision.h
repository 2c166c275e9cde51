// Marks the work whose crash or hang must not cost the rest of a request. The
// core cannot survive either, so this is up to whoever owns the process.

#ifndef MLIR_ASSIST_TRANSFORMS_SUPPORT_SUPERVISION_H
#define MLIR_ASSIST_TRANSFORMS_SUPPORT_SUPERVISION_H

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/Error.h"
#include <optional>

namespace mlir::assist {

struct Task {
  /// The subject of a message: an action's id, or "the script".
  llvm::StringRef name;
  /// Tells apart the tasks of one name, and is the same if the request is
  /// repeated.
  uint64_t key;
  /// Whether it runs the user's passes or script, not a part of a menu.
  bool isUpstream = false;
  /// After this many of its name have failed in one text, it is not tried. Each
  /// failure costs a new process, and the request's work up to there.
  unsigned mostFailures = 8;
};

class Supervisor {
public:
  virtual ~Supervisor() = default;
  /// Runs `work`, or says why it did not run to its end.
  virtual llvm::Error run(const Task &task,
                          llvm::function_ref<void()> work) = 0;

  /// That of this process. Without one, tasks simply run.
  static inline Supervisor *current = nullptr;
};

/// The result of `work`, an `llvm::Expected` or `llvm::Error`, or the
/// supervisor's refusal.
template <typename Work>
auto supervise(const Task &task, Work work) -> decltype(work()) {
  if (!Supervisor::current)
    return work();
  std::optional<decltype(work())> result;
  if (llvm::Error error =
          Supervisor::current->run(task, [&] { result.emplace(work()); }))
    return error;
  return std::move(*result);
}

} // namespace mlir::assist

#endif
