#include "server/jobs/lit/Rules.h"
#include "server/process/Command.h"
#include "transforms/lit/Conditions.h"
#include "transforms/lit/Script.h"
#include "transforms/lit/ShellText.h"
#include "transforms/support/Failure.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/TargetParser/Host.h"

using llvm::Error;
using llvm::Expected;

namespace mlir::assist {

namespace {

/// A missing tool is reported past any redirection. Where LLVM's `not` is not
/// installed, this one also takes a crash for no failure. As in lit's own
/// shell, `{sizes=2,3}` is one word.
constexpr char kPreamble[] = R"sh(set -o pipefail +o braceexpand
exec 9>&2
command_not_found_handle() { echo "$1: command not found" >&9; return 127; }
not() {
  local tool=$1
  [ "$tool" = --crash ] && tool=$2
  if ! type -- "$tool" &>/dev/null; then command_not_found_handle "$tool"
  elif type -P not >/dev/null; then command not "$@"
  elif [ "$1" = --crash ]; then "${@:2}"; (($? > 128))
  else "$@"; (($? > 0 && $? < 126))
  fi
}
)sh";

/// What any suite would define on this machine.
std::vector<std::string> hostFeatures() {
  std::string triple = llvm::sys::getProcessTriple();
  return {"system-linux", "shell", "native", "host=" + triple,
          "target=" + triple};
}

/// What a test's directives ask for.
class Plan {
public:
  explicit Plan(const Stage &stage)
      : stage(stage),
        substitutions(stage.file, stage.folder,
                      (stage.copy.parent_path() / "Output").native(),
                      features) {}

  Error add(const LitDirective &directive);

  std::string script;
  std::optional<TestFinding> unsupported, unknown;
  bool isExpectedToFail = false;
  unsigned retries = 0;

private:
  Error addCommand(const LitDirective &directive);
  Error addConditions(const LitDirective &directive);

  const Stage &stage;
  std::vector<std::string> features = hostFeatures();
  Substitutions substitutions;
};

Error Plan::add(const LitDirective &directive) {
  StringRef value = StringRef(directive.value).trim();
  if (value.ends_with("\\"))
    return badRequest(
        "this directive ends in a backslash, but no line continues it");
  switch (directive.kind) {
  case LitDirective::Run:
    return addCommand(directive);
  case LitDirective::Define:
    return substitutions.define(value);
  case LitDirective::Redefine:
    return substitutions.redefine(value);
  case LitDirective::Requires:
  case LitDirective::Unsupported:
  case LitDirective::XFail:
    return addConditions(directive);
  case LitDirective::AllowRetries:
    return value.getAsInteger(10, retries)
               ? badRequest("ALLOW_RETRIES takes a number")
               : Error::success();
  case LitDirective::End:
    break;
  }
  return Error::success();
}

Error Plan::addCommand(const LitDirective &directive) {
  Expected<std::string> command =
      substitutions.expandDefined(StringRef(directive.value).trim());
  if (!command)
    return command.takeError();
  llvm::SetVector<StringRef> names;
  std::vector<UnknownSubstitution> found =
      unknownSubstitutionsIn(*command, substitutions);
  for (const auto &[name, isCertain] : found)
    if (isCertain)
      names.insert(name);
  if (!names.empty() && !unknown)
    unknown = {
        directive.line, 0,
        llvm::formatv(
            "unknown substitution{0} {1}: no configured lit suite defines {2}",
            names.size() > 1 ? "s" : "", llvm::join(names, ", "),
            names.size() > 1 ? "them" : "it")};
  std::string expanded = substitutions.expandBuiltIn(*command);
  // All lines share one shell, so `cd` and `export` last.
  script += llvm::formatv(
      "printf '# RUN: at line {0}\\n%s\\n' {1} >&9; eval {2} || exit\n",
      directive.line, shellQuoted(expanded),
      shellQuoted(adaptToBash(expanded, stage.watcher())));
  return Error::success();
}

Error Plan::addConditions(const LitDirective &directive) {
  for (StringRef condition : llvm::split(directive.value, ',')) {
    condition = condition.trim();
    if (condition.empty())
      continue;
    Expected<bool> holds = condition == "*"
                               ? Expected<bool>(true)
                               : evaluateCondition(condition, features);
    if (!holds)
      return holds.takeError();
    if (directive.kind == LitDirective::XFail)
      isExpectedToFail |= *holds;
    else if (!unsupported &&
             *holds == (directive.kind == LitDirective::Unsupported))
      unsupported = {directive.line, 0,
                     *holds
                         ? "the test does not support " + condition.str()
                         : "the test requires " + condition.str() +
                               ", and no configured lit suite provides that"};
  }
  return Error::success();
}

} // namespace

Expected<TestOutcome> runByRules(StringRef text, const Stage &stage,
                                 const TestRequest &request) {
  Plan plan(stage);
  for (const LitDirective &directive : litDirectivesIn(text))
    if (Error error = plan.add(directive))
      return TestOutcome{TestStatus::Unresolved,
                         {{directive.line, 0, toString(std::move(error))}}};
  if (plan.script.empty())
    return TestOutcome{request.isDiscovered ? TestStatus::Excluded
                                            : TestStatus::Unresolved,
                       {{1, 0, "the file has no RUN line"}}};
  if (plan.unsupported)
    return TestOutcome{TestStatus::Unsupported, {*plan.unsupported}};
  if (plan.unknown)
    return TestOutcome{TestStatus::Unresolved, {*plan.unknown}};

  std::optional<std::string> bash = request.tools.find("bash");
  Expected<std::string> script = stage.write("script", kPreamble + plan.script);
  if (!script)
    return script.takeError();
  Command command{{bash.value_or("/bin/bash"), *script},
                  request.timeLimit,
                  stage.copy.parent_path(),
                  {{"PATH", stage.searchPath}}};
  Command::Outcome ran;
  for (unsigned attempt = 0; attempt <= plan.retries; ++attempt) {
    Clock::time_point start = Clock::now();
    stage.forgetFileCheckRuns();
    if (Error error = command.run().moveInto(ran))
      return error;
    if (ran.failure.empty() || ran.timedOut)
      break;
    command.timeLimit -=
        std::chrono::duration<double>(Clock::now() - start).count();
  }
  TestOutcome outcome{.status = TestStatus::Timeout,
                      .log = ran.output,
                      .testedFile = stage.file};
  if (ran.failure.empty()) {
    outcome.status =
        plan.isExpectedToFail ? TestStatus::XPass : TestStatus::Pass;
  } else if (!ran.timedOut) {
    outcome.status =
        plan.isExpectedToFail ? TestStatus::XFail : TestStatus::Fail;
    outcome.log += "# " + ran.failure + "\n";
  }
  return outcome;
}

} // namespace mlir::assist
