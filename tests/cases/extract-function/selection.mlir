// Several ops with two results. One constant moves, and one is needed on both sides.
// action: extract-function
// expect: apply
func.func @kernel(%x: i32, %y: i32) -> i32 {
  %0 = arith.xori %x, %y : i32
  // Both squares.
  %xx = arith.muli %x, %0 {app.tag} : i32 loc("model.py":3:4) // <- here
  %c2 = arith.constant 2 : i32
  %c7 = arith.constant 7 : i32

  %yy = arith.muli %y,   %c2 : i32
  %sum = arith.addi %yy, %c7 : i32 // <- end
  %d = arith.subi %sum, %xx : i32
  %r = arith.muli %d, %c2 : i32
  return %r : i32
}
