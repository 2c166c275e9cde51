// Upstream would pair the inserts with the results by position.
// action: run-pass
// expect: either
func.func @kernel(%x: tensor<2xf32>, %y: tensor<2xf32>, %a: tensor<4xf32>, %b: tensor<4xf32>) -> (tensor<4xf32>, tensor<4xf32>) { // <- here
  %r:2 = scf.forall (%i) in (1) shared_outs(%s = %a, %t = %b) -> (tensor<4xf32>, tensor<4xf32>) {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %x into %t[%i] [2] [1] : tensor<2xf32> into tensor<4xf32>
      tensor.parallel_insert_slice %y into %s[%i] [2] [1] : tensor<2xf32> into tensor<4xf32>
    }
  }
  return %r#0, %r#1 : tensor<4xf32>, tensor<4xf32>
}
