#include "transforms/tracing/Messages.h"

namespace mlir::assist {

std::string excerptOf(StringRef output) {
  // A note may print a whole function, and a stack has hundreds of frames.
  constexpr size_t kMostLines = 24, kLongestLine = 400;
  std::string text;
  output = output.trim();
  for (size_t count = 0; count < kMostLines && !output.empty(); ++count) {
    std::string plain;
    for (StringRef line = takeLine(output).rtrim(); !line.empty();) {
      auto [front, colour] = line.split("\x1B[");
      plain += front;
      line = colour.split('m').second;
    }
    text += takeWholeCharacters(plain, kLongestLine);
    text += plain.size() > kLongestLine ? "...\n" : "\n";
  }
  return output.empty() ? StringRef(text).rtrim().str() : text + "...";
}

namespace {
struct Message {
  /// The gravest in `output`, from its first line of that kind on.
  explicit Message(StringRef output) {
    while (!output.empty()) {
      StringRef from = output;
      MessageKind next = messageKindOf(takeLine(output));
      if (next > kind && !isFailure())
        text = from;
      kind = std::max(kind, next);
    }
  }
  bool isFailure() const { return kind >= MessageKind::Error; }

  MessageKind kind = MessageKind::None;
  StringRef text;
};
} // namespace

void addMessages(const Prints &prints, std::vector<PassRun> &runs) {
  ArrayRef<DumpSection> sections = prints.sections;
  StringRef text = prints.text;
  if (sections.empty()) {
    if (Message(text).isFailure())
      runs.push_back({.pass = "reading the input",
                      .status = PassRun::Failed,
                      .message = excerptOf(text)});
    return;
  }
  // Each section has its place among them, and one follows the last.
  std::vector<Message> gaps;
  gaps.emplace_back(text.take_front(sections.front().bannerLine.begin));
  for (const DumpSection &section : sections)
    gaps.emplace_back(section.rest.in(text));

  bool hasFailure = false;
  for (PassRun &run : runs) {
    const Banner &banner = sections[run.lastSection].banner;
    ArrayRef<Message> own =
        ArrayRef(gaps).drop_front(run.lastSection + !banner.isAfter);
    const Message *message = own.begin();
    if (banner.hasFailed) {
      run.status = PassRun::Failed;
      hasFailure = true;
      // Threads hold their messages back until they have all ended. A pass that
      // ran another has that one's error.
      for (ArrayRef<Message> where :
           {own, ArrayRef(gaps).drop_front(run.firstSection + 1)})
        if (auto *found =
                llvm::find_if(where, std::mem_fn(&Message::isFailure));
            found != where.end() && !message->isFailure())
          message = found;
    } else if (message->isFailure()) {
      continue;
    }
    run.message = excerptOf(message->text);
  }

  const Message &last = gaps.back();
  if (!last.isFailure() || (hasFailure && last.kind != MessageKind::Crash))
    return;
  // The pass that was running has a banner before it and none after it.
  auto started = llvm::reverse(runs);
  auto running = llvm::find_if(started, [&](const PassRun &run) {
    return !sections[run.lastSection].banner.isAfter &&
           (!run.after || run.after->section == run.firstSection);
  });
  size_t end = sections.size() - 1;
  PassRun &failed =
      running != started.end()
          ? *running
          : runs.emplace_back(PassRun{"the next pass", "", end, end});
  failed.status = PassRun::Failed;
  failed.message = excerptOf(last.text);
}

} // namespace mlir::assist
