// A lane that is masked off would divide by anything.
// action: vectorize
// expect: refuse
// run: _, 3
func.func @kernel(%a: tensor<8xi32>, %n: index) -> tensor<?xi32> {
  %size = affine.min affine_map<()[n] -> (n, 4)>()[%n]
  %part = tensor.extract_slice %a[0] [%size] [1] : tensor<8xi32> to tensor<?xi32>
  %r = linalg.div ins(%part, %part : tensor<?xi32>, tensor<?xi32>) outs(%part : tensor<?xi32>) -> tensor<?xi32> // <- here
  return %r : tensor<?xi32>
}
