#include "server/jobs/lit/Suite.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include <unistd.h>

namespace fs = std::filesystem;

namespace mlir::assist {

static std::optional<fs::path> configurationIn(const fs::path &folder,
                                               const std::string &name) {
  std::error_code code;
  for (const char *extension : {".py", ""})
    if (fs::path path = folder / (name + extension);
        fs::is_regular_file(path, code))
      return path;
  return std::nullopt;
}

static std::vector<fs::path> foldersIn(const fs::path &parent) {
  std::vector<fs::path> folders;
  std::error_code code, ignored;
  for (fs::directory_iterator next(parent, code), end; !code && next != end;
       next.increment(code))
    if (next->is_directory(ignored))
      folders.push_back(*next);
  return folders;
}

/// Whether a string in `site` leads to the suite: to its configuration, to its
/// folder, or to the project that has it at `tail`. Loading the file would tell
/// for sure, but would run the code of other checkouts.
static bool configures(const fs::path &site, const fs::path &root,
                       const fs::path &tail) {
  auto buffer = llvm::MemoryBuffer::getFile(site.native());
  if (!buffer)
    return false;
  std::error_code code;
  for (char quote : {'"', '\''}) {
    for (StringRef string : llvm::split((*buffer)->getBuffer(), quote)) {
      if (string.empty() || string.contains('\n'))
        continue;
      fs::path named = site.parent_path() / string.str();
      if (named.filename().native().starts_with("lit.cfg"))
        named = named.parent_path();
      if (fs::equivalent(named, root, code) ||
          fs::equivalent(named / tail, root, code))
        return true;
    }
  }
  return false;
}

/// The site configuration that `build` has for the suite at `root`. A build
/// repeats the end of the suite's path, under `tools/` in LLVM's own.
static std::optional<fs::path> siteIn(const fs::path &build,
                                      const fs::path &root) {
  constexpr unsigned kLongestTail = 4;
  fs::path tail = root.filename(), project = root.parent_path();
  for (unsigned size = 1; size <= kLongestTail; ++size) {
    std::error_code code;
    for (const fs::path &folder : {build / tail, build / "tools" / tail})
      if (auto site = configurationIn(folder, "lit.site.cfg"))
        if (fs::equivalent(build.parent_path(), project, code) ||
            configures(*site, root, tail))
          return site;
    tail = project.filename() / tail;
    project = project.parent_path();
  }
  return std::nullopt;
}

/// Anyone may have put it into a shared folder such as /tmp.
static bool isOwnedLike(const fs::path &file, const fs::path &root) {
  llvm::sys::fs::file_status ofFile, ofRoot;
  return !llvm::sys::fs::status(file.native(), ofFile) &&
         !llvm::sys::fs::status(root.native(), ofRoot) &&
         (ofFile.getUser() == getuid() || ofFile.getUser() == ofRoot.getUser());
}

static Suite describeBuild(const fs::path &build, const fs::path &root,
                           const fs::path &site) {
  Suite suite{root, site};
  std::error_code code;
  if (fs::is_directory(build / "bin", code) &&
      !StringRef(build.native()).contains(':'))
    suite.toolFolder = build / "bin";
  if (auto cache =
          llvm::MemoryBuffer::getFile((build / "CMakeCache.txt").native())) {
    StringRef entry = (*cache)
                          ->getBuffer()
                          .split("\nLLVM_EXTERNAL_LIT:")
                          .second.split('\n')
                          .first;
    if (std::string lit = entry.split('=').second.str();
        access(lit.c_str(), X_OK) == 0)
      suite.lit = lit;
  }
  return suite;
}

/// The build that the tools are from, or else the nearest. Of several that are
/// as near, the one that was configured last.
static std::optional<Suite> findBuild(const fs::path &root,
                                      const Tools &tools) {
  for (const fs::path &folder :
       std::vector<fs::path>(tools.folders.begin(), tools.folders.end())) {
    fs::path build = (folder / "..").lexically_normal().parent_path();
    if (std::optional<fs::path> site = siteIn(build, root))
      return describeBuild(build, root, *site);
  }
  constexpr unsigned kHighest = 4;
  fs::path above = root;
  for (unsigned height = 1; height <= kHighest && above != above.root_path();
       ++height) {
    above = above.parent_path();
    std::vector<fs::path> builds = foldersIn(above);
    // CMake's presets give `build/NAME` and `out/build/NAME`.
    for (const char *parent : {"build", "out", "out/build"})
      llvm::append_range(builds, foldersIn(above / parent));
    std::optional<Suite> best;
    std::error_code code;
    for (const fs::path &build : builds)
      if (std::optional<fs::path> site = siteIn(build, root);
          site && isOwnedLike(*site, root))
        if (!best || fs::last_write_time(*site, code) >
                         fs::last_write_time(best->configuration, code))
          best = describeBuild(build, root, *site);
    if (best)
      return best;
  }
  return std::nullopt;
}

std::optional<Suite> findSuite(const fs::path &test, const Tools &tools) {
  for (fs::path root = test.lexically_normal(); root != root.parent_path();) {
    root = root.parent_path();
    if (std::optional<fs::path> site = configurationIn(root, "lit.site.cfg"))
      return Suite{root, *site};
    if (std::optional<fs::path> own = configurationIn(root, "lit.cfg"))
      return findBuild(root, tools).value_or(Suite{root, *own});
  }
  return std::nullopt;
}

} // namespace mlir::assist
