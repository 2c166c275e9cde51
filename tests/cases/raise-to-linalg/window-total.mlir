// No operand gives the window its size, the counter is a term, and the total is a result.
// action: raise-to-linalg
// expect: apply
func.func @kernel(%a: memref<9xi32>, %start: i32) -> i32 {
  %c1 = arith.constant 1 : i32
  %c4 = arith.constant 4 : i32
  %total = scf.for %i = %c1 to %c4 step %c1 iter_args(%outer = %start) -> i32 : i32 { // <- here
    %row = scf.for %k = %c1 to %c4 step %c1 iter_args(%acc = %outer) -> i32 : i32 {
      %place = arith.addi %i, %k overflow<nsw> : i32
      %at = arith.index_cast %place : i32 to index
      %x = memref.load %a[%at] : memref<9xi32>
      %weighted = arith.muli %x, %k : i32
      %sum = arith.addi %acc, %weighted : i32
      scf.yield %sum : i32
    }
    scf.yield %row : i32
  }
  return %total : i32
}
