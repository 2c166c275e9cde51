// Upstream would sign-extend the inputs, whatever the body says.
// action: vectorize
// expect: apply
func.func @kernel(%x: tensor<1x3x2xi8>, %w: tensor<2x2xi8>, %o: tensor<1x2x2xi32>) -> tensor<1x2x2xi32> {
  %r = "linalg.depthwise_conv_1d_nwc_wc"(%x, %w, %o) <{operandSegmentSizes = array<i32: 2, 1>}> ({ // <- here
  ^bb0(%a: i8, %b: i8, %acc: i32):
    %wide_a = arith.extui %a : i8 to i32
    %wide_b = arith.extui %b : i8 to i32
    %product = arith.muli %wide_a, %wide_b : i32
    %sum = arith.addi %acc, %product : i32
    linalg.yield %sum : i32
  }) : (tensor<1x3x2xi8>, tensor<2x2xi8>, tensor<1x2x2xi32>) -> tensor<1x2x2xi32>
  return %r : tensor<1x2x2xi32>
}
