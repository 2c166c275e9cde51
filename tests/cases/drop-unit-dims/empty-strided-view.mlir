// MLIR has no subview of a memref without elements.
// action: drop-unit-dims
// expect: refuse
func.func @kernel(%a: memref<1x0xf32, strided<[?, 1]>>, %b: memref<1x0xf32>) {
  linalg.copy ins(%a : memref<1x0xf32, strided<[?, 1]>>) outs(%b : memref<1x0xf32>) // <- here
  return
}
