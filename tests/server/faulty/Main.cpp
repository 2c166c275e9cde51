// mlir-assist with an action, a pass and an attribute that misbehave on
// request.

#include "server/Main.h"
#include "mlir/IR/DialectRegistry.h"
#include "mlir/Interfaces/FunctionInterfaces.h"
#include "mlir/Pass/Pass.h"
#include "transforms/actions/Action.h"
#include "transforms/actions/Engine.h"
#include <csignal>
#include <fcntl.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <thread>
#include <unistd.h>

namespace mlir::assist {
namespace {

/// An op asks for a fault with an attribute such as `test.plan = "crash"`.
void misbehave(Operation *op, StringRef attribute) {
  auto fault = op->getAttrOfType<StringAttr>(attribute);
  if (!fault)
    return;
  if (fault == "crash")
    raise(SIGSEGV);
  if (fault == "throw")
    throw std::runtime_error("out of luck");
  while (fault == "hang")
    pause();
}

Presets presets(Operation *op) {
  misbehave(op, "test.presets");
  return presetIf(true);
}

llvm::Expected<Plan> plan(Operation *op, const Options &) {
  misbehave(op, "test.plan");
  return Plan{"Misbehave", [op](Rewriter &) -> llvm::Expected<std::string> {
                misbehave(op, "test.rewrite");
                return internalError("the rewrite is missing");
              }};
}

/// Does something to notes.txt, ignores the outcome, and marks the function.
struct Meddle : PassWrapper<Meddle, InterfacePass<FunctionOpInterface>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(Meddle)
  Meddle() = default;
  Meddle(const Meddle &other) : PassWrapper(other) {}
  StringRef getArgument() const override { return "meddle"; }

  void runOnOperation() override {
    const char *file = "notes.txt";
    std::map<std::string, std::function<int()>> ways = {
        {"append", [&] { return open(file, O_WRONLY | O_APPEND); }},
        {"empty", [&] { return open(file, O_RDONLY | O_TRUNC); }},
        {"create", [&] { return creat("new", 0600); }},
        {"remove", [&] { return unlink(file); }},
        {"rename", [&] { return rename(file, "new"); }},
        {"mkdir", [&] { return mkdir("new", 0700); }},
        {"system", [&] { return system("touch new"); }},
        {"exec", [&] { return execlp("touch", "touch", "new", nullptr); }},
        {"truncate", [&] { return truncate(file, 0); }},
        {"chmod", [&] { return chmod(file, 0); }},
        {"link", [&] { return link(file, "new"); }},
        {"symlink", [&] { return symlink(file, "new"); }},
        {"read", [&] { return open(file, O_RDONLY); }},
        {"thread", [&] { return std::thread([] {}).join(), 0; }},
        {"print",
         [&] { return llvm::outs() << "Content-Length: 1\r\n\r\n", 0; }},
        {"hang", [&] { return sleep(1000); }},
        {"crash", [&] { return raise(SIGSEGV); }}};
    getOperation()->setAttr(ways.at(way)() < 0 ? "test.failed" : "test.done",
                            UnitAttr::get(&getContext()));
  }

  Option<std::string> way{*this, "way"};
};

struct FaultyDialect : Dialect {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(FaultyDialect)
  static StringRef getDialectNamespace() { return "faulty"; }
  explicit FaultyDialect(MLIRContext *context)
      : Dialect("faulty", context, TypeID::get<FaultyDialect>()) {}

  Attribute parseAttribute(DialectAsmParser &, Type) const override {
    raise(SIGSEGV);
    return {};
  }
};

/// Makes this process look as if the kernel had no seccomp.
void hideSeccomp() {
  sock_filter code[] = {
      BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(seccomp_data, nr)),
      BPF_JUMP(BPF_JMP | BPF_JEQ, SYS_prctl, 0, 1),
      BPF_STMT(BPF_RET, SECCOMP_RET_ERRNO | EINVAL),
      BPF_STMT(BPF_RET, SECCOMP_RET_ALLOW)};
  sock_fprog program{std::size(code), code};
  prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0);
  prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &program);
}

} // namespace
} // namespace mlir::assist

int main(int argc, char **argv) {
  using namespace mlir::assist;
  if (getenv("WITHOUT_SECCOMP"))
    hideSeccomp();
  mlir::DialectRegistry registry;
  registerUpstreamDialects(registry);
  registry.insert<FaultyDialect>();
  mlir::PassRegistration<Meddle>();
  const Action faulty = {
      .id = "misbehave",
      .title = "Misbehave",
      .worksOn = [](mlir::Operation *op) { return op->hasAttr("test.faulty"); },
      .presets = presets,
      .plan = plan};
  return assistMain(argc, argv, registry, {&faulty});
}
