#include "tests/random/Tally.h"
#include "tests/random/Program.h"
#include "transforms/actions/Action.h"
#include "llvm/Support/FileSystem.h"

namespace mlir::assist {

/// A fault that is met often would bury the others.
constexpr int kReproducersPerKind = 3;

/// `key=value ...`, as `mlir-assist apply` takes options.
static std::string asArguments(const nlohmann::json &options) {
  std::string text;
  for (const auto &[key, value] : options.items())
    text += format(" {0}={1}", key, StringRef(value.dump()).trim("[]\""));
  return text;
}

/// The program, under the command that shows the finding.
static std::string reproducer(const Step &step, StringRef file) {
  StringRef text = step.text, before = text.take_front(step.target);
  std::string command =
      step.action.empty()
          ? format("list {0}", file)
          : format("apply {0} {1}:{2}:{3}{4} --verify", step.action, file,
                   before.count('\n') + 2, before.size() - before.rfind('\n'),
                   asArguments(step.options));
  StringRef mark = text.consume_front("\xEF\xBB\xBF") ? "\xEF\xBB\xBF" : "";
  return format("{0}// mlir-assist {1}{2}{3}", mark, command,
                text.contains('\r') ? "\r\n" : "\n", text);
}

void Tally::report(const Step &step, const std::string &detail) {
  std::string action = step.action.empty() ? "menu" : step.action;
  llvm::outs() << format("FINDING at edit {0}: {1}: {2}\n  again     {3}\n",
                         edits(), action, StringRef(detail).rtrim(),
                         step.flags);
  if (!step.history.empty())
    llvm::outs() << "  after     " << commas(step.history) << "\n";

  // Names and numbers vary between findings of one kind.
  std::string kind = action + " " + step.family;
  llvm::copy_if(StringRef(detail).take_front(60).split('\n').first,
                std::back_inserter(kind), llvm::isLower);
  if (++findingsByKind[kind] > kReproducersPerKind)
    return;
  if (folder.empty()) {
    llvm::outs() << "--- finding.mlir\n"
                 << reproducer(step, "finding.mlir") << "\n";
    if (!step.edited.empty())
      llvm::outs() << "--- after the edit\n" << step.edited << "\n";
    return;
  }
  std::string file =
                  format("{0}-{1}-{2}.mlir", action, step.family, findings()),
              path = folder + "/" + file;
  llvm::ExitOnError orExit("random-programs: ", 2);
  if (std::error_code error = llvm::sys::fs::create_directories(folder))
    orExit(llvm::createFileError(folder, error));
  orExit(llvm::writeToOutput(path, [&](raw_ostream &os) {
    os << reproducer(step, file);
    return llvm::Error::success();
  }));
  llvm::outs() << "  saved     " << path << "\n";
}

void Tally::add(const Step &step, Outcome outcome, const std::string &detail) {
  auto count = outcome == Outcome::Same        ? &Counts::same
               : outcome == Outcome::Refused   ? &Counts::refused
               : outcome == Outcome::Unchecked ? &Counts::unchecked
                                               : &Counts::findings;
  ++(total.*count);
  ++(byFamily[step.family].*count);
  ++(byAction[step.action.empty() ? "(menu)" : step.action].*count);
  if (outcome == Outcome::Finding) {
    report(step, detail);
    llvm::outs().flush();
  }
}

void Tally::print() const {
  const char *row = "{0,-32}{1,7}{2,9}{3,7}{4,11}{5,10}\n";
  for (auto [heading, table] :
       {std::pair("action", &byAction), std::pair("family", &byFamily)}) {
    llvm::outs() << format(row, heading, "same", "refused", "share",
                           "unchecked", "findings");
    for (const auto &[name, c] : *table) {
      uint64_t tried = c.same + c.refused + c.unchecked + c.findings;
      llvm::outs() << format(row, name, c.same, c.refused,
                             format("{0}%", 100 * c.refused / tried),
                             c.unchecked, c.findings);
    }
    llvm::outs() << "\n";
  }
  llvm::outs() << format("{0} of {1}, {2}\n", counted(edits(), "checked edit"),
                         counted(programs, "program"),
                         counted(findings(), "finding"));
}

} // namespace mlir::assist
