// Applies the actions that are offered to random programs, and checks that the
// results and the comments stay. docs/compare.md says how to run it.

#include "tests/random/Tally.h"
#include "tests/random/Tester.h"
#include "tests/random/Workers.h"
#include "transforms/actions/Options.h"
#include "llvm/Support/CommandLine.h"

namespace cl = llvm::cl;

namespace mlir::assist {
namespace {

cl::OptionCategory category("Options");
cl::opt<uint64_t> firstSeed("seed", cl::init(1), cl::cat(category),
                            cl::desc("The seed of the first program"));
cl::opt<uint64_t> programCount("programs", cl::init(-1), cl::cat(category),
                               cl::desc("Stop after this many programs"));
cl::opt<uint64_t> editCount("edits", cl::init(10000), cl::cat(category),
                            cl::desc("Stop after this many edits"));
cl::opt<bool> stopsAtFinding("stop", cl::cat(category),
                             cl::desc("Stop at the first finding"));
cl::opt<unsigned> jobs("jobs", cl::init(1), cl::cat(category),
                       cl::desc("How many programs to test at once"));
cl::opt<unsigned>
    patience("patience", cl::init(120), cl::cat(category),
             cl::desc("Seconds after which a step is taken to hang"));
cl::list<std::string> onlyFamilies("family", cl::CommaSeparated,
                                   cl::cat(category),
                                   cl::desc("Write only these families"));
cl::list<std::string> onlyActions("action", cl::CommaSeparated,
                                  cl::cat(category),
                                  cl::desc("Try only these actions"));
cl::list<std::string> unknownDialects(
    "unknown", cl::CommaSeparated, cl::cat(category),
    cl::desc("Hide one of these dialects from the actions by renaming it"));
cl::opt<std::string> saveFolder("save", cl::cat(category),
                                cl::desc("Write reproducers to this folder"));
cl::opt<bool> printsPrograms("print", cl::cat(category),
                             cl::desc("Print each program, and why it is "
                                      "passed over if it is"));

/// Each family as often as its weight says.
llvm::Expected<std::vector<const Family *>> chooseFamilies() {
  Strings names;
  std::vector<const Family *> chosen;
  for (const Family &family : families()) {
    names.push_back(family.name);
    if (onlyFamilies.empty() || llvm::is_contained(onlyFamilies, family.name))
      chosen.insert(chosen.end(), family.weight, &family);
  }
  for (const std::string &name : onlyFamilies)
    if (!llvm::is_contained(names, name))
      return badRequest("there is no family \"{0}\"{1}", name,
                        suggestSpelling(name, names));
  return chosen;
}

int run() {
  llvm::ExitOnError orExit("random-programs: ", 2);
  std::vector<const Family *> chosen = orExit(chooseFamilies());
  Tester tester({onlyActions, unknownDialects, printsPrograms});
  orExit(tester.checkSettings());

  Tally tally(saveFolder);
  uint64_t started = 0;
  auto nextSeed = [&]() -> std::optional<uint64_t> {
    // With --action, a family may never give an edit.
    constexpr uint64_t kMaxBarrenPrograms = 2000;
    if (started == programCount || tally.edits() >= editCount ||
        (stopsAtFinding && tally.findings()) ||
        (started == kMaxBarrenPrograms && !tally.edits()))
      return std::nullopt;
    return firstSeed + started++;
  };
  orExit(runInWorkers(
      std::max(1u, jobs.getValue()), std::chrono::seconds(patience), nextSeed,
      [&](uint64_t seed, Reporter &reporter) {
        tester.test(*chosen[seed % chosen.size()], seed, reporter);
      },
      tally));
  tally.print();
  return tally.findings() || !tally.edits();
}

} // namespace
} // namespace mlir::assist

int main(int argc, char **argv) {
  cl::HideUnrelatedOptions(mlir::assist::category);
  cl::ParseCommandLineOptions(argc, argv);
  return mlir::assist::run();
}
