// MLIR calls a tensor.pad pure, whatever its body does.
// action: hoist-invariants {}
// expect: refuse
func.func @kernel(%a: memref<4xi32>, %t: tensor<2xi32>, %x: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %r = affine.for %i = 0 to 4 iter_args(%s = %x) -> i32 { // <- here
    affine.store %s, %a[0] : memref<4xi32>
    %p = tensor.pad %t low[1] high[1] {
    ^bb0(%j: index):
      %v = memref.load %a[%j] : memref<4xi32>
      tensor.yield %v : i32
    } : tensor<2xi32> to tensor<4xi32>
    %e = tensor.extract %p[%c0] : tensor<4xi32>
    %n = arith.addi %e, %s : i32
    affine.yield %n : i32
  }
  return %r : i32
}
