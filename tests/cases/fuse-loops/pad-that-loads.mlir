// MLIR calls a tensor.pad pure, whatever its body does.
// action: fuse-loops {}
// expect: refuse
func.func @kernel(%a: memref<4xi32>, %t: tensor<2xi32>) -> tensor<4xi32> {
  %z = arith.constant 7 : i32
  affine.for %i = 0 to 4 { // <- here
    affine.store %z, %a[%i] : memref<4xi32>
  }
  %p = tensor.pad %t low[1] high[1] {
  ^bb0(%j: index):
    %v = memref.load %a[%j] : memref<4xi32>
    tensor.yield %v : i32
  } : tensor<2xi32> to tensor<4xi32>
  affine.for %i = 0 to 4 {
  }
  return %p : tensor<4xi32>
}
