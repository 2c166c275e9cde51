// Set an attribute.
//
//   scf.for ... { ... }
// becomes
//   scf.for ... { ... } {app.stages = 1 : i32}
//
// Only a discardable attribute: an op's own ones say what it computes.

#include "mlir/Parser/Parser.h"
#include "transforms/actions/Action.h"
#include "transforms/reading/ParseInput.h"

namespace mlir::assist {

/// `parseAttribute` prints its errors, so the value is parsed as an alias.
static llvm::Expected<Attribute> parseValue(const Site &site,
                                            const std::string &text) {
  MLIRContext *context = site.op->getContext();
  std::string aliases = site.aliasesUsedBy(text);
  Block block;
  auto parse = [&](const std::string &code) {
    return captureError(context, [&] {
      return parseSourceString(
          aliases + code, &block,
          ParserConfig(context, /*verifyAfterParse=*/false));
    });
  };
  if (auto error = parse(""))
    return refuse("an alias in {0} has an error: {1}", quote(text), *error);
  auto error =
      parse("#mlir_assist_given = " + text +
            "\n\"assist.holder\"() {value = #mlir_assist_given} : () -> ()");
  if (!error && !llvm::hasSingleElement(block))
    error = "there is more text after it";
  if (error)
    return badRequest(
        "option \"value\" must be an attribute in MLIR's syntax, "
        "such as 1 : i32 or \"text\" with its quotes, not {0}: {1}",
        quote(text), *error);
  return block.front().getAttr("value");
}

static llvm::Expected<Plan> plan(const Site &site, const Options &options) {
  Operation *op = site.op;
  MLIRContext *context = op->getContext();
  std::string name = options.string("name");
  if (name.empty())
    return badRequest("option \"name\" must not be empty");
  auto value = parseValue(site, options.string("value"));
  if (!value)
    return value.takeError();
  NamedAttribute attribute(name, *value);
  if (llvm::is_contained(op->getName().getAttributeNames(),
                         attribute.getName()) ||
      (op->isRegistered() && op->getPropertiesStorageSize() &&
       op->getInherentAttr(name)))
    return refuse("{0} is part of what {1} means, so setting it could change "
                  "the results",
                  name, op->getName().getStringRef());
  if (auto [prefix, rest] = StringRef(name).split('.'); !rest.empty())
    if (Dialect *dialect = context->getOrLoadDialect(prefix))
      if (auto error = captureError(context, [&] {
            return dialect->verifyOperationAttribute(op, attribute);
          }))
        return refuse("{0} cannot have {1}: {2}", describe(op), name, *error);

  return Plan{
      "Set " + name + " (" + describe(op) + ")", [=](Rewriter &rewriter) {
        bool had = op->getDiscardableAttr(name) == attribute.getValue();
        rewriter.modifyOpInPlace(
            op, [&] { op->setDiscardableAttr(name, attribute.getValue()); });
        return describe(op) + (had ? " already has " : " now has ") + name;
      }};
}

Action setAttributeAction() {
  return {
      .id = "set-attribute",
      .title = "Set an attribute",
      .description = "Adds a discardable attribute to the op, or changes "
                     "its value. It is meant for recipes, and is in no menu.",
      .cursor = "any op",
      .refusals = "The attribute is one of the op's own, the dialect "
                  "that it is named after rejects it, or the op is opaque.",
      .options = {{.name = "name",
                   .type = OptionSpec::String,
                   .description = "The attribute's name",
                   .prompt = true,
                   .required = true},
                  {.name = "value",
                   .type = OptionSpec::String,
                   .description =
                       "Its value, in MLIR's syntax, with the file's aliases",
                   .fallback = "unit",
                   .prompt = true}},
      .worksOn = [](Operation *) { return true; },
      .plan = plan};
}

} // namespace mlir::assist
