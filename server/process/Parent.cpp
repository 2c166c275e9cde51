#include "server/process/Parent.h"
#include <climits>
#include <poll.h>
#include <sys/syscall.h>
#include <unistd.h>

namespace mlir::assist {

Parent::~Parent() {
  if (isWatched())
    close(descriptor);
}

void Parent::watch(const Json &processId) {
  if (processId.is_number_integer() && processId > 0 && processId <= INT_MAX)
    descriptor = syscall(SYS_pidfd_open, processId.get<pid_t>(), 0);
}

bool Parent::hasEnded() const {
  pollfd watched{descriptor, POLLIN, 0};
  return isWatched() && poll(&watched, 1, 0) > 0;
}

} // namespace mlir::assist
