#include "server/jobs/lit/Stage.h"
#include "transforms/support/Failure.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/MemoryBuffer.h"
#include <fstream>

using llvm::Expected;
namespace fs = std::filesystem;

namespace mlir::assist {

/// Notes the arguments, input and messages of a FileCheck in a new folder, and
/// runs it. `command -p` works whatever PATH a suite sets.
static constexpr char kWatcher[] = R"sh(
n=0
until run=${0%/*}/checks/$n; command -p mkdir "$run" 2>/dev/null; do
  [ -d "$run" ] || exit 2
  n=$((n + 1))
done
printf '%s\0' "$@" >"$run/command"
input=- previous=
for word; do
  case $previous in -input-file | --input-file) input=$word ;; esac
  case $word in -input-file=* | --input-file=*) input=${word#*=} ;; esac
  previous=$word
done
if [ "$input" = - ] || [ -f "$input" ]; then
  command -p head -c 268435457 -- "$input" >"$run/input"
  if [ "$(command -p wc -c <"$run/input")" -gt 268435456 ]; then
    : >"$run/input"
    echo "error: the input of FileCheck is past the limit of 256 MiB" >&2
    exit 2
  fi
  exec <"$run/input"
fi
[ $checks = skip ] && exit 0
command -v "$1" >/dev/null || { echo "$1: command not found" >&2; exit 127; }
case $checks:${1##*/} in existing:FileCheck*) set -- "$@" --allow-unused-prefixes ;; esac
"$@" 2>"$run/messages"
status=$?
[ $checks = existing ] &&
  command -p grep -qi '^error: no check strings found' "$run/messages" && exit 0
command -p cat "$run/messages" >&2
[ $status = 0 ] || : >"$run/failed"
exit $status
)sh";

static bool isPlain(char c) {
  return llvm::isAlnum(c) || StringRef("_./+-").contains(c);
}

static std::string madePlain(std::string path) {
  std::ranges::replace_if(path, std::not_fn(isPlain), '_');
  return path;
}

static std::string contentOf(const fs::path &path) {
  auto buffer = llvm::MemoryBuffer::getFileAsStream(path.native());
  return buffer ? (*buffer)->getBuffer().str() : "";
}

static llvm::Error writeFile(const fs::path &path, StringRef content) {
  if (!(std::ofstream(path) << std::string_view(content) << std::flush))
    return internalError("cannot write {0}", path.native());
  return llvm::Error::success();
}

/// Links each entry of `real` from `mirror`, unless the name is taken.
static void linkEntries(const fs::path &real, const fs::path &mirror,
                        size_t most) {
  std::error_code code;
  std::vector<fs::path> entries;
  for (fs::directory_iterator next(real, code), end; !code && next != end;
       next.increment(code)) {
    if (entries.size() == most)
      return;
    // lit writes to these two.
    if (!llvm::is_contained({"Output", ".lit_test_times.txt"},
                            next->path().filename()))
      entries.push_back(*next);
  }
  for (const fs::path &entry : entries)
    fs::create_symlink(entry, mirror / entry.filename(), code);
  // For `%s.expected`.
  for (const fs::path &entry : entries)
    if (std::string name = madePlain(entry.filename());
        name != entry.filename())
      fs::create_symlink(entry, mirror / name, code);
}

Expected<Stage> Stage::create(const fs::path &original, StringRef text,
                              const Tools &tools, Checks checks) {
  std::error_code code;
  fs::path temporary = fs::absolute(fs::temp_directory_path(code), code);
  Expected<ScratchFolder> scratch = ScratchFolder::createIn(
      !code && llvm::all_of(temporary.native(), isPlain) ? temporary : "/tmp");
  if (!scratch)
    return scratch.takeError();
  Stage stage(std::move(*scratch));
  const fs::path &root = stage.scratch.path;
  stage.original = original.lexically_normal();
  stage.copy = root / "tree" /
               (original.empty() ? "untitled.mlir"
                                 : madePlain(stage.original.relative_path()));
  for (const fs::path &folder : {stage.copy.parent_path() / "Output",
                                 root / "bin", root / "checks", root / "suite"})
    fs::create_directories(folder, code);
  if (llvm::Error error = writeFile(stage.copy, text))
    return error;
  stage.file = stage.copy;
  stage.folder = stage.copy.parent_path();

  if (!original.empty()) {
    constexpr size_t kMostAbove = 500;
    for (fs::path real = stage.original, mirror = stage.copy;
         real != real.root_path();) {
      size_t most = real == stage.original ? SIZE_MAX : kMostAbove;
      linkEntries(real = real.parent_path(), mirror = mirror.parent_path(),
                  most);
    }
    // `%S` is no mirror, or `cp -r %S/Inputs %t` would copy a link, through
    // which the test could then change the user's files.
    stage.folder = stage.original.parent_path();
    if (!llvm::all_of(stage.folder, isPlain)) {
      fs::create_directory_symlink(stage.folder, root / "source", code);
      stage.folder = root / "source" / ".";
    }
    if (llvm::all_of(stage.original.native(), isPlain) &&
        fs::is_regular_file(original, code) && contentOf(original) == text)
      stage.file = stage.original;
  }

  for (const char *name : {"FileCheck", "not", "count", "split-file"})
    if (std::optional<std::string> path = tools.findUtility(name))
      fs::create_symlink(*path, root / "bin" / name, code);
  stage.searchPath = tools.searchPath() + ":" + stage.pathOf("bin");
  std::string mode = checks == Checks::Run    ? "all"
                     : checks == Checks::Skip ? "skip"
                                              : "existing";
  if (llvm::Error error =
          writeFile(root / "watch", "checks=" + mode + kWatcher))
    return error;
  return stage;
}

Expected<std::string> Stage::write(StringRef name, StringRef content) const {
  if (llvm::Error error = writeFile(pathOf(name), content))
    return error;
  return pathOf(name);
}

std::string Stage::read(StringRef name) const {
  return contentOf(pathOf(name));
}

std::vector<FileCheckRun> Stage::fileCheckRuns() const {
  std::vector<FileCheckRun> runs;
  while (true) {
    fs::path notes = scratch.path / "checks" / std::to_string(runs.size());
    std::string words = contentOf(notes / "command");
    if (words.empty())
      return runs;
    std::error_code code;
    runs.push_back({{},
                    contentOf(notes / "input"),
                    contentOf(notes / "messages"),
                    fs::exists(notes / "failed", code)});
    for (StringRef word : llvm::split(StringRef(words).drop_back(), '\0'))
      runs.back().command.words.push_back(word.str());
  }
}

void Stage::forgetFileCheckRuns() const {
  std::error_code code;
  fs::remove_all(pathOf("checks"), code);
  fs::create_directory(pathOf("checks"), code);
}

} // namespace mlir::assist
