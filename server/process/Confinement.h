// Keeps the passes and scripts that the worker runs from touching the system.

#ifndef MLIR_ASSIST_SERVER_PROCESS_CONFINEMENT_H
#define MLIR_ASSIST_SERVER_PROCESS_CONFINEMENT_H

#include <system_error>

namespace mlir::assist {

/// From now on this process can compute, read files and use the descriptors
/// that it has, and nothing else. If it opens a file for writing or starts a
/// process, it dies of SIGSYS; any other system call fails. It needs no
/// privilege, and the process must have one thread.
std::error_code confineThisProcess();

} // namespace mlir::assist

#endif
