#include "tests/random/Tester.h"
#include "tests/random/Opaque.h"
#include "tests/random/Parsing.h"
#include "transforms/actions/NoAlias.h"
#include "transforms/execution/Report.h"
#include "transforms/syntax/Lexer.h"
#include <set>

namespace mlir::assist {

/// In a round after the first.
constexpr size_t kLaterEdits = 3;
/// Larger texts are checked, but not edited further.
constexpr size_t kMaxTextSize = 8000;
/// LLVM takes seconds to compile larger vectors.
constexpr int64_t kMaxVectorElements = 200;

Tester::Tester(Settings settings)
    : settings(std::move(settings)), engine(upstreamDialects()),
      comparer(upstreamDialects(),
               {.callLimit = 1, .progress = [this](StringRef stage) {
                  begin(stage, stage.contains("original"));
                }}) {}

llvm::Error Tester::checkSettings() const {
  for (const std::string &id : settings.actions)
    if (llvm::Error error = engine.findAction(id).takeError())
      return error;
  return llvm::Error::success();
}

void Tester::begin(StringRef stage, bool isOnOriginal) {
  step.stage = stage;
  step.isOnOriginal = isOnOriginal;
  reporter->begin(step);
}

/// What is wrong with an edit as text.
static std::optional<std::string> findTextFault(StringRef before,
                                                StringRef after) {
  std::set<StringRef> kept;
  for (StringRef comment : commentsIn(after))
    kept.insert(comment.rtrim());
  for (StringRef comment : commentsIn(before))
    if (!kept.count(comment.rtrim()))
      return "lost the comment " + comment.str();
  if (after.contains('\r') && after.count("\r\n") != after.count('\n'))
    return "mixed line ends";
  if (std::optional<std::string> symbol = findRepeatedSymbol(after))
    return "defines a symbol twice: @" + *symbol;
  return std::nullopt;
}

static bool hasLargeVector(StringRef text) {
  for (StringRef rest : llvm::drop_begin(llvm::split(text, "vector<"))) {
    int64_t elements = 1, size;
    while (!rest.consumeInteger(10, size) && rest.consume_front("x"))
      elements *= size;
    if (elements > kMaxVectorElements)
      return true;
  }
  return false;
}

static bool hasWrittenLoop(StringRef text) {
  return llvm::any_of(ArrayRef<StringRef>{".for", ".while", ".parallel", "cf."},
                      [&](StringRef part) { return text.contains(part); });
}

/// A sum that overflows is an infinity with fused multiply-adds, and may be NaN
/// without.
static bool isOverflow(const Difference &difference) {
  return difference.before == "NaN" &&
         StringRef(difference.after).ends_with("Inf");
}

Outcome Tester::compareResults(const Version &edited, std::string &detail) {
  if (hasLargeVector(edited.text)) {
    detail = "its vectors are too large";
    return Outcome::Unchecked;
  }
  auto pairs = pairFunctions(original, reveal(edited.text), Program::kFunction);
  if (!pairs) {
    detail = llvm::toString(pairs.takeError());
    return Outcome::Finding;
  }
  comparer.setGuarantee(edited.guarantee);
  Findings findings = comparer.compare(pairs->front());
  if (findings.verdict == Verdict::Same)
    return Outcome::Same;
  detail = describeFindings(findings)["report"];
  StringRef reason = findings.reason;
  // Linalg ops always end, but padding each of many loops multiplies their
  // work.
  if (StringRef(detail).contains("the new code fails: time-out") &&
      !hasWrittenLoop(edited.text))
    return Outcome::Unchecked;
  if (edited.guarantee.exactness == Exactness::Rounding &&
      findings.difference && isOverflow(*findings.difference))
    return Outcome::Unchecked;
  if (findings.verdict == Verdict::Different)
    return Outcome::Finding;
  // A generator may by chance write a loop that always traps, or never runs.
  canRun = !reason.starts_with("the original");
  return canRun && !reason.contains("other mutable globals")
             ? Outcome::Finding
             : Outcome::Unchecked;
}

std::optional<Tester::Version>
Tester::edit(Document &document, const Version &from, const Attempt &attempt) {
  const MenuEntry &entry = attempt.entry;
  step.action = entry.action;
  step.options = entry.options;
  step.target = entry.target;
  step.edited = "";
  begin("making the edit");
  auto change = document.transform({entry.target, entry.end}, entry.action,
                                   entry.options);
  if (!change) {
    Failure failure = Failure::take(change.takeError());
    if (failure.kind == Failure::Kind::Internal)
      reporter->end(step, Outcome::Finding,
                    "internal error: " + failure.reason);
    else if (attempt.offered)
      reporter->end(step, Outcome::Finding,
                    "offered, and then refused: " + failure.reason);
    else if (failure.kind == Failure::Kind::Refused)
      reporter->end(step, Outcome::Refused);
    return std::nullopt;
  }

  Version edited = from;
  step.edited = edited.text = applyEdits(from.text, change->edits);
  edited.history.push_back(entry.action);
  edited.guarantee.include(change->guarantee);

  std::string detail = findTextFault(from.text, edited.text).value_or("");
  Outcome outcome =
      detail.empty() ? compareResults(edited, detail) : Outcome::Finding;
  if (settings.printsPrograms && outcome == Outcome::Unchecked)
    llvm::errs() << "// passed over: " << detail << "\n";
  reporter->end(step, outcome, detail);
  if (outcome != Outcome::Same)
    return std::nullopt;
  return edited;
}

std::vector<Tester::Version> Tester::editRound(const Version &from,
                                               ArrayRef<std::string> actions,
                                               size_t limit, Random &random) {
  step = {step.family, step.flags, from.history, from.text};
  begin("listing the menus");
  Document document(engine, from.text);
  if (auto menu = document.menu(from.text.find("@kernel")); !menu) {
    std::string reason = llvm::toString(menu.takeError());
    bool isUnreadable =
        StringRef(reason).contains(("whether " + kDisguise).str());
    reporter->end(step, isUnreadable ? Outcome::Refused : Outcome::Finding,
                  "not valid: " + reason);
    return {};
  }

  bool mayAssume = !passesSeveralBuffers(original);
  std::vector<Version> versions;
  for (const Attempt &attempt :
       chooseAttempts(engine, document, actions, random)) {
    if (!canRun || versions.size() == limit)
      break;
    if (!mayAssume && attempt.entry.options.value(kAssumeNoAlias, false))
      continue;
    if (std::optional<Version> edited = edit(document, from, attempt))
      versions.push_back(std::move(*edited));
  }
  llvm::erase_if(versions, [](const Version &version) {
    return version.text.size() > kMaxTextSize;
  });
  return versions;
}

void Tester::test(const Family &family, uint64_t seed, Reporter &listener) {
  reporter = &listener;
  canRun = true;
  step = {family.name,
          format("--family={0} --seed={1} --programs=1", family.name, seed)};
  if (!settings.actions.empty())
    step.flags += " --action=" + llvm::join(settings.actions, ",");
  if (!settings.unknownDialects.empty())
    step.flags += " --unknown=" + llvm::join(settings.unknownDialects, ",");
  // MLIR's verifier crashes on some mutated cases.
  begin("writing the program", /*isOnOriginal=*/true);
  Program program(seed);
  family.write(program);
  std::string text = program.finish();
  if (settings.printsPrograms)
    llvm::errs() << "// " << step.flags << "\n" << text << "\n";
  original = reveal(text);

  Version version{text};
  if (!settings.unknownDialects.empty() && !hasLinalgOnViews(original))
    version.text = disguise(text, settings.unknownDialects, program);
  for (const Strings &choices : family.route) {
    std::string action = program.pick(choices);
    if (action.empty())
      continue;
    std::vector<Version> next = editRound(version, action, 1, program);
    if (!next.empty())
      version = next.front();
  }
  for (int round = 0; family.route.empty() && round < family.rounds; ++round) {
    std::vector<Version> next = editRound(
        version, settings.actions, round ? kLaterEdits : SIZE_MAX, program);
    // Actions may trust that a function's arguments are apart, which those of
    // an extracted one need not be.
    llvm::erase_if(next, [](const Version &edited) {
      return edited.history.back() == "extract-function";
    });
    if (next.empty() || !canRun)
      return;
    version = program.pick(next);
  }
}

} // namespace mlir::assist
