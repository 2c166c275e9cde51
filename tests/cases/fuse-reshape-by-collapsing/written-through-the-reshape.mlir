// %cleared works on a copy. If %sum became the view, %sum would be the copy.
// action: fuse-reshape-by-collapsing
// expect: refuse
func.func @kernel(%a: tensor<4x2xf32>, %m: memref<4x2xf32>, %x: f32) -> tensor<4x2xf32> {
  %c1 = arith.constant 1 : index
  %t = bufferization.to_tensor %m restrict writable : memref<4x2xf32> to tensor<4x2xf32>
  %sum = linalg.add ins(%a, %a : tensor<4x2xf32>, tensor<4x2xf32>) outs(%t : tensor<4x2xf32>) -> tensor<4x2xf32>
  %flat = tensor.collapse_shape %sum [[0, 1]] : tensor<4x2xf32> into tensor<8xf32> // <- here
  %cleared = linalg.fill ins(%x : f32) outs(%flat : tensor<8xf32>) -> tensor<8xf32>
  memref.store %x, %m[%c1, %c1] : memref<4x2xf32>
  return %sum : tensor<4x2xf32>
}
