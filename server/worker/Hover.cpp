// The preview of an op's best action, as Markdown or plain text.

#include "server/protocol/Markdown.h"
#include "server/worker/Handlers.h"
#include "transforms/document/Preview.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"

using llvm::StringRef;

namespace mlir::assist {

static std::string commandLink(StringRef label, StringRef command,
                               const Json &argument) {
  std::string query;
  for (char c : Json::array({argument}).dump()) {
    // VS Code decodes a link twice, so the JSON must hold no percent sign.
    if (c == '%')
      query += "%5Cu0025";
    else if (llvm::isAlnum(c) || StringRef("-_.~").contains(c))
      query += c;
    else
      query += "%" + llvm::toHex(StringRef(&c, 1));
  }
  return ("[" + label + "](command:" + command + "?" + query + ")").str();
}

/// One title for each action, as far as they fit on two lines.
static std::string listOthers(const Preview &preview) {
  constexpr size_t kRoom = 2 * kPreviewColumns - sizeof("Also: ; 99 more");
  llvm::StringSet<> listed;
  std::string list;
  size_t more = 0;
  for (const MenuEntry &entry : preview.others) {
    // The target, in brackets, is the op under the mouse.
    StringRef title = entry.title;
    if (title.ends_with(')'))
      title = title.rsplit(" (").first;
    if (listed.contains(entry.action) || list.size() + title.size() > kRoom) {
      ++more;
      continue;
    }
    listed.insert(entry.action);
    list += (list.empty() ? "" : "; ") + title.str();
  }
  return "Also: " + list + (more ? "; " + std::to_string(more) + " more" : "");
}

static std::string render(const OpenFile &file, const Preview &preview) {
  const MenuEntry &entry = preview.entry;
  std::vector<std::string> lines = {
      entry.title,
      entry.refusal ? "Does not apply: " + *entry.refusal : preview.summary};
  if (!preview.others.empty())
    lines.push_back(listOthers(preview));
  if (!file.client.markdownHover) {
    llvm::append_range(lines, preview.diff);
    return llvm::join(lines, "\n");
  }

  for (std::string &line : lines)
    line = escapeMarkdown(line);
  lines.front() = "**" + lines.front() + "**";
  if (file.client.hoverCommands && !entry.refusal) {
    Json params = makeTransformParams(file, entry);
    lines.front() +=
        " · " +
        commandLink("Apply", "mlir-assist.applyTransformation", params) +
        " · " +
        commandLink("Open diff", "mlir-assist.previewTransformation", params);
  }
  // Two blanks break a line without the gap of a new paragraph.
  std::string text = llvm::join(lines, "  \n");
  if (!preview.diff.empty())
    text += "\n" + codeBlock("diff", llvm::join(preview.diff, "\n"));
  return text;
}

llvm::Expected<Json> handleHover(OpenFile &file, const PositionParams &params) {
  const Preview *preview =
      file.document.preview(file.positions().toOffset(params.position));
  if (!preview)
    return nullptr;
  return Json{{"contents",
               {{"kind", file.client.markdownHover ? "markdown" : "plaintext"},
                {"value", render(file, *preview)}}}};
}

} // namespace mlir::assist
