// manual
// The callee's names clash with the caller's, and it has a comment.
// action: inline-call
// expect: apply
// run: 3, 5

func.func private @scaled_sum(%x: i32, %y: i32) -> (i32, i32) {
  // Weigh the first argument double.
  %twice = arith.addi %x, %x : i32
  %sum = arith.addi %twice, %y : i32
  return %sum, %x : i32, i32
}
func.func @kernel(%y: i32, %x: i32) -> i32 {
  %twice = arith.muli %x, %y : i32
  %sum, %first = call @scaled_sum(%y, %twice) : (i32, i32) -> (i32, i32) // <- here
  %r = arith.subi %sum, %first : i32
  return %r : i32
}
