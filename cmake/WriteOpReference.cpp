// write-op-reference OUTPUT INCLUDE-DIR...
//
// Writes a row for each op that the .td files under mlir/ define: its name,
// summary, assembly format and first example.

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Support/VirtualFileSystem.h"
#include "llvm/TableGen/Parser.h"
#include "llvm/TableGen/Record.h"
#include <map>

using namespace llvm;

using Row = std::array<std::string, 3>;

static std::string oneLine(StringRef text) {
  SmallVector<StringRef> words;
  SplitString(text, words);
  return join(words, " ");
}

/// The first lines of the first code block that has the op, without comments.
static std::string exampleIn(StringRef description, StringRef name) {
  constexpr size_t kMostLines = 7;
  SmallVector<StringRef> parts, lines;
  description.split(parts, "```");
  for (size_t i = 1; i < parts.size(); i += 2) {
    StringRef code = parts[i].split('\n').second;
    size_t at = code.find(name);
    if (at == StringRef::npos)
      continue;
    code.substr(code.rfind('\n', at) + 1).split(lines, '\n');
    size_t indent = lines[0].size() - lines[0].ltrim().size();
    std::vector<StringRef> kept;
    for (StringRef line : lines) {
      if (line.trim().starts_with("//"))
        continue;
      if ((line.trim().empty() && !kept.empty()) || kept.size() == kMostLines)
        break;
      if (!line.trim().empty())
        kept.push_back(
            line.drop_front(std::min(indent, line.size() - line.ltrim().size()))
                .rtrim());
    }
    return join(kept, "\n");
  }
  return "";
}

static void readOps(std::unique_ptr<MemoryBuffer> file,
                    std::vector<std::string> folders,
                    std::map<std::string, Row> &rows) {
  folders.push_back(sys::path::parent_path(file->getBufferIdentifier()).str());
  SourceMgr sources;
  sources.setIncludeDirs(folders);
  sources.setVirtualFileSystem(vfs::getRealFileSystem());
  // Some are fragments, and their ops come with another file.
  sources.setDiagHandler([](const SMDiagnostic &, void *) {});
  sources.AddNewSourceBuffer(std::move(file), SMLoc());
  RecordKeeper records;
  if (TableGenParseFile(sources, records))
    return;
  for (const Record *op : records.getAllDerivedDefinitionsIfDefined("Op")) {
    std::string name =
        (op->getValueAsDef("opDialect")->getValueAsString("name") + "." +
         op->getValueAsString("opName"))
            .str();
    std::string format =
        oneLine(op->getValueAsOptionalString("assemblyFormat").value_or(""));
    std::string example =
        format.empty() ? exampleIn(op->getValueAsString("description"), name)
                       : "";
    // These share one parser.
    if (example.empty() && op->isSubClassOf("LinalgStructuredBase_Op"))
      format = "attr-dict `ins` `(` $inputs `:` type($inputs) `)` `outs` `(` "
               "$outputs `:` type($outputs) `)` (`->` type(results)^)?";
    rows[name] = {oneLine(op->getValueAsString("summary")), format, example};
  }
}

int main(int argc, char **argv) {
  std::vector<std::string> folders(argv + 2, argv + argc);
  std::map<std::string, Row> rows;
  std::error_code error;
  for (const std::string &folder : folders)
    for (sys::fs::recursive_directory_iterator entry(folder + "/mlir", error),
         end;
         entry != end && !error; entry.increment(error))
      if (StringRef(entry->path()).ends_with(".td"))
        if (auto file = MemoryBuffer::getFile(entry->path()))
          readOps(std::move(*file), folders, rows);
  if (rows.empty()) {
    errs() << "no ops are defined under " << join(folders, ", ") << "\n";
    return 1;
  }

  ExitOnError check;
  check(writeToOutput(argv[1], [&](raw_ostream &os) {
    for (const auto &[name, row] : rows) {
      os << "{\"" << name << '"';
      for (const std::string &text : row)
        (os << ", \"").write_escaped(text) << '"';
      os << "},\n";
    }
    return Error::success();
  }));
}
