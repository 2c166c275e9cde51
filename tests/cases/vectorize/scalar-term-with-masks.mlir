// The scalar is added once for each element of the ragged row.
// action: vectorize
// expect: apply
// run: _, _, 5, 3
// run: _, _, 5, 0
func.func @kernel(%a: tensor<8xf32>, %o: tensor<f32>, %step: f32, %n: index) -> tensor<f32> {
  %size = affine.min affine_map<()[n] -> (n, 4)>()[%n]
  %row = tensor.extract_slice %a[0] [%size] [1] : tensor<8xf32> to tensor<?xf32>
  %r = linalg.reduce ins(%row : tensor<?xf32>) outs(%o : tensor<f32>) dimensions = [0] (%x: f32, %acc: f32) { // <- here
    %sum = arith.addf %acc, %step : f32
    linalg.yield %sum : f32
  }
  return %r : tensor<f32>
}
