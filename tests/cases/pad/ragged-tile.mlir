// A tile of at most 4 gets a static type.
// action: pad {"multiples": [4]}
// expect: apply
func.func @kernel(%x: tensor<10xf32>, %out: tensor<10xf32>) -> tensor<10xf32> {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %c10 = arith.constant 10 : index
  %y = scf.for %i = %c0 to %c10 step %c4 iter_args(%acc = %out) -> (tensor<10xf32>) {
    %size = affine.min affine_map<(i) -> (10 - i, 4)>(%i)
    %x_tile = tensor.extract_slice %x[%i] [%size] [1] : tensor<10xf32> to tensor<?xf32>
    %acc_tile = tensor.extract_slice %acc[%i] [%size] [1] : tensor<10xf32> to tensor<?xf32>
    %y_tile = linalg.square ins(%x_tile : tensor<?xf32>) outs(%acc_tile : tensor<?xf32>) -> tensor<?xf32> // <- here
    %next = tensor.insert_slice %y_tile into %acc[%i] [%size] [1] : tensor<?xf32> into tensor<10xf32>
    scf.yield %next : tensor<10xf32>
  }
  return %y : tensor<10xf32>
}
