// Nothing uses the result, but both ops write %m.
// action: tile-and-fuse {"sizes": [2, 2]}
// expect: apply
func.func @kernel(%a: tensor<4x4xf32>, %m: memref<4x4xf32>, %z: f32) {
  %t = bufferization.to_tensor %m restrict writable : memref<4x4xf32> to tensor<4x4xf32>
  %f = linalg.fill ins(%z : f32) outs(%t : tensor<4x4xf32>) -> tensor<4x4xf32>
  %p = linalg.matmul ins(%a, %a : tensor<4x4xf32>, tensor<4x4xf32>) outs(%f : tensor<4x4xf32>) -> tensor<4x4xf32> // <- here
  return
}
