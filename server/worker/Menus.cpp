// The core's menu as code actions and as a list.

#include "server/protocol/Methods.h"
#include "server/worker/Handlers.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

using llvm::Expected;

namespace mlir::assist {

/// Code that does not parse has no entries. Its diagnostic says why.
static Expected<std::vector<MenuEntry>> entriesAt(OpenFile &file, Cursor cursor,
                                                  MenuSize size) {
  Expected<std::vector<MenuEntry>> entries = file.document.menu(cursor, size);
  if (entries)
    return entries;
  Failure failure = Failure::take(entries.takeError());
  if (failure.kind == Failure::Kind::Refused)
    return std::vector<MenuEntry>();
  return llvm::make_error<Failure>(failure.kind, failure.reason);
}

TransformParams makeTransformParams(const OpenFile &file,
                                    const MenuEntry &entry) {
  TransformParams params{{file.uri, file.version},
                         file.positions().toPosition(entry.target),
                         entry.action,
                         entry.options.is_null() ? Json::object()
                                                 : entry.options};
  if (entry.end)
    params.end = file.positions().toPosition(entry.end);
  return params;
}

Expected<std::vector<ListEntry>> handleList(OpenFile &file,
                                            const ListParams &params) {
  Expected<std::vector<MenuEntry>> entries =
      !params.position
          ? file.document.allEntries()
          : file.document.menu(file.cursor(*params.position, params.end),
                               params.exhaustive ? MenuSize::Exhaustive
                                                 : MenuSize::WithRefactorings);
  if (!entries)
    return entries.takeError();

  std::vector<ListEntry> list;
  for (const MenuEntry &entry : *entries) {
    TransformParams call = makeTransformParams(file, entry);
    list.push_back({call.position, call.action, entry.title, call.options,
                    entry.refusal, call.end});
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
    action["edit"] = file.makeEdit(change->edits);
  }
  return action;
}

Expected<Json> handleCodeAction(OpenFile &file,
                                const CodeActionParams &params) {
  constexpr int kInvokedByUser = 1, kAutomatic = 2;
  CodeActionContext context = params.context.value_or(CodeActionContext());
  auto entries =
      entriesAt(file, file.cursor(params.range.start, params.range.end),
                context.triggerKind == kAutomatic ? MenuSize::Transformations
                                                  : MenuSize::WithRefactorings);
  if (!entries)
    return entries.takeError();

  auto only = context.only.value_or(std::vector<std::string>());
  bool showsRefusals = file.client.codeActionLiterals &&
                       file.client.disabledActions &&
                       context.triggerKind == kInvokedByUser;
  Json actions = Json::array();
  for (MenuEntry &entry : *entries) {
    if (!only.empty() && llvm::none_of(only, [&](llvm::StringRef kind) {
          return kindCovers(kind, kindOf(entry));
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
