// LLVM's TempFile is of no use here: it takes each `%` of the path for a random
// digit, and copies in place if it cannot rename.

#include "server/cli/ReplaceFile.h"
#include "transforms/support/Failure.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include <csignal>
#include <linux/limits.h>
#include <map>
#include <sys/stat.h>
#include <sys/xattr.h>
#include <unistd.h>

using llvm::Error;
using llvm::Expected;
using llvm::StringRef;

namespace mlir::assist {

using Attributes = std::map<std::string, std::string>;

/// Adds the reason that `errno` gives.
static Error cannot(const llvm::Twine &what) {
  std::string reason = llvm::errnoAsErrorCode().message();
  return badRequest("cannot {0}: {1}", what.str(), reason);
}

static Expected<Attributes> attributesOf(const char *path) {
  std::string names(XATTR_LIST_MAX, '\0'), value(XATTR_SIZE_MAX, '\0');
  ssize_t size = listxattr(path, names.data(), names.size());
  if (size < 0 && errno != ENOTSUP)
    return cannot("list its extended attributes");
  Attributes attributes;
  for (const char *name = names.data(); name - names.data() < size;
       name += strlen(name) + 1) {
    ssize_t length = getxattr(path, name, value.data(), value.size());
    if (length < 0)
      return cannot(llvm::Twine("read its attribute ") + name);
    attributes[name] = value.substr(0, length);
  }
  return attributes;
}

static Error copyAttributes(const char *from, const char *to, int descriptor) {
  Attributes wanted, given;
  if (Error error = attributesOf(from).moveInto(wanted))
    return error;
  // A new file inherits its folder's default ACL, and gets a security label.
  if (Error error = attributesOf(to).moveInto(given))
    return error;
  for (const auto &[name, value] : given)
    if (!wanted.contains(name) && fremovexattr(descriptor, name.c_str()) != 0)
      return cannot("keep it free of the attribute " + name);
  for (const auto &[name, value] : wanted)
    if ((!given.contains(name) || given[name] != value) &&
        fsetxattr(descriptor, name.c_str(), value.data(), value.size(), 0) != 0)
      return cannot("keep its attribute " + name);
  return Error::success();
}

/// In this order, the copy is never open to more users than the original, and
/// no step clears the set-ID bits or capabilities that another has set.
static Error copyAccess(const char *from, const struct stat &original,
                        const char *to, int descriptor) {
  struct stat copy;
  if (fchown(descriptor, original.st_uid, original.st_gid) != 0)
    return cannot("keep its owner and group");
  if (Error error = copyAttributes(from, to, descriptor))
    return error;
  if (fchmod(descriptor, original.st_mode & ALLPERMS) != 0 ||
      fstat(descriptor, &copy) != 0)
    return cannot("keep its mode");
  // chmod silently drops the set-group-ID bit of a group that we are not in.
  if (std::tie(copy.st_uid, copy.st_gid, copy.st_mode) !=
      std::tie(original.st_uid, original.st_gid, original.st_mode))
    return badRequest("cannot keep its owner, group and mode");
  return Error::success();
}

static Error fill(int descriptor, StringRef text) {
  llvm::raw_fd_ostream os(descriptor, /*shouldClose=*/false,
                          /*unbuffered=*/true);
  os << text;
  std::error_code code = os.error();
  os.clear_error();
  return llvm::errorCodeToError(code);
}

Error replaceFile(const std::string &realPath, StringRef oldText,
                  StringRef newText) {
  const char *path = realPath.c_str();
  struct stat original;
  // A rename needs no permission on the file itself.
  if (access(path, W_OK) != 0 || stat(path, &original) != 0)
    return llvm::errorCodeToError(llvm::errnoAsErrorCode());
  if (original.st_nlink > 1)
    return badRequest("its other hard links would keep the old text");

  // Ctrl-C waits until the temporary file is renamed or gone.
  sigset_t all, before;
  sigfillset(&all);
  sigprocmask(SIG_BLOCK, &all, &before);
  llvm::scope_exit unblock([&] { sigprocmask(SIG_SETMASK, &before, nullptr); });
  std::string temporary =
      (llvm::sys::path::parent_path(realPath) + "/.mlir-assist-XXXXXX").str();
  int descriptor = mkstemp(temporary.data());
  if (descriptor < 0)
    return cannot("create a file in its folder");
  llvm::scope_exit closeIt([&] { close(descriptor); });
  llvm::scope_exit discard([&] { unlink(temporary.c_str()); });

  if (Error error = fill(descriptor, newText))
    return error;
  if (Error error = copyAccess(path, original, temporary.c_str(), descriptor))
    return error;
  if (fsync(descriptor) != 0)
    return cannot("save the new text");
  if (auto now = llvm::MemoryBuffer::getFileAsStream(realPath);
      !now || (*now)->getBuffer() != oldText)
    return badRequest("it has changed since it was read");
  if (rename(temporary.c_str(), path) != 0)
    return cannot("replace it in one step");
  discard.release();
  return Error::success();
}

} // namespace mlir::assist
