// The first half overwrites what the second would load again.
// action: split-loop
// expect: refuse
func.func @kernel(%a: memref<8xf32> {llvm.noalias}, %b: memref<8xf32> {llvm.noalias}, %fill: f32) {
  affine.for %i = 0 to 8 {
    %x = affine.load %a[%i] : memref<8xf32>
    affine.store %fill, %a[%i] : memref<8xf32>
    affine.store %x, %b[%i] : memref<8xf32> // <- here
  }
  return
}
