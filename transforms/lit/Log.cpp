#include "transforms/lit/Log.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"

namespace mlir::assist {

LastRun lastRunIn(StringRef log) {
  static const llvm::Regex marker("^(.*)# '?RUN: at line ([0-9]+)'?$");
  static const llvm::Regex placeInScript(
      "^/[^ ]*script: (eval: )?line [0-9]+: ");
  LastRun run;
  bool awaitsCommand = false;
  for (StringRef line : llvm::split(log, '\n')) {
    SmallVector<StringRef> parts;
    if (line.contains("RUN: at line") && marker.match(line, &parts)) {
      // With bash, lit has the command before the marker, and otherwise after.
      awaitsCommand = !line.ends_with("'") && !parts[1].ends_with(" ");
      run = {0, parts[1].trim().str(), ""};
      parts[2].getAsInteger(10, run.line);
    } else if (std::exchange(awaitsCommand, false)) {
      run.command = line;
    } else if (line.consume_front("# | ") ||
               !(line.starts_with("# ") || line.starts_with("+ ") ||
                 line == "--")) {
      run.output += (line.contains("script: ") ? placeInScript.sub("", line)
                                               : line.str()) +
                    "\n";
    }
  }
  return run;
}

std::vector<PrintedError> errorsAbout(StringRef file, StringRef output) {
  static const llvm::Regex located(
      "^(.*):([0-9]{1,9}):([0-9]{1,9}): (error|note): (.*)$");
  static const llvm::Regex inChunk(
      "^within split at (.*):([0-9]{1,9}) offset $");
  std::vector<PrintedError> errors;
  for (StringRef text : llvm::split(output, '\n')) {
    SmallVector<StringRef> parts, chunk;
    if (!(text.contains(": error: ") || text.contains(": note: ")) ||
        !located.match(text, &parts))
      continue;
    StringRef path = parts[1], message = parts[5].rtrim();
    size_t line = std::stoul(parts[2].str());
    if (inChunk.match(path, &chunk)) {
      path = chunk[1];
      line += std::stoul(chunk[2].str()) - 1;
    }
    if (path == file && parts[4] == "error") {
      StringRef next =
          output.substr(text.end() - output.begin() + 1).split('\n').first;
      errors.push_back(
          {line, std::stoul(parts[3].str()), message.str(), next.trim().str()});
    } else if (path != file && parts[4] == "note" && !errors.empty()) {
      // FileCheck's first note is the best, unless it has a guess.
      if (!errors.back().inputLine || message.starts_with("possible intended"))
        errors.back().inputLine = line;
    }
  }
  return errors;
}

std::vector<std::string> missingToolsIn(StringRef output) {
  std::vector<std::string> tools;
  static const llvm::Regex patterns[] = {
      llvm::Regex("([^ ']+)'?: command not found$"),
      llvm::Regex("unable to find `(.+)' in PATH"),
      llvm::Regex("^env: ('|‘)(.+)('|’): No such file"),
      llvm::Regex("^([^ :]*/[^ :]+): No such file or directory$")};
  for (StringRef line : llvm::split(output, '\n')) {
    if (!line.contains("not found") && !line.contains("PATH") &&
        !line.contains("No such file"))
      continue;
    for (const llvm::Regex &pattern : patterns)
      if (SmallVector<StringRef> parts; pattern.match(line, &parts))
        tools.push_back(parts[parts.size() / 2].str());
  }
  return tools;
}

} // namespace mlir::assist
