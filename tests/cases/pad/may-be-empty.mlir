// With no iteration, element 0 need not exist, so the loop must stay empty.
// action: pad {"multiples": [4]}
// expect: apply
func.func @f(%a: tensor<?xf32>, %z: tensor<f32>) -> tensor<f32> {
  %c0 = arith.constant 0 : index
  %d = tensor.dim %a, %c0 : tensor<?xf32>
  %n = affine.min affine_map<(d)->(d,4)>(%d)
  %s = tensor.extract_slice %a[0][%n][1] : tensor<?xf32> to tensor<?xf32>
  %r = linalg.generic {indexing_maps=[affine_map<(i)->(i)>, affine_map<(i)->(0)>, affine_map<(i)->()>], iterator_types=["reduction"]} ins(%s, %a : tensor<?xf32>, tensor<?xf32>) outs(%z : tensor<f32>) { // <- here
  ^bb0(%x: f32, %first: f32, %o: f32):
    %t = arith.subf %x, %first : f32
    %u = arith.addf %t, %o : f32
    linalg.yield %u : f32
  } -> tensor<f32>
  return %r : tensor<f32>
}
