// MLIR calls a tensor.pad pure, whatever its body does.
// action: fuse-consumer {}
// expect: refuse
func.func @kernel(%a: memref<4xi32>, %t: tensor<2xi32>, %o: tensor<4xi32>, %x: i32) -> tensor<4xi32> {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  %l = scf.for %i = %c0 to %c4 step %c2 iter_args(%s = %o) -> tensor<4xi32> {
    memref.store %x, %a[%c0] : memref<4xi32>
    %n = tensor.insert_slice %t into %s[%i] [2] [1] : tensor<2xi32> into tensor<4xi32>
    scf.yield %n : tensor<4xi32>
  }
  %p = tensor.pad %t low[1] high[1] {
  ^bb0(%j: index):
    %v = memref.load %a[%j] : memref<4xi32>
    tensor.yield %v : i32
  } : tensor<2xi32> to tensor<4xi32>
  %e = tensor.empty() : tensor<4xi32>
  %r = linalg.add ins(%l, %p : tensor<4xi32>, tensor<4xi32>) outs(%e : tensor<4xi32>) -> tensor<4xi32> // <- here
  return %r : tensor<4xi32>
}
