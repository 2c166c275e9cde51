#include "transforms/checking/DumpFindings.h"
#include "transforms/reading/Blame.h"

namespace mlir::assist {

void keepWhatIsWrongInDump(ArrayRef<DumpSection> sections,
                           std::vector<Finding> &findings) {
  if (sections.empty())
    return;
  llvm::erase_if(findings, [&](const Finding &finding) {
    const DumpSection *section =
        llvm::partition_point(sections, [&](const DumpSection &it) {
          return it.code.end <= finding.range.begin;
        });
    if (section == sections.end() ||
        !section->code.contains(finding.range.begin))
      return true;
    // One module is as likely to have been pasted, banner and all, to work on.
    bool isOrdinary =
        sections.size() == 1 && section->op.name == "builtin.module";
    return finding.severity < Finding::Hint && !isOrdinary &&
           !isWrongInAnyVersion(finding.mlirMessage);
  });
}

} // namespace mlir::assist
