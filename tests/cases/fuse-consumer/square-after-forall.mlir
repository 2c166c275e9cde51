// manual
// action: fuse-consumer
// expect: apply
func.func @kernel(%a: tensor<8xf32>, %out: tensor<8xf32>) -> tensor<8xf32> {
  %negated = scf.forall (%i) = (0) to (8) step (4) shared_outs(%shared = %out) -> tensor<8xf32> {
    %part = tensor.extract_slice %a[%i] [4] [1] : tensor<8xf32> to tensor<4xf32>
    %minus = arith.negf %part : tensor<4xf32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %minus into %shared[%i] [4] [1] : tensor<4xf32> into tensor<8xf32>
    }
  }
  %empty = tensor.empty() : tensor<8xf32>
  %r = linalg.square ins(%negated : tensor<8xf32>) outs(%empty : tensor<8xf32>) -> tensor<8xf32> // <- here
  return %r : tensor<8xf32>
}
