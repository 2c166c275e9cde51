// Applies every action that is offered to random programs, and checks that the
// results and the comments stay. docs/compare.md says how to run it.

#include "mlir/IR/DialectRegistry.h"
#include "tests/random/Program.h"
#include "transforms/Document.h"
#include "transforms/Engine.h"
#include "transforms/actions/Action.h"
#include "transforms/execution/Compare.h"
#include "transforms/execution/Report.h"
#include "transforms/source/Statements.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/Signals.h"
#include <set>

namespace cl = llvm::cl;
using nlohmann::json;

namespace mlir::assist {
namespace {

cl::OptionCategory category("Options");
cl::opt<uint64_t> firstSeed("seed", cl::init(1), cl::cat(category),
                            cl::desc("The seed of the first program"));
cl::opt<uint64_t> programCount("programs", cl::init(-1), cl::cat(category),
                               cl::desc("Stop after this many programs"));
cl::opt<uint64_t> editCount("edits", cl::init(10000), cl::cat(category),
                            cl::desc("Stop after this many edits"));
cl::list<std::string> onlyActions("action", cl::CommaSeparated,
                                  cl::cat(category),
                                  cl::desc("Try only these actions"));

cl::list<std::string> unknownDialects(
    "unknown", cl::CommaSeparated, cl::cat(category),
    cl::desc("Hide one of these dialects from the actions by renaming it"));

/// A seed's family is its remainder. Chains meet the most actions.
constexpr void (*kFamilies[])(Program &) = {
    writeLoops, writeNest,   writeChain, writeSlices, writeForall,
    writeChain, writeSlices, writeLoops, writeChain,  writeAccumulator};

/// Each round starts from an edit of the round before, since some actions only
/// apply to what others leave.
constexpr int kRounds = 3;
constexpr size_t kLaterAttempts = 4;
/// Larger texts are checked, but not edited further.
constexpr size_t kMaxTextSize = 8000;

/// The program and the edit in hand, for a failure or a crash to print.
std::string currentCase;

constexpr llvm::StringLiteral kDisguise = "hidden_";

/// Renames one of `unknownDialects` that the text has, if it has any.
std::string disguise(StringRef text, Random &random) {
  std::map<StringRef, std::vector<TextEdit>> editsByDialect;
  for (Token token = lexAt(text, 0); token; token = lexAt(text, token.end())) {
    StringRef dialect = dialectOf(text, token);
    size_t begin = token.begin + (token.kind != Token::Word);
    if (llvm::is_contained(unknownDialects, dialect))
      editsByDialect[dialect].push_back({{begin, begin}, kDisguise.str()});
  }
  if (editsByDialect.empty())
    return text.str();
  auto chosen = std::next(editsByDialect.begin(),
                          random.between(0, editsByDialect.size() - 1));
  return applyEdits(text, chosen->second);
}

std::string reveal(StringRef text) {
  return llvm::join(llvm::split(text, kDisguise), "");
}

json randomValue(const OptionSpec &option, const json &preset, Random &random) {
  int64_t least = option.minimum.value_or(0);
  switch (option.type) {
  case OptionSpec::Integer:
    return least + random.pick({0, 0, 1, 1, 2, 3, 5});
  case OptionSpec::Boolean:
    return random.oneIn(2);
  case OptionSpec::Choice:
    return random.pick(option.choices);
  case OptionSpec::String:
    return nullptr;
  case OptionSpec::IntegerList:
    break;
  }
  std::vector<int64_t> list(preset.is_array() && !random.oneIn(4)
                                ? preset.size()
                                : random.between(1, 3));
  for (auto [i, value] : llvm::enumerate(list))
    value = option.name == "sizes"
                ? std::max(least, random.pick<int64_t>({0, 1, 2, 3, 4, 8}))
                : i;
  random.shuffle(list);
  if (option.name == "results")
    list.resize(random.between(1, list.size()));
  return list;
}

class Tester {
public:
  explicit Tester(const DialectRegistry &registry)
      : engine(registry), comparer(registry, {}) {}

  void testProgram(uint64_t seed);
  void printCounts() const;

  uint64_t programs = 0, edits = 0, failures = 0;

private:
  struct Version {
    std::string text;
    Guarantee guarantee = {};
  };
  struct Attempt {
    MenuEntry entry;
    /// Whether the menu offered it, so that it may not be refused.
    bool offered;
  };
  struct Counts {
    uint64_t applied = 0, refused = 0, unchecked = 0;
  };

  std::vector<Attempt> chooseAttempts(Document &document, Random &random);
  std::optional<Version> apply(Document &document, const Version &from,
                               const Attempt &attempt);
  void checkResults(const Version &edited, Counts &counts);
  void fail(const std::string &what, StringRef edited = "");

  Engine engine;
  Comparer comparer;
  std::string original;
  std::map<std::string, Counts> countsByAction;
};

void Tester::fail(const std::string &what, StringRef edited) {
  ++failures;
  llvm::outs() << "FAILED: " << what << "\n" << currentCase << "\n";
  if (!edited.empty())
    llvm::outs() << "--- after the edit\n" << edited << "\n";
  llvm::outs().flush();
}

/// For each action, one entry as the menu has it, and one with random options.
std::vector<Tester::Attempt> Tester::chooseAttempts(Document &document,
                                                    Random &random) {
  std::map<std::string, std::vector<MenuEntry>> entriesByAction;
  for (MenuEntry &entry : document.allEntries())
    if (onlyActions.empty() || llvm::is_contained(onlyActions, entry.action))
      entriesByAction[entry.action].push_back(std::move(entry));

  std::vector<Attempt> attempts;
  for (auto &[id, entries] : entriesByAction) {
    // These two have upstream's semantics, and promise nothing.
    if (id == "run-pass" || id == "run-transform-script")
      continue;
    MenuEntry entry = random.pick(entries);
    if (entry.refusal) {
      ++countsByAction[id].refused;
      entry = random.pick(entries);
    }
    if (!entry.refusal)
      attempts.push_back({entry, /*offered=*/true});

    entry = random.pick(entries);
    json preset = entry.options;
    for (const OptionSpec &option :
         llvm::cantFail(engine.findAction(id))->options)
      if (json value = randomValue(
              option, entry.options.value(option.name, json()), random);
          !value.is_null() && (option.name == "sizes" || random.oneIn(2)))
        entry.options[option.name] = value;
    if (entry.options != preset)
      attempts.push_back({entry, /*offered=*/false});
  }
  random.shuffle(attempts);
  return attempts;
}

void Tester::checkResults(const Version &edited, Counts &counts) {
  auto pairs = pairFunctions(original, reveal(edited.text), Program::kFunction);
  if (!pairs)
    return fail(llvm::toString(pairs.takeError()), edited.text);
  comparer.setGuarantee(edited.guarantee);
  Findings findings = comparer.compare(pairs->front());
  // A generator may by chance write a loop that always traps, or never runs.
  if (findings.verdict == Verdict::CouldNotRun &&
      (StringRef(findings.reason).contains("fails on every input") ||
       StringRef(findings.reason).contains("no defined value"))) {
    ++counts.unchecked;
    return;
  }
  ++counts.applied;
  ++edits;
  if (findings.verdict != Verdict::Same)
    fail(describeFindings(findings)["report"], edited.text);
}

std::optional<Tester::Version>
Tester::apply(Document &document, const Version &from, const Attempt &attempt) {
  const MenuEntry &entry = attempt.entry;
  Counts &counts = countsByAction[entry.action];
  auto change = document.transform(entry.target, entry.action, entry.options);
  if (!change) {
    Failure failure = Failure::take(change.takeError());
    if (failure.kind == Failure::Kind::Internal)
      fail("internal error: " + failure.reason);
    else if (attempt.offered)
      fail("offered, and then refused: " + failure.reason);
    else if (failure.kind == Failure::Kind::Refused)
      ++counts.refused;
    return std::nullopt;
  }

  Version edited{applyEdits(from.text, change->edits), from.guarantee};
  edited.guarantee.include(change->guarantee);
  uint64_t failuresBefore = failures;
  std::set<StringRef> kept;
  for (StringRef comment : commentsIn(edited.text))
    kept.insert(comment.rtrim());
  for (StringRef comment : commentsIn(from.text))
    if (!kept.count(comment.rtrim()))
      fail("lost the comment " + comment.str(), edited.text);
  StringRef text = edited.text;
  if (text.contains('\r') && text.count("\r\n") != text.count('\n'))
    fail("mixed line ends", text);
  checkResults(edited, counts);
  if (failures > failuresBefore)
    return std::nullopt;
  return edited;
}

void Tester::testProgram(uint64_t seed) {
  ++programs;
  Program program(seed);
  kFamilies[seed % std::size(kFamilies)](program);
  original = program.finish();

  Version version{disguise(original, program)};
  for (int round = 0; round < kRounds; ++round) {
    std::string heading = format("--- seed {0}, after {1}\n{2}\n", seed,
                                 counted(round, "edit"), version.text);
    currentCase = heading;
    Document document(engine, version.text);
    if (auto menu = document.menu(version.text.find("@kernel")); !menu) {
      std::string reason = llvm::toString(menu.takeError());
      if (StringRef(reason).contains(("whether " + kDisguise).str()))
        ++countsByAction["(unreadable program)"].refused;
      else
        fail("not valid: " + reason);
      return;
    }

    std::vector<Attempt> attempts = chooseAttempts(document, program);
    if (round > 0 && attempts.size() > kLaterAttempts)
      attempts.resize(kLaterAttempts);
    std::vector<Version> next;
    for (const Attempt &attempt : attempts) {
      const MenuEntry &entry = attempt.entry;
      StringRef before = StringRef(version.text).take_front(entry.target);
      currentCase =
          heading + format("--- {0} {1} at line {2}", entry.action,
                           entry.options.dump(), before.count('\n') + 1);
      std::optional<Version> edited = apply(document, version, attempt);
      if (edited && edited->text.size() <= kMaxTextSize)
        next.push_back(std::move(*edited));
    }
    if (next.empty())
      return;
    version = program.pick(next);
  }
}

void Tester::printCounts() const {
  const char *row = "{0,-32}{1,9}{2,9}{3,7}{4,11}\n";
  llvm::outs() << format(row, "action", "checked", "refused", "share",
                         "unchecked");
  for (auto &[action, c] : countsByAction) {
    uint64_t tried = std::max<uint64_t>(c.applied + c.refused + c.unchecked, 1);
    llvm::outs() << format(row, action, c.applied, c.refused,
                           format("{0}%", 100 * c.refused / tried),
                           c.unchecked);
  }
  llvm::outs() << format("{0} of {1}, {2}\n", counted(edits, "checked edit"),
                         counted(programs, "program"),
                         counted(failures, "failure"));
}

} // namespace
} // namespace mlir::assist

int main(int argc, char **argv) {
  using namespace mlir::assist;
  cl::HideUnrelatedOptions(category);
  cl::ParseCommandLineOptions(argc, argv);
  llvm::sys::AddSignalHandler(
      [](void *) {
        llvm::errs() << "FAILED: crashed\n" << currentCase << "\n";
      },
      nullptr);

  mlir::DialectRegistry registry;
  registerUpstreamDialects(registry);
  Tester tester(registry);
  while (tester.programs < programCount && tester.edits < editCount)
    tester.testProgram(firstSeed + tester.programs);
  tester.printCounts();
  return tester.failures || !tester.edits;
}
