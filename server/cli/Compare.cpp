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
  Json params = flags.request(original->text, changed->text, nullptr);
  params["function"] = function.getValue();
  Expected<Json> result = server->call(kCompareMethod, std::move(params));
  if (!result)
    return result.takeError();

  llvm::outs() << (json ? result->dump(2) + "\n"
                        : (*result)["report"].get<std::string>());
  const Json &verdict = (*result)["verdict"];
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
