// mlir-assist compare: run two versions of a file on the same inputs.

#include "server/cli/CompareFlags.h"
#include "server/cli/Connection.h"
#include "server/protocol/Methods.h"

namespace cl = llvm::cl;
using llvm::Expected;

namespace mlir::assist {
namespace {

class Compare : public Subcommand {
public:
  Compare()
      : Subcommand("compare", "Run two versions of a file and compare them") {}

private:
  llvm::Error run(const Setup &setup) override;

  cl::opt<std::string> before{cl::Positional, cl::Required, sub, category,
                              cl::desc("BEFORE")};
  cl::opt<std::string> after{cl::Positional, cl::Required, sub, category,
                             cl::desc("AFTER")};
  cl::opt<std::string> function{
      "func", sub, category, cl::value_desc("NAME"),
      cl::desc("The function to run (default: those that differ)")};
  cl::opt<bool> json{"json", sub, category, cl::desc("Print JSON")};
  CompareFlags flags{sub, category};
};

llvm::Error Compare::run(const Setup &setup) {
  Expected<SourceFile> original = SourceFile::read(before);
  if (!original)
    return original.takeError();
  Expected<SourceFile> changed = SourceFile::read(after);
  if (!changed)
    return changed.takeError();
  Expected<Connection> server = Connection::start(setup);
  if (!server)
    return server.takeError();
  CompareParams params = flags.request(original->text, changed->text, nullptr);
  params.function = function;
  // The file's report starts with those of its functions.
  size_t printed = 0;
  Expected<Json> result =
      server->runJob(kCompareMethod, params, [&](const CompareVerdict &part) {
        printed += part.report.size();
        if (!json)
          (llvm::outs() << part.report).flush();
      });
  if (!result)
    return result.takeError();

  auto [verdict, report] = result->get<CompareVerdict>();
  llvm::outs() << (json ? result->dump(2) + "\n" : report.substr(printed));
  if (verdict != "same")
    status =
        verdict == "different" ? ExitStatus::Refused : ExitStatus::CouldNotRun;
  return llvm::Error::success();
}

} // namespace

Subcommand &compareSubcommand() {
  static Compare compare;
  return compare;
}

} // namespace mlir::assist
