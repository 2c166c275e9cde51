// The call is in the function that it calls.
// action: inline-call
// expect: refuse
func.func @kernel(%v: i32) -> i32 {
  %r = call @kernel(%v) : (i32) -> i32 // <- here
  %s = arith.addi %r, %v : i32
  return %s : i32
}
