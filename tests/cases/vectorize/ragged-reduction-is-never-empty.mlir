// Within the loop, the tile has at least one column.
// action: vectorize
// expect: apply
// run: 2x7, _
func.func @kernel(%a: memref<2x?xi32>, %sums: memref<2xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %n = memref.dim %a, %c1 : memref<2x?xi32>
  scf.for %k = %c0 to %n step %c4 {
    %size = affine.min affine_map<(k)[n] -> (n - k, 4)>(%k)[%n]
    %part = memref.subview %a[0, %k] [2, %size] [1, 1] : memref<2x?xi32> to memref<2x?xi32, strided<[?, 1], offset: ?>>
    linalg.reduce { arith.addi } ins(%part : memref<2x?xi32, strided<[?, 1], offset: ?>>) outs(%sums : memref<2xi32>) dimensions = [1] // <- here
  }
  return
}
