// manual
// Every cell is updated on its own; the two loops have different bounds and steps.
// action: interchange
// expect: apply
// run: 5x7
// run: 0x3
func.func @kernel(%image: memref<?x?xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %rows = memref.dim %image, %c0 : memref<?x?xf32>
  %cols = memref.dim %image, %c1 : memref<?x?xf32>
  scf.for %col = %c1 to %cols step %c2 { // <- here
    scf.for %row = %c0 to %rows step %c1 {
      // Invert the odd columns.
      %pixel = memref.load %image[%row, %col] : memref<?x?xf32>
      %inverted = arith.negf %pixel : f32
      memref.store %inverted, %image[%row, %col] : memref<?x?xf32>
    }
  }
  return
}
