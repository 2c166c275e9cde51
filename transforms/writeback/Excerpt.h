// The edited text with its untouched ops cut out, so that checking an edit of a
// large function costs only as much as the edit.

#ifndef MLIR_ASSIST_TRANSFORMS_WRITEBACK_EXCERPT_H
#define MLIR_ASSIST_TRANSFORMS_WRITEBACK_EXCERPT_H

#include "transforms/writeback/Layout.h"

namespace mlir::assist {

class Excerpt {
public:
  enum class Role {
    Cut,
    /// Replaced by an op that only defines the same names and types.
    Stub,
    Kept,
  };

  /// With `whole`, only the code that was never read is cut.
  Excerpt(const Correspondence &matches, const LaidOut &laidOut, bool whole);

  StringRef text() const { return cutText ? *cutText : laidOut.text; }
  Role roleOf(Operation *op) const;

private:
  void assignRoles();
  void keep(Operation *op);
  void keepNamesakes(ArrayRef<Operation *> touched);
  void cut();

  const Correspondence &matches;
  const LaidOut &laidOut;
  std::vector<Role> roles;
  std::optional<std::string> cutText;
};

} // namespace mlir::assist

#endif
