// The body would move above the definition of its alias.
// action: inline-call
// expect: refuse
func.func @kernel(%v: i32) -> i32 {
  %r = call @step(%v) : (i32) -> i32 // <- here
  %s = arith.addi %r, %v : i32
  return %s : i32
}
!word = i32

func.func private @step(%x: i32) -> i32 {
  // Square it.
  %y = arith.muli %x, %x : !word
  return %y : i32
}
