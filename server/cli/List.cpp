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
  void print(const std::string &path, Json entries) const;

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
  Json params;
  if (argument.line) {
    llvm::Expected<Position> position =
        file->locate(*argument.line, argument.column);
    if (!position)
      return position.takeError();
    params["position"] = *position;
  }

  llvm::Expected<Connection> server = Connection::start(setup);
  if (!server)
    return server.takeError();
  params["textDocument"] = server->open(*file);
  llvm::Expected<Json> entries = server->call(kListMethod, std::move(params));
  if (!entries)
    return entries.takeError();
  print(file->path, std::move(*entries));
  return llvm::Error::success();
}

void List::print(const std::string &path, Json entries) const {
  Json shown = Json::array();
  for (Json &entry : entries) {
    if (entry.contains("refusal") && !all)
      continue;
    Position position = entry["position"];
    entry.erase("position");
    entry.update({{"file", path},
                  {"line", position.line + 1},
                  {"column", position.character + 1}});
    shown.push_back(std::move(entry));
  }
  if (json) {
    llvm::outs() << shown.dump(2, ' ', false, Json::error_handler_t::replace)
                 << '\n';
    return;
  }
  for (const Json &entry : shown) {
    llvm::outs() << llvm::formatv(
        "{0}:{1}:{2}: {3}{4}: {5}", path, entry["line"].get<size_t>(),
        entry["column"].get<size_t>(), entry["action"].get<std::string>(),
        formatOptions(entry["options"]), entry["title"].get<std::string>());
    if (entry.contains("refusal"))
      llvm::outs() << ": refused: " << entry["refusal"].get<std::string>();
    llvm::outs() << '\n';
  }
}

} // namespace

Subcommand &listSubcommand() {
  static List list;
  return list;
}

} // namespace mlir::assist
