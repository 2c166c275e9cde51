// Once %a is read after the map, that gets a copy which the bufferizer does not fill.
// action: fuse-producer
// expect: refuse
func.func @kernel(%a: tensor<8xf32>, %b: tensor<8xf32>, %e: tensor<8xf32>, %o: tensor<8xf32>) -> (tensor<8xf32>, tensor<8xf32>) {
  %negated = linalg.negf ins(%a : tensor<8xf32>) outs(%e : tensor<8xf32>) -> tensor<8xf32>
  %sum = linalg.map ins(%b : tensor<8xf32>) outs(%a : tensor<8xf32>) (%x: f32, %y: f32) {
    %z = arith.addf %x, %y : f32
    linalg.yield %z : f32
  }
  %r = scf.forall (%i) = (0) to (8) step (4) shared_outs(%t = %o) -> tensor<8xf32> {
    %tile = tensor.extract_slice %negated[%i] [4] [1] : tensor<8xf32> to tensor<4xf32> // <- here
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %tile into %t[%i] [4] [1] : tensor<4xf32> into tensor<8xf32>
    }
  }
  return %sum, %r : tensor<8xf32>, tensor<8xf32>
}
