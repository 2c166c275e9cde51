// Tiling leaves the view of the output in the loop over the reduction.
// action: hoist-accumulator
// expect: apply
func.func @kernel(%a: memref<6x4xf32> {llvm.noalias}, %c: memref<8xf32> {llvm.noalias}, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %k = %c0 to %n step %c1 { // <- here
    %c_tile = memref.subview %c[4] [4] [1] : memref<8xf32> to memref<4xf32, strided<[1], offset: 4>>
    %row = vector.load %a[%k, %c0] : memref<6x4xf32>, vector<4xf32>
    %old = vector.load %c_tile[%c0] : memref<4xf32, strided<[1], offset: 4>>, vector<4xf32>
    %sum = arith.addf %old, %row : vector<4xf32>
    vector.store %sum, %c_tile[%c0] : memref<4xf32, strided<[1], offset: 4>>, vector<4xf32>
  }
  return
}
