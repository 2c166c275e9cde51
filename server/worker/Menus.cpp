// The core's menu as code actions and as a list.

#include "server/protocol/Methods.h"
#include "server/worker/Handlers.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

using llvm::Expected;

namespace mlir::assist {

/// Code that does not parse has no entries. Its diagnostic says why.
static Expected<std::vector<MenuEntry>> entriesAt(OpenFile &file,
                                                  Cursor cursor) {
  Expected<std::vector<MenuEntry>> entries = file.document.menu(cursor);
  if (entries)
    return entries;
  Failure failure = Failure::take(entries.takeError());
  if (failure.kind == Failure::Kind::Refused)
    return std::vector<MenuEntry>();
  return llvm::make_error<Failure>(failure.kind, failure.reason);
}

/// The parameters of mlir-assist/transform, without the document.
static Json describeEntry(const OpenFile &file, const MenuEntry &entry) {
  Json params = {
      {"position", file.positions().toPosition(entry.target)},
      {"action", entry.action},
      {"options", entry.options.is_null() ? Json::object() : entry.options}};
  if (entry.end)
    params["end"] = file.positions().toPosition(entry.end);
  return params;
}

Json makeTransformParams(const OpenFile &file, const MenuEntry &entry) {
  Json params = describeEntry(file, entry);
  params["textDocument"] = {{"uri", file.uri}, {"version", file.version}};
  return params;
}

Expected<Json> handleList(OpenFile &file, const Json &params) {
  const Json &position = lookup(params, "position");
  Expected<std::vector<MenuEntry>> entries =
      position.is_null()
          ? file.document.allEntries()
          : file.document.menu(cursorOf(file, params),
                               lookup(params, "exhaustive") == true);
  if (!entries)
    return entries.takeError();

  Json list = Json::array();
  for (const MenuEntry &entry : *entries) {
    Json &item = list.emplace_back(describeEntry(file, entry));
    item["title"] = entry.title;
    if (entry.refusal)
      item["refusal"] = *entry.refusal;
  }
  return list;
}

static std::string kindOf(const MenuEntry &entry) {
  return llvm::join_items(".", kRefactorKind, entry.kind, entry.action);
}

// VS Code never shows `disabled.reason`, so the title has it too.
static Json makeDisabledAction(const MenuEntry &entry) {
  return {{"title", entry.title + ": " + *entry.refusal},
          {"kind", kindOf(entry)},
          {"disabled", {{"reason", *entry.refusal}}}};
}

/// In the laziest form that the client can apply.
static Expected<Json> makeAction(OpenFile &file, const MenuEntry &entry) {
  Json data = makeTransformParams(file, entry);
  Json command = {{"title", entry.title},
                  {"command", kApplyCommand},
                  {"arguments", Json::array({data})}};
  if (!file.client.codeActionLiterals)
    return command;

  Json action = {{"title", entry.title}, {"kind", kindOf(entry)}};
  if (file.client.resolvesEdits) {
    action["data"] = std::move(data);
  } else if (file.client.applyEdit) {
    action["command"] = std::move(command);
  } else {
    Expected<Change> change = file.document.tryEntry(entry);
    if (!change)
      return change.takeError();
    action["edit"] = makeWorkspaceEdit(file, change->edits);
  }
  return action;
}

Expected<Json> handleCodeAction(OpenFile &file, const Json &params) {
  constexpr int kInvokedByUser = 1;
  const Json &range = params.at("range");
  auto entries = entriesAt(file, {file.positions().toOffset(range.at("start")),
                                  file.positions().toOffset(range.at("end"))});
  if (!entries)
    return entries.takeError();

  const Json &only = lookup(params, "context/only");
  bool showsRefusals = file.client.codeActionLiterals &&
                       file.client.disabledActions &&
                       lookup(params, "context/triggerKind") == kInvokedByUser;
  Json actions = Json::array();
  for (MenuEntry &entry : *entries) {
    if (!only.empty() && llvm::none_of(only, [&](const Json &kind) {
          return kindCovers(kind.get<std::string>(), kindOf(entry));
        }))
      continue;
    if (!entry.refusal) {
      Expected<Json> action = makeAction(file, entry);
      if (action)
        actions.push_back(std::move(*action));
      else
        entry.refusal = Failure::take(action.takeError()).reason;
    }
    if (entry.refusal && showsRefusals)
      actions.push_back(makeDisabledAction(entry));
  }
  return actions;
}

} // namespace mlir::assist
