// Neither branch can trap.
// action: pad {"multiples": [4]}
// expect: apply
func.func @f(%a: tensor<6xf32>, %b: tensor<3xf32>, %z: tensor<f32>) -> tensor<f32> {
  %r = linalg.generic {indexing_maps=[affine_map<(i)->(i)>, affine_map<(i)->()>], iterator_types=["reduction"]} ins(%a : tensor<6xf32>) outs(%z : tensor<f32>) { // <- here
  ^bb0(%x: f32, %o: f32):
    %zero = arith.constant 0.0 : f32
    %c = arith.cmpf ogt, %x, %zero : f32
    %t = scf.if %c -> f32 {
      scf.yield %x : f32
    } else {
      %one = arith.constant 1.0 : f32
      scf.yield %one : f32
    }
    %s = arith.addf %t, %o : f32
    linalg.yield %s : f32
  } -> tensor<f32>
  return %r : tensor<f32>
}
