// manual
// A static nest with non-zero starts, a step of two and an order-dependent carried value.
// action: coalesce
// expect: apply
func.func @kernel(%grid: tensor<4x7xi32>, %seed: i32) -> i32 {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %rows = arith.constant 4 : index
  %cols = arith.constant 7 : index
  %prime = arith.constant 31 : i32
  %hash = scf.for %row = %c1 to %rows step %c1 iter_args(%outer = %seed) -> i32 { // <- here
    %after_row = scf.for %col = %c2 to %cols step %c2 iter_args(%h = %outer) -> i32 {
      // h = h * 31 + cell
      %cell = tensor.extract %grid[%row, %col] : tensor<4x7xi32>
      %scaled = arith.muli %h, %prime : i32
      %mixed = arith.addi %scaled, %cell : i32
      scf.yield %mixed : i32
    }
    scf.yield %after_row : i32
  }
  return %hash : i32
}
