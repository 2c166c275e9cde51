#include "transforms/actions/upstream/Pipeline.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/InitAllPasses.h"
#include "mlir/Pass/Pass.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Pass/PassRegistry.h"
#include "transforms/actions/Options.h"
#include "transforms/support/Failure.h"
#include "transforms/syntax/RunLines.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/StringSaver.h"
#include <mutex>

namespace mlir::assist {

constexpr size_t kDeepestNesting = 64;

void registerUpstreamPasses() {
  static std::once_flag registered;
  std::call_once(registered, registerAllPasses);
}

static const PassRegistryEntry *lookUp(StringRef name) {
  if (const PassRegistryEntry *pipeline = PassPipelineInfo::lookup(name))
    return pipeline;
  return PassInfo::lookup(name);
}

ArrayRef<PassDescription> knownPasses() {
  static const std::vector<PassDescription> passes = [] {
    registerUpstreamPasses();
    // MLIR lists its registry only by making a flag of each entry.
    static const PassNameCLParser flags("", "");
    std::vector<PassDescription> found;
    for (const auto &[name, flag] : llvm::cl::getRegisteredOptions())
      if (const PassRegistryEntry *entry = lookUp(name))
        found.push_back({name.str(), entry->getPassDescription().trim().str()});
    llvm::sort(found, [](auto &a, auto &b) { return a.name < b.name; });
    return found;
  }();
  return passes;
}

/// Takes `{...}` from the start of `text`, and returns what is inside.
static llvm::Expected<StringRef> takeOptions(StringRef &text, StringRef pass) {
  int depth = 0;
  for (auto [index, c] : llvm::enumerate(text)) {
    depth += (c == '{') - (c == '}');
    if (depth == 0)
      return std::exchange(text, text.substr(index + 1)).slice(1, index).trim();
  }
  return badRequest("the options of {0} lack their closing brace", pass);
}

static llvm::Error addTextual(StringRef text, Pipeline &pipeline) {
  std::vector<std::string> open;
  while (!(text = text.ltrim(", \t\r\n")).empty()) {
    if (text.consume_front(")")) {
      if (open.empty())
        return badRequest("the pipeline has a ')' too many");
      open.pop_back();
      continue;
    }
    StringRef name = text.take_front(text.find_first_of(",(){ \t\r\n"));
    text = text.drop_front(name.size()).ltrim();
    if (name.empty())
      return badRequest("expected a name before {0}", quote(text.str()));
    if (text.consume_front("(")) {
      if (open.size() == kDeepestNesting)
        return badRequest("the pipeline is nested over {0} deep", open.size());
      open.push_back(name.str());
      continue;
    }
    Pipeline::Step step{open, name.str(), ""};
    if (!open.empty() && (open[0] == "builtin.module" || open[0] == "any"))
      step.nesting.erase(step.nesting.begin());
    if (text.starts_with("{")) {
      llvm::Expected<StringRef> options = takeOptions(text, name);
      if (!options)
        return options.takeError();
      step.options = *options;
    }
    pipeline.steps.push_back(std::move(step));
  }
  if (!open.empty())
    return badRequest("the pipeline lacks the ')' of {0}", open.back());
  return llvm::Error::success();
}

/// Whether it is one of mlir-opt's flags that need a value and name no pass.
static bool isToolFlagWithValue(StringRef name) {
  return llvm::is_contained({"o", "load-dialect-plugin", "load-pass-plugin",
                             "irdl-file", "output-split-marker",
                             "emit-bytecode-version", "log-actions-to",
                             "debug-only"},
                            name);
}

static bool isToolFlag(StringRef name) {
  return isToolFlagWithValue(name) || name.starts_with("mlir-") ||
         name.starts_with("remarks-") ||
         llvm::is_contained(
             {"split-input-file", "verify-diagnostics", "verify-each",
              "verify-roundtrip", "allow-unregistered-dialect",
              "no-implicit-module", "emit-bytecode", "dump-pass-pipeline",
              "elide-resource-data-from-bytecode", "run-reproducer",
              "show-dialects", "list-passes", "remark-format", "remark-policy",
              "color", "debug", "stats"},
             name);
}

/// Returns the words that are no flags.
static llvm::Expected<std::vector<StringRef>>
addFlags(ArrayRef<std::string> words, Pipeline &pipeline) {
  std::vector<StringRef> others;
  while (!words.empty()) {
    StringRef word = words.consume_front();
    if (!word.starts_with("-") || word.ltrim('-').empty()) {
      others.push_back(word);
      continue;
    }
    auto [name, value] = word.ltrim('-').split('=');
    bool isTextual = name == "pass-pipeline" || name == "p";
    if ((isTextual || isToolFlagWithValue(name)) && !word.contains('=') &&
        !words.empty())
      value = words.consume_front();
    if (isTextual) {
      // Outside a shell, people leave out the quotes.
      std::string text = value.str();
      while (!words.empty() && llvm::count(text, '(') > llvm::count(text, ')'))
        text += " " + words.consume_front();
      if (llvm::Error error = addTextual(text, pipeline))
        return error;
    } else if (!isToolFlag(name)) {
      pipeline.steps.push_back({{}, name.str(), value.trim().str()});
    }
  }
  return others;
}

llvm::Expected<Pipeline> Pipeline::parse(StringRef text) {
  Pipeline pipeline;
  if (text.ltrim().ltrim("'\"").starts_with("-")) {
    llvm::BumpPtrAllocator memory;
    llvm::StringSaver saver(memory);
    SmallVector<const char *> split;
    llvm::cl::TokenizeGNUCommandLine(text, saver, split);
    std::vector<std::string> words(split.begin(), split.end());
    auto others = addFlags(words, pipeline);
    if (!others)
      return others.takeError();
    if (!others->empty())
      return badRequest("{0} is not a flag; a pass's options go in quotes, as "
                        "in --PASS=\"a=1 b=2\"",
                        quote(others->front().str()));
  } else if (llvm::Error error = addTextual(text, pipeline)) {
    return error;
  }
  if (pipeline.steps.empty())
    return badRequest("the pipeline names no pass");
  return pipeline;
}

std::string Pipeline::str() const {
  std::string text;
  ArrayRef<std::string> open;
  for (const Step &step : steps) {
    size_t shared =
        std::ranges::mismatch(open, step.nesting).in1 - open.begin();
    text.append(open.size() - shared, ')');
    if (!text.empty())
      text += ',';
    open = step.nesting;
    for (const std::string &op : open.drop_front(shared))
      text += op + '(';
    text += step.name;
    if (!step.options.empty())
      text += '{' + step.options + '}';
  }
  return text.append(open.size(), ')');
}

std::vector<std::string> Pipeline::flags() const {
  std::vector<std::string> flags;
  for (const Step &step : steps) {
    if (!step.nesting.empty())
      return {"--pass-pipeline=builtin.module(" + str() + ")"};
    flags.push_back("--" + step.name + (step.options.empty() ? "" : "=") +
                    step.options);
  }
  return flags;
}

static llvm::Error unknownPass(StringRef name) {
  std::vector<std::string> names;
  for (const PassDescription &pass : knownPasses())
    names.push_back(pass.name);
  std::string hint = suggestSpelling(name, names);
  return badRequest("unknown pass {0}{1}", quote(name.str()),
                    StringRef(hint).contains("did you mean") ? hint : "");
}

static bool isForAnInterface(Pass &pass, MLIRContext *context) {
  struct Access : Pass {
    using Pass::canScheduleOn;
  };
  bool (Pass::*canScheduleOn)(RegisteredOperationName) const =
      &Access::canScheduleOn;
  return !pass.getOpName() &&
         !(pass.*canScheduleOn)(*RegisteredOperationName::lookup(
             ModuleOp::getOperationName(), context));
}

static llvm::Error addStep(const Pipeline::Step &step, OpPassManager &passes) {
  const PassRegistryEntry *entry = lookUp(step.name);
  if (!entry)
    return unknownPass(step.name);
  passes.setNesting(OpPassManager::Nesting::Implicit);
  std::string why;
  if (succeeded(
          entry->addToPipeline(passes, step.options, [&](const Twine &message) {
            why = message.str();
            return failure();
          })))
    return llvm::Error::success();
  StringRef reason = StringRef(why).trim().split('\n').first;
  reason.consume_front("<Pass-Options-Parser>: ");
  return badRequest("{0} does not take {1}{2}{3}", step.name,
                    quote(step.options), reason.empty() ? "" : ": ", reason);
}

llvm::Error Pipeline::addTo(PassManager &passes) const {
  registerUpstreamPasses();
  for (const Step &step : steps) {
    OpPassManager trial(ModuleOp::getOperationName());
    if (llvm::Error error = addStep(step, trial))
      return error;
    OpPassManager *nested = &passes;
    for (const std::string &op : step.nesting)
      nested = op == "any" ? &nested->nestAny() : &nested->nest(op);
    if ((step.nesting.empty() || step.nesting.back() == "builtin.module") &&
        llvm::any_of(trial.getPasses(), [&](Pass &pass) {
          return isForAnInterface(pass, passes.getContext());
        }))
      nested = &nested->nestAny();
    if (llvm::Error error = addStep(step, *nested))
      return error;
  }
  return llvm::Error::success();
}

static bool runsOptTool(const RunCommand &command) {
  return command.program().ends_with("-opt") ||
         command.program().ends_with("_opt");
}

std::optional<TextRange> passNameBefore(StringRef text, size_t offset) {
  StringRef line = text.slice(lineStart(text, offset), offset);
  if (!line.contains("RUN:"))
    return std::nullopt;
  // A letter makes a word even of nothing, and shows which word it would join.
  std::vector<RunCommand> commands =
      runCommandsIn((text.take_front(offset) + "x").str());
  if (commands.empty() || commands.back().line.end <= offset ||
      commands.back().words.size() < 2 || !runsOptTool(commands.back()))
    return std::nullopt;
  ArrayRef<std::string> words = commands.back().words;
  StringRef word = StringRef(words.back()).rtrim().drop_back();
  StringRef before = word;
  while (!before.empty() &&
         (llvm::isAlnum(before.back()) || before.back() == '-'))
    before = before.drop_back();
  bool isFlag = before.empty() && word.starts_with("-");
  bool isInPipeline =
      (before.contains("pass-pipeline=") ||
       StringRef(words.drop_back().back()).ends_with("-pass-pipeline")) &&
      before.contains('(') && !before.ends_with(".") &&
      before.count('{') == before.count('}');
  if (!isFlag && !isInPipeline)
    return std::nullopt;
  return TextRange{offset - word.drop_front(before.size()).ltrim('-').size(),
                   offset};
}

std::vector<RunLinePipeline> pipelinesOfRunLines(StringRef text) {
  std::vector<RunLinePipeline> found;
  bool followsTool = false;
  for (const RunCommand &command : runCommandsIn(text)) {
    bool continues = command.isPiped && followsTool;
    followsTool = runsOptTool(command);
    if (!followsTool)
      continue;
    if (!continues)
      found.push_back({command.words.front(), {}, command.line});
    Pipeline &pipeline = found.back().pipeline;
    if (auto files = addFlags(command.words, pipeline); !files) {
      llvm::consumeError(files.takeError());
      pipeline.steps.clear();
      followsTool = false;
    }
  }
  llvm::erase_if(found, [](auto &run) { return run.pipeline.steps.empty(); });
  return found;
}

} // namespace mlir::assist
