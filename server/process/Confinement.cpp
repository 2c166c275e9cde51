// A seccomp filter. Landlock would need Linux 5.13, and governs only files.

#include "server/process/Confinement.h"
#include "llvm/Support/Error.h"
#include <bit>
#include <fcntl.h>
#include <link.h>
#include <linux/audit.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sched.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <vector>

/// The linker's name for this program's ELF header.
extern "C" const ElfW(Ehdr) __ehdr_start;

namespace mlir::assist {
namespace {

constexpr bool kIsLittleEndian = std::endian::native == std::endian::little;
constexpr uint32_t kAllow = SECCOMP_RET_ALLOW, kKill = SECCOMP_RET_KILL_PROCESS;
/// The C library answers this error with an older call, as for `clone3`.
constexpr uint32_t kFail = SECCOMP_RET_ERRNO | ENOSYS;

// clang-format off
constexpr uint32_t kHarmlessCalls[] = {
    // Descriptors that are open.
    SYS_read, SYS_readv, SYS_pread64, SYS_write, SYS_writev, SYS_lseek,
    SYS_close, SYS_fcntl, SYS_ppoll,
    // Looking at files.
    SYS_fstat, SYS_newfstatat, SYS_statx, SYS_fstatfs, SYS_faccessat,
    SYS_readlinkat, SYS_getdents64, SYS_getcwd,
    // Memory.
    SYS_brk, SYS_mmap, SYS_mremap, SYS_munmap, SYS_mprotect, SYS_madvise,
    // Threads.
    SYS_futex, SYS_set_robust_list, SYS_rseq, SYS_sched_yield,
    SYS_sched_getaffinity, SYS_getpid, SYS_gettid, SYS_exit, SYS_exit_group,
    // Signals.
    SYS_rt_sigaction, SYS_rt_sigprocmask, SYS_rt_sigreturn, SYS_sigaltstack,
    SYS_tgkill, SYS_restart_syscall,
    // Time and chance.
    SYS_clock_gettime, SYS_gettimeofday, SYS_clock_nanosleep, SYS_nanosleep,
    SYS_setitimer, SYS_getrusage, SYS_getrandom,
#ifdef SYS_poll // Newer architectures lack these.
    SYS_poll, SYS_stat, SYS_lstat, SYS_access, SYS_readlink,
#endif
};

/// Failing would do for safety, but a pass might hide that from the user.
constexpr uint32_t kFatalCalls[] = {
    SYS_execve, SYS_execveat, SYS_mkdirat, SYS_unlinkat, SYS_renameat2,
#ifdef SYS_fork
    SYS_fork, SYS_vfork, SYS_creat, SYS_mkdir, SYS_unlink, SYS_rename,
#endif
};
// clang-format on

class Filter {
public:
  /// The numbers of the calls mean something else in another ABI.
  Filter() {
    uint32_t architecture = __ehdr_start.e_machine | __AUDIT_ARCH_64BIT |
                            (kIsLittleEndian ? __AUDIT_ARCH_LE : 0);
    load(offsetof(seccomp_data, arch));
    code.push_back(BPF_JUMP(BPF_JMP | BPF_JEQ, architecture, 1, 0));
    answer(kKill);
    load(offsetof(seccomp_data, nr));
  }

  void on(uint32_t call, uint32_t verdict) {
    code.push_back(BPF_JUMP(BPF_JMP | BPF_JEQ, call, 0, 1));
    answer(verdict);
  }

  /// Decides by whether an argument has any of `flags`.
  void onFlags(uint32_t call, unsigned argument, uint32_t flags, uint32_t ifAny,
               uint32_t ifNone) {
    code.push_back(BPF_JUMP(BPF_JMP | BPF_JEQ, call, 0, 4));
    load(offsetof(seccomp_data, args) + 8 * argument +
         (kIsLittleEndian ? 0 : 4));
    code.push_back(BPF_JUMP(BPF_JMP | BPF_JSET, flags, 0, 1));
    answer(ifAny);
    answer(ifNone);
  }

  std::error_code install(uint32_t otherwise) {
    answer(otherwise);
    sock_fprog program{uint16_t(code.size()), code.data()};
    if (prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) != 0 ||
        prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &program) != 0)
      return llvm::errnoAsErrorCode();
    return {};
  }

private:
  void load(uint32_t offset) {
    code.push_back(BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offset));
  }
  void answer(uint32_t verdict) { code.push_back(BPF_STMT(BPF_RET, verdict)); }

  std::vector<sock_filter> code;
};

} // namespace

std::error_code confineThisProcess() {
  // A core dump is a file too. Unlike 0, this limit also stops one to a pipe.
  rlimit noCore{1, 1};
  setrlimit(RLIMIT_CORE, &noCore);

  Filter filter;
  for (uint32_t call : kHarmlessCalls)
    filter.on(call, kAllow);
  for (uint32_t call : kFatalCalls)
    filter.on(call, kKill);
  constexpr uint32_t kWrites = O_WRONLY | O_RDWR | O_CREAT | O_TRUNC;
  filter.onFlags(SYS_openat, 2, kWrites, kKill, kAllow);
#ifdef SYS_open
  filter.onFlags(SYS_open, 1, kWrites, kKill, kAllow);
#endif
  filter.onFlags(SYS_clone, 0, CLONE_THREAD, kAllow, kKill);
  return filter.install(kFail);
}

} // namespace mlir::assist
