// manual
// action: run-pass {"pipeline": "canonicalize,cse"}
// expect: apply
func.func @kernel(%a: i32) -> i32 { // <- here
  %zero = arith.constant 0 : i32
  // Nothing is added.
  %same = arith.addi %a, %zero : i32
  %scale = arith.constant 3 : i32
  %left = arith.muli %same, %scale : i32
  %right = arith.muli %a, %scale : i32
  %sum = arith.addi %left, %right : i32 // Twice the product.
  return %sum : i32
}
