// The batch may be empty, but the static sizes hold every window.
// action: vectorize
// expect: apply
// run: 2x9x2, _, 2x4x4, 0
// run: 2x9x2, _, 2x4x4, 1
func.func @f(%a: tensor<?x9x2xf32>, %f: tensor<3x2x4xf32>, %o: tensor<?x4x4xf32>, %n: index) -> (tensor<?x4x4xf32>) {
  %m = affine.min affine_map<()[s0]->(s0,2)>()[%n]
  %x = tensor.extract_slice %a[0,0,0] [%m,9,2] [1,1,1] : tensor<?x9x2xf32> to tensor<?x9x2xf32>
  %y = tensor.extract_slice %o[0,0,0] [%m,4,4] [1,1,1] : tensor<?x4x4xf32> to tensor<?x4x4xf32>
  %r = linalg.conv_1d_nwc_wcf {strides=dense<2> : tensor<1xi64>} ins(%x, %f : tensor<?x9x2xf32>, tensor<3x2x4xf32>) outs(%y : tensor<?x4x4xf32>) -> tensor<?x4x4xf32> // <- here
  return %r : tensor<?x4x4xf32>
}
