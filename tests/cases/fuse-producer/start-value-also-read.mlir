// %start is updated in place, so %kept needs a tile of its own.
// action: fuse-producer
// expect: apply
func.func @kernel(%a: tensor<6xf32>, %b: tensor<6xf32>, %c: tensor<6xf32>) -> (tensor<6xf32>, tensor<6xf32>) {
  %squares = linalg.square ins(%a : tensor<6xf32>) outs(%b : tensor<6xf32>) -> tensor<6xf32>
  %r:2 = scf.forall (%i) = (0) to (6) step (2) shared_outs(%sums = %squares, %copies = %c) -> (tensor<6xf32>, tensor<6xf32>) {
    %start = tensor.extract_slice %sums[%i] [2] [1] : tensor<6xf32> to tensor<2xf32> // <- here
    %kept = tensor.extract_slice %squares[%i] [2] [1] : tensor<6xf32> to tensor<2xf32>
    %sum = linalg.add ins(%kept, %kept : tensor<2xf32>, tensor<2xf32>) outs(%start : tensor<2xf32>) -> tensor<2xf32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %sum into %sums[%i] [2] [1] : tensor<2xf32> into tensor<6xf32>
      tensor.parallel_insert_slice %kept into %copies[%i] [2] [1] : tensor<2xf32> into tensor<6xf32>
    }
  }
  return %r#0, %r#1 : tensor<6xf32>, tensor<6xf32>
}
