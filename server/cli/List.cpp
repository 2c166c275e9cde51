// mlir-assist list: what applies where.

#include "server/cli/Connection.h"
#include "server/cli/OptionText.h"
#include "server/cli/Subcommand.h"
#include "server/protocol/Methods.h"
#include "llvm/Support/FormatVariadic.h"

namespace cl = llvm::cl;

namespace mlir::assist {
namespace {

class List : public Subcommand {
public:
  List() : Subcommand("list", "Show which actions apply where") {}

private:
  llvm::Error run(const Setup &setup) override;
  void print(const std::string &path, std::vector<ListEntry> entries) const;

  cl::opt<std::string> target{cl::Positional, cl::Required, sub, category,
                              cl::desc("FILE[:LINE[:COL]]")};
  cl::opt<bool> all{"all", sub, category,
                    cl::desc("Add the refusals, with their reasons")};
  cl::opt<bool> json{"json", sub, category, cl::desc("Print JSON")};
};

llvm::Error List::run(const Setup &setup) {
  FileArgument argument = FileArgument::parse(target);
  llvm::Expected<SourceFile> file = SourceFile::read(argument.path);
  if (!file)
    return file.takeError();
  ListParams params;
  if (argument.line) {
    llvm::Expected<Position> position =
        file->locate(*argument.line, argument.column);
    if (!position)
      return position.takeError();
    params.position = *position;
  }

  llvm::Expected<Connection> server = Connection::start(setup);
  if (!server)
    return server.takeError();
  params.textDocument = server->open(*file);
  llvm::Expected<Json> entries = server->call(kListMethod, std::move(params));
  if (!entries)
    return entries.takeError();
  print(file->path, *entries);
  return llvm::Error::success();
}

void List::print(const std::string &path,
                 std::vector<ListEntry> entries) const {
  Json shown = Json::array();
  for (const ListEntry &entry : entries) {
    if (entry.refusal && !all)
      continue;
    size_t line = entry.position.line + 1,
           column = entry.position.character + 1;
    if (json) {
      shown.emplace_back(entry).erase("position");
      shown.back().update({{"file", path}, {"line", line}, {"column", column}});
      continue;
    }
    llvm::outs() << llvm::formatv(
        "{0}:{1}:{2}: {3}{4}: {5}{6}\n", path, line, column, entry.action,
        formatOptions(entry.options), entry.title,
        entry.refusal ? ": refused: " + *entry.refusal : "");
  }
  if (json)
    llvm::outs() << shown.dump(2, ' ', false, Json::error_handler_t::replace)
                 << '\n';
}

} // namespace

Subcommand &listSubcommand() {
  static List list;
  return list;
}

} // namespace mlir::assist
