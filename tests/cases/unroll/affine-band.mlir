// The loop starts at a maximum that depends on the outer one.
// action: unroll {"factor": 2}
// expect: apply
func.func @kernel(%a: memref<8x8xi32>) {
  affine.for %i = 0 to 8 {
    affine.for %j = max affine_map<(d0) -> (d0 - 2, 1)>(%i) to 8 { // <- here
      %left = affine.load %a[%i, %j - 1] : memref<8x8xi32>
      %twice = arith.addi %left, %left : i32
      affine.store %twice, %a[%i, %j] : memref<8x8xi32>
    }
  }
  return
}
