#include "server/cli/TestReport.h"
#include "server/cli/PrintDiagnostic.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/WithColor.h"

using llvm::StringRef;

namespace mlir::assist {

namespace {

using Colour = llvm::raw_ostream::Colors;

struct StatusKind {
  StringRef status, total;
  Colour colour;
  ExitStatus exit;
};

constexpr StatusKind kStatuses[] = {
    {"PASS", "passed", Colour::GREEN, ExitStatus::Done},
    {"XFAIL", "failed as expected", Colour::GREEN, ExitStatus::Done},
    {"UNSUPPORTED", "unsupported", Colour::YELLOW, ExitStatus::Done},
    {"FAIL", "failed", Colour::RED, ExitStatus::Refused},
    {"XPASS", "passed unexpectedly", Colour::RED, ExitStatus::Refused},
    {"TIMEOUT", "timed out", Colour::RED, ExitStatus::Refused},
    {"UNRESOLVED", "could not run", Colour::RED, ExitStatus::CouldNotRun}};

const StatusKind &kindOf(StringRef status) {
  return *std::ranges::find(kStatuses, status, &StatusKind::status);
}

} // namespace

void TestReport::addStatus(const std::string &status, const std::string &name) {
  ++counts[status];
  llvm::WithColor(llvm::outs(), kindOf(status).colour, /*Bold=*/true) << status;
  llvm::outs() << ": " << name << '\n';
}

void TestReport::add(const std::string &name, const SourceFile &file,
                     const TestResult &result) {
  if (result.status == "EXCLUDED")
    return;
  if (result.note && notes.insert(*result.note).second)
    llvm::WithColor::note(llvm::outs()) << *result.note << '\n';
  if (result.suite && notes.insert(*result.suite).second)
    llvm::WithColor::note(llvm::outs())
        << "running lit with " << *result.suite << '\n';
  addStatus(result.status, name);
  bool isFailure = kindOf(result.status).exit != ExitStatus::Done;
  for (const TestMessage &message : result.messages) {
    printDiagnostic(file, message.range,
                    isFailure ? llvm::SourceMgr::DK_Error
                              : llvm::SourceMgr::DK_Note,
                    message.message);
    llvm::outs() << message.excerpt.value_or("");
  }
  // Only the log has all that a tool said, if it failed.
  bool needsLog = kindOf(result.status).exit == ExitStatus::Refused &&
                  llvm::any_of(result.messages, [](const TestMessage &it) {
                    return !it.output;
                  });
  if ((isVerbose || needsLog) && !result.log.empty()) {
    constexpr size_t kLongest = 8000;
    StringRef log = StringRef(result.log).rtrim();
    if (!isVerbose && log.size() > kLongest) {
      llvm::outs() << "[...]\n";
      log = log.take_back(kLongest).split('\n').second;
    }
    llvm::outs() << log << '\n';
  }
  llvm::outs().flush();
}

void TestReport::addError(const std::string &name, llvm::Error error) {
  addStatus("UNRESOLVED", name);
  llvm::outs().flush();
  llvm::WithColor::error(llvm::errs(), "mlir-assist")
      << toString(std::move(error)) << '\n';
}

ExitStatus TestReport::finish() const {
  ExitStatus exit = ExitStatus::Done;
  std::vector<std::string> totals;
  for (const StatusKind &kind : kStatuses) {
    if (auto count = counts.find(kind.status.str()); count != counts.end()) {
      totals.push_back(llvm::formatv("{0} {1}", count->second, kind.total));
      exit = std::max(exit, kind.exit);
    }
  }
  llvm::outs() << llvm::join(totals, ", ") << '\n';
  return exit;
}

} // namespace mlir::assist
