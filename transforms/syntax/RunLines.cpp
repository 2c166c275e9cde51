#include "transforms/syntax/RunLines.h"
#include "transforms/syntax/Lexer.h"
#include "llvm/Support/Allocator.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/StringSaver.h"

namespace mlir::assist {

static bool isCommonProgram(StringRef name) {
  static constexpr StringRef kPrograms[] = {"mlir-opt",
                                            "mlir-translate",
                                            "mlir-runner",
                                            "mlir-reduce",
                                            "mlir-query",
                                            "mlir-rewrite",
                                            "mlir-transform-opt",
                                            "mlir-lsp-server",
                                            "mlir-assist",
                                            "FileCheck",
                                            "filecheck",
                                            "count",
                                            "split-file",
                                            "opt",
                                            "llc",
                                            "lli",
                                            "clang",
                                            "cat",
                                            "cd",
                                            "cp",
                                            "diff",
                                            "echo",
                                            "exit",
                                            "export",
                                            "false",
                                            "grep",
                                            "head",
                                            "ls",
                                            "mkdir",
                                            "mv",
                                            "rm",
                                            "sed",
                                            "sort",
                                            "tail",
                                            "tee",
                                            "test",
                                            "touch",
                                            "tr",
                                            "true",
                                            "wc"};
  // Debian's have a suffix.
  name.consume_back("-22");
  // What lit substitutes for `%{name}` and `%t` is run by another line.
  return llvm::is_contained(kPrograms, name) || name.starts_with("%{") ||
         name.starts_with("%t") || name.starts_with("llvm-");
}

std::string projectToolOf(StringRef text) {
  text = text.take_front(64 << 10);
  std::string script;
  for (size_t at = 0; (at = text.find("RUN:", at)) != StringRef::npos;) {
    StringRef before = text.slice(lineStart(text, at), at);
    StringRef command = text.slice(at + strlen("RUN:"), lineEnd(text, at));
    at = lineEnd(text, at);
    if (!before.rtrim().ends_with("//"))
      continue;
    command = command.trim();
    bool goesOn = command.consume_back("\\");
    script += (command + (goesOn ? " " : " ; ")).str();
  }

  llvm::BumpPtrAllocator storage;
  llvm::StringSaver saver(storage);
  SmallVector<const char *> words;
  llvm::cl::TokenizeGNUCommandLine(script, saver, words);
  bool startsCommand = true;
  for (StringRef word : words) {
    if (llvm::is_contained({"|", "||", "&&", ";"}, word)) {
      startsCommand = true;
    } else if (startsCommand && word != "not" && word != "env" &&
               !word.starts_with("-") && !word.contains('=')) {
      StringRef program = llvm::sys::path::filename(word.ltrim("|("));
      if (!isCommonProgram(program))
        return program.str();
      startsCommand = false;
    }
  }
  return "";
}

} // namespace mlir::assist
