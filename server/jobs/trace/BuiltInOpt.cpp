#include "server/jobs/trace/BuiltInOpt.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/Diagnostics.h"
#include "mlir/Parser/Parser.h"
#include "mlir/Pass/PassManager.h"
#include "server/process/Confinement.h"
#include "server/process/Process.h"
#include "transforms/support/Failure.h"
#include "llvm/Support/SourceMgr.h"
#include <unistd.h>

using llvm::Expected;

namespace mlir::assist {
namespace {

/// stderr is unbuffered between prints, so a crash loses nothing.
class PrintAll : public PassManager::IRPrinterConfig {
  void printBeforeIfEnabled(Pass *, Operation *,
                            PrintCallbackFn print) override {
    llvm::errs().SetBufferSize(1 << 16);
    print(llvm::errs());
    llvm::errs().SetUnbuffered();
  }
  void printAfterIfEnabled(Pass *pass, Operation *op,
                           PrintCallbackFn print) override {
    printBeforeIfEnabled(pass, op, print);
  }
};

/// Whether the text parsed and all passes succeeded.
Expected<bool> runPasses(const DialectRegistry &registry,
                         const Pipeline &pipeline, StringRef source,
                         StringRef name) {
  if (std::error_code code = confineThisProcess())
    return refuse("no pass was run: this system cannot keep them from writing "
                  "files (seccomp: {0})",
                  code.message());
  // Nothing is freed, since the process ends next.
  auto &context = *new MLIRContext(registry, MLIRContext::Threading::DISABLED);
  context.allowUnregisteredDialects();
  context.printOpOnDiagnostic(false);
  PassManager passes(&context, ModuleOp::getOperationName());
  if (llvm::Error error = pipeline.addTo(passes))
    return error;
  passes.enableIRPrinting(std::make_unique<PrintAll>());

  llvm::SourceMgr sources;
  sources.AddNewSourceBuffer(llvm::MemoryBuffer::getMemBufferCopy(source, name),
                             {});
  SourceMgrDiagnosticHandler handler(sources, &context);
  ModuleOp module = parseSourceFile<ModuleOp>(sources, &context).release();
  return module && succeeded(passes.run(module));
}

} // namespace

Expected<Command::Outcome> runBuiltInOpt(const DialectRegistry &registry,
                                         const Pipeline &pipeline,
                                         StringRef source, StringRef name,
                                         const Command &like) {
  registerUpstreamPasses();
  auto child = Process::start("assist-passes", [&](Channel &parent) {
    if (!like.redirectOutput() ||
        (!like.folder.empty() && chdir(like.folder.c_str()) != 0))
      return 2;
    Reply reply = Reply::of(runPasses(registry, pipeline, source, name));
    llvm::outs().flush();
    parent.send(makeResponse(0, std::move(reply)));
    parent.receive();
    return 0;
  });
  if (!child)
    return child.takeError();
  Channel &channel = (*child)->channel();
  std::optional<Frame> frame = channel.receive(
      Clock::now() + std::chrono::ceil<Clock::duration>(
                         std::chrono::duration<double>(like.timeLimit)));
  if (!frame && channel.inputEnded())
    return Command::Outcome{(*child)->stop(), ""};
  if (!frame)
    return Command::Outcome{
        llvm::formatv("no end within {0} s", like.timeLimit), "",
        /*timedOut=*/true};
  Expected<Json> hasSucceeded =
      Reply::fromResponse(std::move(frame->message)).take();
  if (!hasSucceeded)
    return hasSucceeded.takeError();
  return Command::Outcome{*hasSucceeded == true ? "" : "exit status 1", ""};
}

} // namespace mlir::assist
