#include "server/jobs/lit/Suite.h"
#include "server/process/Command.h"
#include "transforms/support/Failure.h"
#include "llvm/ADT/StringExtras.h"

using llvm::Expected;

namespace mlir::assist {

/// A suite of one test. It loads the configurations that lit would load for the
/// original, and then points lit at the stage.
static constexpr char kConfiguration[] = R"py(
import json, os

def configure(config, lit_config, stage):
    with open(os.path.join(stage, "request.json"), encoding="utf-8") as file:
        request = json.load(file)
    lit_config.load_config(config, request["configuration"])
    folder, is_excluded = request["root"], False
    for name in os.path.relpath(request["original"], folder).split(os.sep):
        for local in lit_config.local_config_names:
            if os.path.exists(os.path.join(folder, local)):
                lit_config.load_config(config, os.path.join(folder, local))
                break
        is_excluded |= name in config.excludes
        folder = os.path.join(folder, name)
    lit_config.local_config_names = []
    if config.test_format is None:
        lit_config.fatal("it sets no test format")

    suffix = os.path.splitext(name)[1]
    if request["isDiscovered"] and (is_excluded or suffix not in config.suffixes):
        open(os.path.join(stage, "excluded"), "w").close()
        config.unsupported = True
    config.suffixes, config.excludes = {suffix}, set()
    config.test_source_root = config.test_exec_root = request["mirror"]
    config.substitutions = list(config.substitutions) + [
        ("%/?[Sp]", request["folder"]),
        (request["fileCheck"], " " + request["watcher"]),
    ]

configure(config, lit_config, os.path.dirname(os.path.dirname(__file__)))
)py";

/// Matches where a command starts, outside quotes, if that is FileCheck.
static constexpr char kBeforeFileCheck[] =
    R"re((?:(?<=[|;)])|(?<=&&)))re"
    R"re((?=\s+(?:\S*/)?(?:FileCheck|filecheck)(?:-\d+)?(?=\s))re"
    R"re((?:[^"']|"[^"]*"|'[^']*')*$))re";

static StringRef lastLineOf(StringRef output) {
  output = output.trim();
  StringRef line = output.substr(output.rfind('\n') + 1);
  return line.contains("fatal: ") ? line.split("fatal: ").second : line;
}

static TestOutcome withoutLit(const std::string &why) {
  return {.status = TestStatus::Unresolved,
          .note = why + ", so the RUN lines were run without lit"};
}

Expected<TestOutcome> runWithLit(const Suite &suite, const Stage &stage,
                                 const Tools &tools,
                                 const TestRequest &request) {
  std::string configuration = suite.configuration;
  std::optional<std::string> lit =
      suite.lit.empty() ? tools.find("llvm-lit") : suite.lit;
  if (!lit)
    lit = tools.findUtility("lit");
  if (!lit)
    return withoutLit("no lit was found for " + configuration);

  Json settings = {{"configuration", configuration},
                   {"root", suite.root.native()},
                   {"original", stage.original.native()},
                   {"mirror", stage.copy.parent_path().native()},
                   {"folder", stage.folder},
                   {"isDiscovered", request.isDiscovered},
                   {"fileCheck", kBeforeFileCheck},
                   {"watcher", stage.watcher() + " "}};
  if (llvm::Error error =
          stage
              .write(
                  "request.json",
                  settings.dump(-1, ' ', false, Json::error_handler_t::replace))
              .takeError())
    return error;
  if (llvm::Error error =
          stage.write("suite/lit.site.cfg.py", kConfiguration).takeError())
    return error;
  // lit takes a path in a suite for the same path in its source root.
  std::string test = stage.pathOf("suite/" + stage.copy.filename().native());
  Command command{
      {*lit, "-j1", "-o", stage.pathOf("result.json"), test},
      request.timeLimit,
      suite.root,
      {{"PATH", stage.searchPath}, {"PYTHONDONTWRITEBYTECODE", "1"}}};
  Expected<Command::Outcome> ran = command.run();
  if (!ran)
    return ran.takeError();
  TestOutcome outcome{.status = TestStatus::Timeout,
                      .log = ran->output,
                      .suite = configuration};
  if (ran->timedOut)
    return outcome;

  Json results = Json::parse(stage.read("result.json"), nullptr,
                             /*allow_exceptions=*/false);
  const Json &tests = lookup(results, "tests");
  if (!tests.is_array() || tests.size() != 1) {
    std::string why = llvm::formatv("lit cannot load {0} ({1})", configuration,
                                    lastLineOf(ran->output));
    if (!suite.configuration.filename().native().starts_with("lit.site"))
      return withoutLit(why + " and no build configures it");
    outcome.status = TestStatus::Unresolved;
    outcome.findings.push_back({1, 0, why});
    return outcome;
  }
  std::string code = tests[0].value("code", "");
  outcome.log = tests[0].value("output", "");
  outcome.status = code == "FLAKYPASS"
                       ? TestStatus::Pass
                       : statusNamed(code).value_or(TestStatus::Unresolved);
  if (std::error_code ignored;
      std::filesystem::exists(stage.pathOf("excluded"), ignored)) {
    outcome.status = TestStatus::Excluded;
    outcome.log = "the suite excludes this file";
  }
  return outcome;
}

} // namespace mlir::assist
