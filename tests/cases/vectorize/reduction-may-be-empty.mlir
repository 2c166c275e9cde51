// With no terms, nothing is stored to %sums.
// action: vectorize
// expect: apply
// run: _, _, 3
// run: _, _, 0
func.func @kernel(%a: memref<2x8xi32>, %sums: memref<2xi32>, %n: index) {
  %size = affine.min affine_map<()[n] -> (n, 4)>()[%n]
  %part = memref.subview %a[0, 0] [2, %size] [1, 1] : memref<2x8xi32> to memref<2x?xi32, strided<[8, 1]>>
  // One sum a row.
  linalg.reduce { arith.addi } ins(%part : memref<2x?xi32, strided<[8, 1]>>) outs(%sums : memref<2xi32>) dimensions = [1] // <- here
  return
}
