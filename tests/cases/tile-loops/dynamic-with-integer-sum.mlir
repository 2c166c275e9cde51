// The bounds are unknown, and the sum may take its terms in any order.
// action: tile-loops {"sizes": [2, 4]}
// expect: apply
func.func @kernel(%a: memref<?x?xi32>) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0 : i32
  %rows = memref.dim %a, %c0 : memref<?x?xi32>
  // Add up all cells.
  %sum = scf.for %i = %c0 to %rows step %c1 iter_args(%acc = %zero) -> i32 { // <- here
    %columns = memref.dim %a, %c1 : memref<?x?xi32>
    %row = scf.for %j = %c0 to %columns step %c1 iter_args(%partial = %acc) -> i32 {
      %x = memref.load %a[%i, %j] : memref<?x?xi32>
      %next = arith.addi %partial, %x : i32
      scf.yield %next : i32
    } {app.unroll}
    scf.yield %row : i32
  }
  return %sum : i32
}
