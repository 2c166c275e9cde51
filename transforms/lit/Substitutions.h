// lit's own substitutions, and those that a test defines.

#ifndef MLIR_ASSIST_TRANSFORMS_LIT_SUBSTITUTIONS_H
#define MLIR_ASSIST_TRANSFORMS_LIT_SUBSTITUTIONS_H

#include "mlir/Support/LLVM.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"
#include <vector>

namespace mlir::assist {

class Substitutions {
public:
  /// The values of `%s`, `%S` and the folder of `%t`. They go into commands as
  /// they are, so they must hold nothing that a shell would act on.
  Substitutions(StringRef file, StringRef folder, StringRef temporaryFolder,
                std::vector<std::string> features);

  /// These take what follows the keyword: `%{name} = value`.
  llvm::Error define(StringRef definition);
  llvm::Error redefine(StringRef definition);

  /// Applies `%if` and the test's own substitutions.
  llvm::Expected<std::string> expandDefined(StringRef command) const;
  /// Then, lit's. Any other `%name` stays.
  std::string expandBuiltIn(StringRef command) const;
  /// Whether `name`, such as `%s` or `%{pathsep}`, is one of lit's.
  bool isBuiltIn(StringRef name) const;

private:
  using Table = std::vector<std::pair<std::string, std::string>>;
  Table builtIn, defined;
  std::vector<std::string> features;
};

} // namespace mlir::assist

#endif
