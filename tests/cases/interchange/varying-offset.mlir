// The offset is loaded, so it differs from one iteration to the next.
// action: interchange
// expect: refuse
func.func @kernel(%out: memref<16xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %ten = arith.constant 10 : i32
  %offsets = arith.constant dense<[0, 1, 2, 3]> : tensor<4xindex>
  scf.for %i = %c0 to %c4 step %c1 { // <- here
    scf.for %j = %c0 to %c4 step %c1 {
      %off = tensor.extract %offsets[%j] : tensor<4xindex>
      %p = arith.addi %off, %i : index
      %v = arith.index_cast %i : index to i32
      memref.store %v, %out[%p] : memref<16xi32>
    }
  }
  return
}
