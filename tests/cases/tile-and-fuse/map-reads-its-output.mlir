// A tile of %r would work on a copy of %o that the bufferizer does not fill.
// action: tile-and-fuse {"sizes": [2, 2]}
// expect: either
func.func @kernel(%b: tensor<4x4xf32>, %o: tensor<4x4xf32>, %p: tensor<4x4xf32>) -> tensor<4x4xf32> {
  %r = linalg.map ins(%b : tensor<4x4xf32>) outs(%o : tensor<4x4xf32>) (%x: f32, %y: f32) {
    %z = arith.subf %x, %y : f32
    linalg.yield %z : f32
  }
  %s = linalg.add ins(%r, %b : tensor<4x4xf32>, tensor<4x4xf32>) outs(%p : tensor<4x4xf32>) -> tensor<4x4xf32> // <- here
  return %s : tensor<4x4xf32>
}
