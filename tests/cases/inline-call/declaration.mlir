// There is nothing to copy.
// action: inline-call
// expect: refuse
func.func @kernel(%v: i32) -> i32 {
  %r = call @step(%v) : (i32) -> i32 // <- here
  %s = arith.addi %r, %v : i32
  return %s : i32
}
func.func private @step(i32) -> i32
