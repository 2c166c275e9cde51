// A lowered module, compiled for this CPU and loaded into this process.

#ifndef MLIR_ASSIST_TRANSFORMS_EXECUTION_MACHINECODE_H
#define MLIR_ASSIST_TRANSFORMS_EXECUTION_MACHINECODE_H

#include "transforms/execution/Lowering.h"

namespace llvm::orc {
class JITDylib;
class LLJIT;
} // namespace llvm::orc

namespace mlir::assist {

/// `void (void **)`. It calls the entry on what the pointers point to, and
/// stores the results through the last.
constexpr char kPackedEntryName[] = "assist.packed";

class MachineCode {
public:
  static llvm::Expected<MachineCode> compile(ModuleOp module, Build build);

  llvm::Expected<void *> lookup(StringRef symbol) const;

private:
  struct Unload {
    void operator()(llvm::orc::JITDylib *library) const;
  };

  llvm::orc::LLJIT *jit = nullptr;
  std::unique_ptr<llvm::orc::JITDylib, Unload> library;
};

} // namespace mlir::assist

#endif
