#include "server/base/Base.h"
#include "server/base/Completion.h"
#include "server/base/Markup.h"
#include "server/base/OutsideServer.h"
#include "server/base/StockServer.h"
#include "server/base/Translator.h"
#include "server/process/Service.h"
#include "server/protocol/Diagnostic.h"
#include "server/protocol/Limits.h"
#include "server/protocol/Types.h"
#include "transforms/actions/Engine.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include <map>

using llvm::StringRef;

namespace mlir::assist {
namespace {

class Base : public Service {
public:
  /// Without an engine, the server gets no stand-ins.
  Base(Backend &server, Engine *engine, const ClientOptions &client)
      : server(server), engine(engine), client(client) {}

  void update(const std::string &uri, const TextUpdate &update) override;
  void close(const std::string &uri) override;
  Reply answer(StringRef method, const std::string &uri,
               const Json &params) override;

private:
  struct File {
    std::string text;
    LineIndex lines;
    std::string stockUri;
    /// Set once the stock server has parsed this text.
    std::optional<StockText> stock;
    /// Set if it was given stand-ins for unknown dialects.
    std::optional<StandInText> standIns;
    /// In the stock server's terms.
    Json diagnostics;
  };

  std::string chooseStockUri(const std::string &uri);
  void parse(File &file);
  Reply ask(StringRef method, const std::string &uri, const Json &params);

  Backend &server;
  Engine *engine;
  const ClientOptions &client;
  std::map<std::string, File> files;
  unsigned aliases = 0;
};

/// A file keeps its name, which goes into bytecode. The stock server drops
/// other schemes, so those documents get a made-up one.
std::string Base::chooseStockUri(const std::string &uri) {
  std::string path = filePath(uri);
  auto hasPath = [&](const File &file) {
    return filePath(file.stockUri) == path;
  };
  if (!path.empty() && llvm::none_of(llvm::make_second_range(files), hasPath))
    return uri;
  return llvm::formatv("file:///mlir-assist/document-{0}.mlir", ++aliases);
}

void Base::update(const std::string &uri, const TextUpdate &update) {
  File &file = files[uri];
  if (file.stockUri.empty())
    file.stockUri = chooseStockUri(uri);
  TextRange range = update.rangeIn(file.text);
  file.text.replace(range.begin, range.size(), update.text);
  file.lines.update(file.text, range, update.text.size());
  file.stock.reset();
}

void Base::close(const std::string &uri) {
  server.close(files.extract(uri).mapped().stockUri);
}

/// Most texts take one parse. The stock server can neither skip a dialect nor
/// ignore locations, so each of the two costs one more: looking for unknown
/// dialects first would slow every keystroke, and an error on an op with a
/// location would be misplaced, or crash the server.
void Base::parse(File &file) {
  StockText &stock = file.stock.emplace(file.text);
  file.standIns.reset();
  file.diagnostics = server.parse(file.stockUri, stock.withoutLocations());
  StandIns found;
  if (engine && !file.diagnostics.empty())
    found = findStandIns(engine->contexts(), stock.text);
  auto parseWithStandIns = [&](StringRef text) {
    file.diagnostics =
        server.parse(file.stockUri, applyEdits(text, found.edits));
  };
  if (!found.edits.empty())
    parseWithStandIns(stock.withoutLocations());
  // Go to definition and bytecode need the locations.
  if (file.diagnostics.empty() && !stock.locations.empty())
    parseWithStandIns(stock.text);
  if (!found.edits.empty())
    file.standIns.emplace(std::move(stock.text), std::move(found));
  stock.text = std::string();
}

/// Editors show each failed request, so the reason is given once, as a
/// diagnostic.
Reply answerWithoutServer(StringRef method, const std::string &reason) {
  if (method.starts_with("textDocument/"))
    return Reply();
  if (method != kCheckMethod)
    return Reply::failure(ErrorCode::RequestFailed, reason);
  return Reply::success(Json::array({makeErrorDiagnostic(
      {}, reason +
              ", so there are no diagnostics or navigation until mlir-assist "
              "is restarted. Refactorings still work")}));
}

Reply Base::answer(StringRef method, const std::string &uri,
                   const Json &params) {
  auto forgetParses = [&] {
    for (File &file : llvm::make_second_range(files))
      file.stock.reset();
  };
  try {
    return ask(method, uri, params);
  } catch (const Backend::Unavailable &unavailable) {
    forgetParses();
    return answerWithoutServer(method, unavailable.what());
  } catch (const Backend::Lost &lost) {
    forgetParses();
    return Reply::failure(ErrorCode::InternalError, lost.what());
  }
}

Reply Base::ask(StringRef method, const std::string &uri, const Json &params) {
  if (uri.empty())
    return server.call(method, params);

  File &file = files.at(uri);
  if (!file.stock)
    parse(file);
  PositionMap positions{file.text, file.lines, client.encoding};
  Translator translator{positions, *file.stock, uri, file.stockUri,
                        file.standIns ? &*file.standIns : nullptr};

  if (method == kCheckMethod) {
    Json diagnostics = file.diagnostics;
    hideStandIns(method, diagnostics, file.standIns.has_value());
    translator.toClient(diagnostics);
    if (file.standIns) {
      Json notes = file.standIns->notes();
      Translator{positions, *file.stock, uri, file.stockUri}.toClient(notes);
      diagnostics.insert(diagnostics.end(), notes.begin(), notes.end());
    }
    for (size_t offset : file.stock->tooDeep)
      diagnostics.push_back(makeErrorDiagnostic(
          positions.toRange({offset, offset + 1}),
          llvm::formatv("brackets nest deeper than the limit of {0}, so this "
                        "chunk is not checked",
                        kMaxBracketDepth)));
    return Reply::success(std::move(diagnostics));
  }
  if (method == "mlir/convertToBytecode" && !file.stock->tooDeep.empty())
    return Reply::failure(ErrorCode::RequestFailed, "brackets nest too deeply");

  if (method == "mlir/convertToBytecode" && file.standIns)
    return Reply::failure(ErrorCode::RequestFailed,
                          "the document has dialects that are not loaded");

  auto call = [&](Json stockParams) {
    translator.toStock(stockParams);
    Reply reply = server.call(method, std::move(stockParams));
    hideStandIns(method, reply.result, file.standIns.has_value());
    translator.toClient(reply.result);
    return reply;
  };
  if (method == "textDocument/completion") {
    auto askAt = [&](size_t offset) {
      return call(PositionParams{{uri}, positions.toPosition(offset)});
    };
    return Completer{positions, askAt, server, client.markdownCompletion}
        .complete(params.get<PositionParams>().position);
  }
  Reply reply = call(params);
  if (method == "textDocument/hover" && !reply.error) {
    Json contents =
        restateMarkup(lookup(reply.result, "contents"), client.markdownHover);
    if (contents.is_null())
      return Reply();
    reply.result["contents"] = std::move(contents);
  }
  return reply;
}

} // namespace

void runBase(Channel &router, const Setup &setup,
             const ClientOptions &options) {
  if (!setup.baseServer.empty()) {
    OutsideServer server(setup.baseServer, options.timeLimit);
    Base base(server, /*engine=*/nullptr, options);
    return serve(router, base);
  }
  registerStandIns(setup.registry);
  Engine engine(setup.registry);
  StockServer server(setup.registry);
  Base base(server, &engine, options);
  serve(router, base);
}

std::chrono::milliseconds baseJobLimit(const Setup &setup,
                                       const ClientOptions &options) {
  // The child times an outside server itself, to say which one hangs and to
  // remember a failed start. A job waits for a start, two parses and a request.
  constexpr int kMostAnswers = 4;
  return options.timeLimit * (setup.baseServer.empty() ? 1 : kMostAnswers + 1);
}

} // namespace mlir::assist
