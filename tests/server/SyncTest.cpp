// Keeping three copies of a text in step with the editor's.

#include "server/router/Documents.h"
#include "tests/server/Editor.h"
#include <random>

namespace mlir::assist {
namespace {

TEST(Positions, CountUnitsAndClamp) {
  std::string text = "aé😀b\r\nc\rd\n";
  LineIndex lines(text);
  PositionMap utf16{text, lines, Encoding::Utf16},
      utf8{text, lines, Encoding::Utf8};
  EXPECT_EQ(utf16.toOffset({0, 4}), 7u);
  EXPECT_EQ(utf16.toOffset({0, 3}), 3u);
  EXPECT_EQ(utf8.toOffset({0, 5}), 3u);
  EXPECT_EQ(utf16.toOffset({0, 99}), 8u);
  EXPECT_EQ(utf16.toOffset({2, 0}), 12u);
  EXPECT_EQ(utf16.toOffset({99, 0}), text.size());
  EXPECT_EQ(Json(utf16.toRange({7, 14})), makeRange({0, 4}, {3, 0}));
  EXPECT_EQ(Json(utf8.toRange({7, 11})), makeRange({0, 7}, {1, 1}));
}

TEST(Framing, TakesOneByteAtATime) {
  Json message = makeNotification("é", {{"key", "\r\n\r\n"}});
  FrameDecoder decoder;
  std::vector<Json> decoded;
  for (char byte :
       encodeFrame(message) + "content-type: x\r\n" + encodeFrame(message)) {
    decoder.feed({&byte, 1});
    if (std::optional<Frame> frame = decoder.next())
      decoded.push_back(frame->message);
  }
  EXPECT_THAT(decoded, testing::ElementsAre(message, message));
}

TEST(Sync, ACopyFollowsRandomChanges) {
  std::mt19937 random(1);
  const char *pieces[] = {"a", "b", "é", "è", "😀", "\r", "\n", "\r\n"};
  ClientOptions options;
  Documents documents(options);
  documents.open({kUri, 0, ""},
                 /*lossy=*/false);

  std::string text, copy;
  LineIndex copyLines;
  Revision copied = 0;
  for (int version = 1; version < 5000; ++version) {
    LineIndex lines(text);
    PositionMap positions{text, lines, Encoding::Utf16};
    size_t line = random() % lines.size();
    Position start{line, random() % 4},
        end{line + random() % 2, start.character + random() % 3};
    std::string inserted;
    for (unsigned count = random() % 4; count > 0; --count)
      inserted += pieces[random() % std::size(pieces)];
    size_t begin = positions.toOffset(start);
    text.replace(begin, positions.toOffset(end) - begin, inserted);

    Json change = random() % 4 ? Json{{"range", makeRange(start, end)},
                                      {"text", inserted}}
                               : Json{{"text", text}};
    documents.change({{"textDocument", {{"uri", kUri}, {"version", version}}},
                      {"contentChanges", Json::array({change})}},
                     /*lossy=*/false);
    // The copy often lags, once by more than the history holds.
    if (random() % 3 || (version > 1000 && version < 2500))
      continue;

    Snapshot document = documents.find(kUri);
    TextUpdate update =
        document->updateSince(std::exchange(copied, document->revision));
    ASSERT_NO_THROW(Json(update.text).dump()) << "a character was split";
    TextRange range = update.rangeIn(copy);
    copy.replace(range.begin, range.size(), update.text);
    copyLines.update(copy, range, update.text.size());
    ASSERT_EQ(copy, text);
    LineIndex fresh(text);
    ASSERT_EQ(copyLines.size(), fresh.size());
    for (size_t index = 0; index < fresh.size(); ++index)
      ASSERT_EQ(copyLines.startOf(index), fresh.startOf(index));
  }
}

TEST(Sync, BothChildrenSeeIncrementalChanges) {
  Editor editor;
  editor.open("// 😀 x\n" + kSum);
  editor.result("mlir-assist/transform", unrollAt(kLoopLine + 1));
  Json changes =
      Json::array({{{"range", makeRange({0, 5}, {0, 7})}, {"text", "\n"}},
                   {{"range", makeRange({5, 24}, {5, 26})}, {"text", "9"}}});
  editor.notify("textDocument/didChange",
                {{"textDocument", {{"uri", kUri}, {"version", 1}}},
                 {"contentChanges", changes}});
  std::string text =
      "// 😀\n\n" + replaceAll(kSum, "constant 10", "constant 9");

  Editor fresh;
  fresh.open(text);
  EXPECT_EQ(editor.result("mlir-assist/transform", unrollAt(kLoopLine + 2)),
            fresh.result("mlir-assist/transform", unrollAt(kLoopLine + 2)));
  EXPECT_THAT(editor.result("textDocument/hover", at({5, 12})),
              Mentions("value = 9"));
}

TEST(Sync, NoEditIsMadeAfterAMalformedChange) {
  Editor editor;
  editor.open(kSum);
  editor.change(makeRange({2, 0}, {1, 0}), "");
  EXPECT_THAT(editor.diagnostics(), Mentions("malformed change"));
  EXPECT_THAT(editor.request("mlir-assist/transform", unrollAt(kLoopLine)),
              FailsWith(ErrorCode::RequestFailed, "malformed change"));
  editor.change(nullptr, kSum);
  EXPECT_EQ(editor.diagnostics(), Json::array());
}

TEST(Sync, NoEditIsMadeInTextThatIsNotUnicode) {
  for (const char *broken : {"\\ud83d", "\\ude00", "\xFF     "}) {
    Editor editor;
    editor.open(kSum);
    Json change = {{"range", makeRange({5, 8}, {5, 8})}, {"text", "BROKEN"}};
    editor.sendBytes(
        replaceAll(encodeFrame(makeNotification(
                       "textDocument/didChange",
                       {{"textDocument", {{"uri", kUri}, {"version", 2}}},
                        {"contentChanges", Json::array({change})}})),
                   "BROKEN", broken));
    EXPECT_THAT(editor.request("mlir-assist/transform", unrollAt(kLoopLine)),
                FailsWith(ErrorCode::RequestFailed, "not valid Unicode"));
  }
}

} // namespace
} // namespace mlir::assist
