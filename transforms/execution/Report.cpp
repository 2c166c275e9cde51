#include "transforms/execution/Report.h"
#include "transforms/support/Failure.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Format.h"

using llvm::formatv;
using nlohmann::json;

namespace mlir::assist {

/// Indexed by `Verdict`.
static constexpr const char *kVerdicts[] = {"same", "could-not-run",
                                            "different"};

static std::string number(const char *format, double value) {
  return formatv("{0}", llvm::format(format, value));
}

std::string describeDuration(double seconds) {
  for (const char *unit : {"s", "ms", "us"}) {
    if (seconds >= 1)
      return number(seconds < 100 ? "%.3g " : "%.0f ", seconds) + unit;
    seconds *= 1000;
  }
  return number("%.0f ns", seconds);
}

static std::string timingLine(const Timing &timing) {
  double before = timing.before.median, after = timing.after.median;
  double factor = std::max(before, after) / std::min(before, after);
  std::string change = "no clear difference";
  if (timing.isClear())
    change = number(factor < 10 ? "%.2fx " : "%.0fx ", factor) +
             (after < before ? "faster" : "slower");
  return formatv("{0} -> {1}, {2}", describeDuration(before),
                 describeDuration(after), change);
}

static std::string differenceLine(const Difference &d) {
  if (d.output.empty())
    return "the new code fails: " + d.after;
  if (!d.index)
    return formatv("{0} has the shape {1}, was {2}", d.output, d.after,
                   d.before);
  std::string index;
  if (!d.index->empty())
    index = formatv(" at [{0}]", llvm::iterator_range(*d.index));
  return formatv("{0}{1} is {2}, was {3}", d.output, index, d.after, d.before);
}

static std::string summarize(const Findings &f) {
  std::string line = "@" + f.function + ": ";
  if (f.verdict == Verdict::CouldNotRun)
    return line + "could not run: " + f.reason;
  if (f.verdict == Verdict::Different)
    return line + "different: " + differenceLine(*f.difference);
  line += "same on " + counted(f.inputs, "input");
  if (f.tolerance > 0)
    line += number(", within a tolerance of %g", f.tolerance);
  if (f.timing)
    line += "; " + timingLine(*f.timing);
  else if (!f.reason.empty())
    line += "; not timed: " + f.reason;
  return line;
}

static std::string report(const Findings &f) {
  std::string text = summarize(f) + "\n";
  auto addRow = [&](StringRef label, const std::string &value) {
    text += formatv("  {0,-9} {1}\n", label, value);
  };
  if (f.difference) {
    addRow("input", f.difference->input);
    if (f.tolerance > 0)
      addRow("tolerance", number("%g", f.tolerance));
  }
  if (f.verdict == Verdict::Same) {
    std::string compared = counted(f.values, "value");
    if (f.undefinedValues)
      compared +=
          formatv(", and ignored {0} that the original leaves undefined",
                  f.undefinedValues);
    addRow("compared", compared + "; this is a test, not a proof");
    if (f.overlappingInputs)
      addRow("overlap", "memrefs share memory in " +
                            counted(f.overlappingInputs, "input"));
  }
  SmallVector<std::string> skipped;
  for (auto &[sort, count] : f.skipped)
    skipped.push_back(formatv("{0} ({1})", sort, counted(count, "input")));
  if (!skipped.empty())
    addRow("skipped", "where the original fails: " + llvm::join(skipped, ", "));
  if (f.timing) {
    addRow("timed",
           formatv("{0} at -O3 on {1}", counted(f.timing->rounds, "round"),
                   f.timing->input));
    for (auto [label, s] : {std::pair("before", f.timing->before),
                            std::pair("after", f.timing->after)})
      addRow(label, formatv("median {0}, middle half {1} to {2}",
                            describeDuration(s.median),
                            describeDuration(s.lowerQuartile),
                            describeDuration(s.upperQuartile)));
  }
  return text;
}

static json describeSamples(const Timing::Samples &samples) {
  return {{"median", samples.median},
          {"lowerQuartile", samples.lowerQuartile},
          {"upperQuartile", samples.upperQuartile}};
}

json describeFindings(const Findings &f) {
  json result = {
      {"function", f.function},  {"verdict", kVerdicts[int(f.verdict)]},
      {"summary", summarize(f)}, {"report", report(f)},
      {"inputs", f.inputs},      {"overlappingInputs", f.overlappingInputs},
      {"values", f.values},      {"undefinedValues", f.undefinedValues},
      {"skipped", f.skipped},    {"tolerance", f.tolerance}};
  if (!f.reason.empty())
    result["reason"] = f.reason;
  if (const auto &d = f.difference) {
    json &detail = result["difference"] = {
        {"input", d->input}, {"before", d->before}, {"after", d->after}};
    if (!d->output.empty())
      detail["output"] = d->output;
    if (d->index)
      detail["index"] = std::vector(d->index->begin(), d->index->end());
  }
  if (const auto &t = f.timing)
    result["timing"] = {{"before", describeSamples(t->before)},
                        {"after", describeSamples(t->after)},
                        {"speedup", t->before.median / t->after.median},
                        {"clear", t->isClear()},
                        {"rounds", t->rounds},
                        {"input", t->input}};
  return result;
}

static json makeResult(Verdict verdict, const std::string &summary) {
  return {{"verdict", kVerdicts[int(verdict)]},
          {"summary", summary},
          {"report", summary + "\n"},
          {"functions", json::array()}};
}

json combineResults(json functions) {
  if (functions.empty())
    return makeResult(Verdict::Same,
                      "no function's code differs, so nothing was run");
  auto verdictOf = [](const json &function) {
    return Verdict(llvm::find(kVerdicts, function["verdict"]) - kVerdicts);
  };
  const json &worst =
      *llvm::max_element(functions, [&](const json &a, const json &b) {
        return verdictOf(a) < verdictOf(b);
      });
  std::string summary = worst["summary"], text;
  size_t same = 0;
  for (const json &function : functions) {
    text += function["report"].get<std::string>();
    same += verdictOf(function) == Verdict::Same;
  }
  if (functions.size() > 1)
    summary +=
        formatv(" ({0} of {1} functions are the same)", same, functions.size());
  json result = makeResult(verdictOf(worst), summary);
  result["report"] = text;
  result["functions"] = std::move(functions);
  return result;
}

json couldNotRun(const std::string &reason) {
  return makeResult(Verdict::CouldNotRun, "could not run: " + reason);
}

} // namespace mlir::assist
