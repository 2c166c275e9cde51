// The last tile has 2 elements, and a branch that it skips casts it to 4.
// action: peel
// expect: apply
func.func @kernel(%t: tensor<6xf32>) -> tensor<6xf32> {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %c6 = arith.constant 6 : index
  %z = arith.constant 0.0 : f32
  %r = scf.for %i = %c0 to %c6 step %c4 iter_args(%acc = %t) -> tensor<6xf32> { // <- here
    %n = affine.min affine_map<(d0) -> (4, 6 - d0)>(%i)
    %s = tensor.extract_slice %acc[%i] [%n] [1] : tensor<6xf32> to tensor<?xf32>
    %full = arith.cmpi eq, %n, %c4 : index
    %u = scf.if %full -> tensor<?xf32> {
      %f = tensor.cast %s : tensor<?xf32> to tensor<4xf32>
      %g = linalg.fill ins(%z : f32) outs(%f : tensor<4xf32>) -> tensor<4xf32>
      %h = tensor.cast %g : tensor<4xf32> to tensor<?xf32>
      scf.yield %h : tensor<?xf32>
    } else {
      scf.yield %s : tensor<?xf32>
    }
    %w = tensor.insert_slice %u into %acc[%i] [%n] [1] : tensor<?xf32> into tensor<6xf32>
    scf.yield %w : tensor<6xf32>
  }
  return %r : tensor<6xf32>
}
