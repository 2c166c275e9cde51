// The kinds of random program. Each has a file in families/.

#ifndef MLIR_ASSIST_TESTS_RANDOM_FAMILIES_H
#define MLIR_ASSIST_TESTS_RANDOM_FAMILIES_H

#include "tests/random/Program.h"

namespace mlir::assist {

struct Family {
  std::string name;
  /// Writes the body of a valid function.
  void (*write)(Program &);
  /// Its share of the programs.
  int weight = 1;
  /// How often an edit is edited again, since some actions only apply to what
  /// others leave.
  int rounds = 2;
  /// If not empty, these steps take the place of the rounds. Each is a choice
  /// of actions, in which "" skips the step.
  std::vector<Strings> route = {};
};

ArrayRef<Family> families();

void writeAccumulator(Program &p);
void writeCarried(Program &p);
void writeCells(Program &p);
void writeChain(Program &p);
void writeContraction(Program &p);
void writeConvolution(Program &p);
void writeFlatNest(Program &p);
void writeForall(Program &p);
void writeGeneric(Program &p);
void writeInPlace(Program &p);
void writeLoops(Program &p);
void writeLoopsWithSymbols(Program &p);
void writeMath(Program &p);
void writeMutatedCase(Program &p);
void writeNamedOp(Program &p);
void writeNest(Program &p);
void writeNestOverViews(Program &p);
void writeOverlappingOperands(Program &p);
void writePacks(Program &p);
void writeSlices(Program &p);
void writeStatements(Program &p);
void writeThreads(Program &p);
void writeVectorContraction(Program &p);
void writeWhile(Program &p);

} // namespace mlir::assist

#endif
