#include "transforms/syntax/RunLines.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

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
  // What lit substitutes for `%{name}` and `%t` is run by another line.
  return llvm::is_contained(kPrograms, name) || name.starts_with("%{") ||
         name.starts_with("%t") || name.starts_with("llvm-");
}

StringRef RunCommand::program() const {
  StringRef name = llvm::sys::path::filename(words.front());
  name.consume_back("-22");
  return name;
}

/// What follows the flag's name in `word`: nothing, or `=` and a value.
static std::optional<StringRef> afterFlag(StringRef word, StringRef name) {
  if (!word.consume_front("-"))
    return std::nullopt;
  word.consume_front("-");
  if (word.consume_front(name) && (word.empty() || word.starts_with("=")))
    return word;
  return std::nullopt;
}

bool RunCommand::hasFlag(StringRef name) const {
  return llvm::any_of(
      words, [&](StringRef word) { return afterFlag(word, name).has_value(); });
}

std::vector<StringRef> RunCommand::valuesOf(StringRef name) const {
  std::vector<StringRef> values;
  for (auto [index, word] : llvm::enumerate(words)) {
    std::optional<StringRef> rest = afterFlag(word, name);
    if (rest && !rest->empty())
      values.push_back(rest->drop_front());
    else if (rest && index + 1 < words.size())
      values.emplace_back(words[index + 1]);
  }
  return values;
}

/// Takes a word of the shell's from the start of `script`.
static std::string takeWord(StringRef &script) {
  std::string word;
  char quote = 0;
  for (; !script.empty(); script = script.drop_front()) {
    char c = script.front();
    if (!quote &&
        (llvm::isSpace(c) || c == '|' || c == ';' || script.starts_with("&&")))
      break;
    if (c == '\\' && quote != '\'' && script.size() > 1) {
      script = script.drop_front();
      word += script.front();
    } else if (quote ? c == quote : c == '"' || c == '\'') {
      quote = quote ? '\0' : c;
    } else {
      word += c;
    }
  }
  return word;
}

static void addCommands(StringRef script, TextRange line,
                        std::vector<RunCommand> &commands) {
  RunCommand command{{}, line};
  auto finish = [&](bool pipes) {
    if (!command.words.empty())
      commands.push_back(std::move(command));
    command = {{}, line, pipes};
  };
  while (!(script = script.ltrim()).empty()) {
    if (script.consume_front("||") || script.consume_front("&&") ||
        script.consume_front(";")) {
      finish(false);
    } else if (script.consume_front("|")) {
      finish(true);
    } else if (!command.words.empty()) {
      command.words.push_back(takeWord(script));
    } else if (!script.consume_front("(")) {
      std::string word = takeWord(script);
      if (word != "not" && word != "env" && !StringRef(word).starts_with("-") &&
          !StringRef(word).contains('='))
        command.words.push_back(std::move(word));
    }
  }
  finish(false);
}

std::vector<RunCommand> runCommandsIn(StringRef text) {
  std::vector<RunCommand> commands;
  std::string script;
  TextRange line;
  for (size_t at = 0; (at = text.find("RUN:", at)) != StringRef::npos;) {
    size_t begin = std::exchange(at, lineEnd(text, at));
    if (!text.slice(lineStart(text, begin), begin).rtrim().ends_with("//"))
      continue;
    line = {script.empty() ? begin : line.begin, at};
    StringRef piece = text.slice(begin + strlen("RUN:"), at).trim();
    bool goesOn = piece.consume_back("\\");
    script += (piece + " ").str();
    if (!goesOn)
      addCommands(std::exchange(script, {}), line, commands);
  }
  addCommands(script, line, commands);
  return commands;
}

std::string projectToolOf(StringRef text) {
  for (const RunCommand &command : runCommandsIn(text.take_front(64 << 10)))
    if (!isCommonProgram(command.program()))
      return llvm::sys::path::filename(command.words.front()).str();
  return "";
}

} // namespace mlir::assist
