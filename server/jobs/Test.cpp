// mlir-assist/test.

#include "server/jobs/Job.h"
#include "server/jobs/lit/TestRun.h"
#include "server/process/Command.h"
#include "server/protocol/Uri.h"
#include "transforms/support/Failure.h"
#include "transforms/syntax/Lexer.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/MemoryBuffer.h"

using llvm::Expected;

namespace mlir::assist {

namespace {

/// A tool may print anything, and any amount.
std::string forDisplay(StringRef text) {
  constexpr size_t kLongest = 8 << 20;
  text = text.take_front(kLongest);
  return llvm::json::isUTF8(text) ? text.str() : llvm::json::fixUTF8(text);
}

/// The numbered lines around `marked`, which counts from 1, or else the first.
std::string excerptOf(StringRef output, size_t marked) {
  constexpr size_t kBefore = 5, kShown = 14, kWidest = 300;
  SmallVector<StringRef> lines;
  output.rtrim().split(lines, '\n');
  size_t first = std::max(marked, kBefore + 1) - kBefore;
  size_t last = std::min(lines.size(), first + kShown - 1);
  std::string excerpt =
      first == 1 && last == lines.size()
          ? "The output:\n"
          : llvm::formatv("Of the output's {0} lines:\n", lines.size()).str();
  for (size_t line = first; line <= last; ++line)
    excerpt +=
        llvm::formatv("{0}{1,5} | {2}\n", line == marked ? '>' : ' ', line,
                      takeWholeCharacters(lines[line - 1], kWidest));
  return excerpt;
}

/// A test that the client has not opened is read from its file.
Expected<std::string> textOf(const JobDocument &document,
                             const std::string &path, size_t limit) {
  if (!document.id.uri.empty())
    return document.text;
  std::error_code code;
  if (std::filesystem::file_size(path, code) > limit && !code)
    return refuse("{0} has more than the limit of {1} bytes", path, limit);
  auto buffer = code ? code : llvm::MemoryBuffer::getFileAsStream(path);
  if (!buffer)
    return badRequest("cannot read {0}: {1}", path,
                      buffer.getError().message());
  StringRef text = (*buffer)->getBuffer();
  // Editors do not count the mark.
  text.consume_front(kByteOrderMark);
  return text.str();
}

TestMessage describe(const TestFinding &finding, const PositionMap &positions) {
  StringRef text = positions.text;
  size_t start = positions.lines.startOf(
      std::clamp<size_t>(finding.line, 1, positions.lines.size()) - 1);
  if (start == 0 && text.starts_with(kByteOrderMark))
    start = kByteOrderMark.size();
  size_t end = lineEnd(text, start);
  start += finding.column ? finding.column - 1 : indentAt(text, start).size();
  TestMessage message{positions.toRange({std::min(start, end), end}),
                      forDisplay(finding.message)};
  if (finding.output) {
    message.output = forDisplay(*finding.output);
    message.excerpt =
        forDisplay(excerptOf(*finding.output, finding.outputLine));
  }
  if (finding.outputLine)
    message.outputLine = finding.outputLine - 1;
  return message;
}

class TestJob : public Job {
public:
  explicit TestJob(const ClientOptions &client) : client(client) {}

  Expected<Json> run(const Json &json, const JobDocument &document,
                     Reporter &reporter) override {
    TestParams params = json;
    std::string path = filePath(params.textDocument.uri);
    Expected<std::string> text = textOf(document, path, client.maxFileBytes);
    if (!text)
      return text.takeError();
    LineIndex lines(*text);
    PositionMap positions{*text, lines, client.encoding};
    TestRequest request;
    if (llvm::Error error = TestRequest::from(params, *text).moveInto(request))
      return error;
    if (params.position)
      request.chunkAt = positions.toOffset(*params.position);

    reporter.progress(
        forDisplay(std::filesystem::path(request.path).filename().native()), 0);
    Clock::time_point start = Clock::now();
    Expected<TestOutcome> outcome = runTest(request);
    if (!outcome)
      return outcome.takeError();
    TestResult result{
        nameOf(outcome->status).str(),
        {},
        forDisplay(outcome->log),
        std::chrono::duration<double, std::milli>(Clock::now() - start)
            .count()};
    // Each may hold all of the output.
    constexpr size_t kMostMessages = 20;
    for (const TestFinding &finding :
         ArrayRef(outcome->findings).take_front(kMostMessages))
      result.messages.push_back(describe(finding, positions));
    if (!outcome->suite.empty())
      result.suite = forDisplay(outcome->suite);
    if (!outcome->note.empty())
      result.note = forDisplay(outcome->note);
    return Json(result);
  }

private:
  const ClientOptions &client;
};

} // namespace

std::unique_ptr<Job> makeTestJob(const Setup &, const ClientOptions &client) {
  return std::make_unique<TestJob>(client);
}

} // namespace mlir::assist
