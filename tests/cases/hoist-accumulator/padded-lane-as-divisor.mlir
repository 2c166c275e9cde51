// A padded lane is 1 in each iteration now, but would become 0.
// action: hoist-accumulator
// expect: refuse
func.func @kernel(%m: memref<3xi32>, %top: vector<4xi32>) {
  %c0 = arith.constant 0 : index
  %one = arith.constant 1 : i32
  affine.for %i = 0 to 2 { // <- here
    %old = vector.transfer_read %m[%c0], %one : memref<3xi32>, vector<4xi32>
    %new = arith.divsi %top, %old : vector<4xi32>
    vector.transfer_write %new, %m[%c0] : vector<4xi32>, memref<3xi32>
  }
  return
}
