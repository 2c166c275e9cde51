// The vectors keep their types while the slices get static ones.
// action: peel
// expect: apply
func.func @kernel(%a: tensor<10xf32>) -> tensor<10xf32> {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %c10 = arith.constant 10 : index
  %zero = arith.constant 0.0 : f32
  %r = scf.for %i = %c0 to %c10 step %c4 iter_args(%acc = %a) -> tensor<10xf32> { // <- here
    %rest = arith.subi %c10, %i : index
    %size = arith.minsi %rest, %c4 : index
    %tile = tensor.extract_slice %acc[%i] [%size] [1] : tensor<10xf32> to tensor<?xf32>
    %x = vector.transfer_read %tile[%c0], %zero : tensor<?xf32>, vector<4xf32>
    %square = arith.mulf %x, %x : vector<4xf32>
    %written = vector.transfer_write %square, %tile[%c0] : vector<4xf32>, tensor<?xf32>
    %next = tensor.insert_slice %written into %acc[%i] [%size] [1] : tensor<?xf32> into tensor<10xf32>
    scf.yield %next : tensor<10xf32>
  }
  return %r : tensor<10xf32>
}
