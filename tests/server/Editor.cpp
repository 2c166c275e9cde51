#include "tests/server/Editor.h"
#include "llvm/ADT/StringExtras.h"
#include <csignal>
#include <filesystem>
#include <fstream>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

using llvm::StringRef;

namespace mlir::assist {

Json likeVsCode(StringRef patch) {
  Json params = Json::parse(R"({"processId": null, "capabilities": {
    "general": {"positionEncodings": ["utf-16"]},
    "workspace": {"applyEdit": true, "workspaceEdit": {"documentChanges": true}},
    "textDocument": {
      "hover": {"contentFormat": ["markdown", "plaintext"]},
      "documentSymbol": {"hierarchicalDocumentSymbolSupport": true},
      "codeAction": {
        "dataSupport": true, "disabledSupport": true,
        "resolveSupport": {"properties": ["edit"]},
        "codeActionLiteralSupport": {"codeActionKind": {"valueSet": [""]}}}}}})");
  params.merge_patch(Json::parse(patch.str()));
  return params;
}

Json makeRange(Position start, Position end) {
  return {{"start", start}, {"end", end}};
}

std::string replaceAll(StringRef text, StringRef from, StringRef to) {
  llvm::SmallVector<StringRef> pieces;
  text.split(pieces, from);
  return llvm::join(pieces, to);
}

Json at(Position position, const std::string &uri) {
  return {{"textDocument", {{"uri", uri}}}, {"position", position}};
}

Json unrollAt(size_t line, const std::string &uri) {
  Json params = at({line, 2}, uri);
  params["action"] = "unroll";
  return params;
}

Json menuAt(size_t line, StringRef context) {
  return {{"textDocument", {{"uri", kUri}}},
          {"range", makeRange({line, 4}, {line, 4})},
          {"context", Json::parse(context.str())}};
}

namespace {
struct ProcessStatus {
  explicit ProcessStatus(const std::filesystem::path &directory) {
    std::ifstream(directory / "stat") >> pid >> name >> state >> parent;
  }
  pid_t pid = 0, parent = 0;
  std::string name;
  char state = 'Z';
};
} // namespace

bool isRunning(pid_t pid) {
  return ProcessStatus("/proc/" + std::to_string(pid)).state != 'Z';
}

void waitUntilEnded(pid_t pid) {
  while (isRunning(pid))
    usleep(1000);
}

Editor::Editor(const Json &initializeParams, std::vector<std::string> command) {
  std::vector<char *> argv;
  for (std::string &word : command)
    argv.push_back(word.data());
  argv.push_back(nullptr);
  std::signal(SIGPIPE, SIG_IGN);
  int sockets[2];
  EXPECT_EQ(socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, sockets), 0);
  server = fork();
  if (server == 0) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    dup2(sockets[1], STDIN_FILENO);
    dup2(sockets[1], STDOUT_FILENO);
    execv(argv[0], argv.data());
    _exit(127);
  }
  ::close(sockets[1]);
  channel.emplace(socket = sockets[0]);
  if (initializeParams.is_null())
    return;
  capabilities = result("initialize", initializeParams)["capabilities"];
  if (capabilities["positionEncoding"] == "utf-8")
    encoding = Encoding::Utf8;
  notify("initialized", Json::object());
}

Editor::~Editor() {
  if (server > 0) {
    kill(server, SIGKILL);
    waitpid(server, nullptr, 0);
  }
  // Each reply that a test waited for has left the inbox.
  channel->transfer();
  while (std::optional<Frame> frame = channel->next())
    inbox.push_back(std::move(frame->message));
  for (const Json &message : inbox)
    EXPECT_TRUE(message.contains("method")) << "a surplus reply: " << message;
  channel.reset();
  ::close(socket);
}

void Editor::flush() {
  while (!channel->isFlushed()) {
    Channel::wait({&*channel});
    channel->transfer();
  }
}

void Editor::notify(StringRef method, Json params) {
  channel->send(makeNotification(method, std::move(params)));
}

int Editor::send(StringRef method, Json params) {
  channel->send(makeRequest(++lastId, method, std::move(params)));
  return lastId;
}

Json Editor::take(llvm::function_ref<bool(const Json &)> matches) {
  for (size_t index = 0;; ++index) {
    if (index == inbox.size()) {
      std::optional<Frame> frame = channel->receive();
      if (!frame || frame->error)
        throw std::runtime_error(frame ? *frame->error : "the server exited");
      inbox.push_back(std::move(frame->message));
    }
    if (matches(inbox[index])) {
      Json message = std::move(inbox[index]);
      inbox.erase(inbox.begin() + index);
      return message;
    }
  }
}

Reply Editor::waitForReply(const Json &id) {
  return Reply::fromResponse(take([&](const Json &message) {
    return !message.contains("method") && message.at("id") == id;
  }));
}

Json Editor::result(StringRef method, Json params) {
  Reply reply = request(method, std::move(params));
  if (reply.error)
    throw std::runtime_error(method.str() + ": " + reply.error->message);
  return reply.result;
}

Json Editor::waitFor(StringRef method) {
  return take([&](const Json &message) {
    return lookup(message, "method") == method.str();
  });
}

void Editor::open(const std::string &text, const std::string &uri) {
  notify("textDocument/didOpen", {{"textDocument",
                                   {{"uri", uri},
                                    {"languageId", "mlir"},
                                    {"version", ++versions[uri]},
                                    {"text", text}}}});
}

void Editor::change(Json range, const std::string &text,
                    const std::string &uri) {
  Json change = {{"text", text}};
  if (!range.is_null())
    change["range"] = std::move(range);
  notify("textDocument/didChange",
         {{"textDocument", {{"uri", uri}, {"version", ++versions[uri]}}},
          {"contentChanges", Json::array({change})}});
}

void Editor::close(const std::string &uri) {
  notify("textDocument/didClose", {{"textDocument", {{"uri", uri}}}});
}

Json Editor::diagnostics(const std::string &uri) {
  return take([&](const Json &message) {
    return lookup(message, "params/uri") == uri &&
           lookup(message, "params/version") == versions[uri];
  })["params"]["diagnostics"];
}

static TextRange offsetsOf(const std::string &text, Encoding encoding,
                           const Json &range) {
  LineIndex lines(text);
  PositionMap positions{text, lines, encoding};
  return {positions.toOffset(range.at("start")),
          positions.toOffset(range.at("end"))};
}

std::string Editor::apply(const std::string &text, const Json &edit) const {
  std::vector<TextEdit> edits;
  for (const Json &item : edit.contains("changes")
                              ? edit["changes"].front()
                              : edit.at("documentChanges").at(0).at("edits"))
    edits.push_back(
        {offsetsOf(text, encoding, item.at("range")), item.at("newText")});
  return applyEdits(text, edits);
}

std::string Editor::textIn(const std::string &text, const Json &range) const {
  return offsetsOf(text, encoding, range).in(text).str();
}

pid_t childOf(pid_t parent, StringRef name) {
  for (const auto &entry : std::filesystem::directory_iterator("/proc")) {
    ProcessStatus status(entry.path());
    if (status.parent == parent && status.state != 'Z' &&
        status.name == "(" + name.str() + ")")
      return status.pid;
  }
  return 0;
}

void Editor::closeInput() { shutdown(socket, SHUT_WR); }

int Editor::waitForExit() {
  int status = 0;
  waitpid(std::exchange(server, 0), &status, 0);
  return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}

} // namespace mlir::assist
