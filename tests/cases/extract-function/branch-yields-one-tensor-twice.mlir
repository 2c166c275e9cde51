// action: extract-function
// expect: refuse

func.func @kernel(%v: i32, %w: i32, %c: i1) -> (tensor<4xi32>, i32) {
  %c0 = arith.constant 0 : index
  %p, %q = scf.if %c -> (tensor<4xi32>, tensor<4xi32>) { // <- here
    %a = tensor.splat %w : tensor<4xi32>
    scf.yield %a, %a : tensor<4xi32>, tensor<4xi32>
  } else {
    %a = tensor.splat %w : tensor<4xi32>
    %b = tensor.splat %v : tensor<4xi32>
    scf.yield %a, %b : tensor<4xi32>, tensor<4xi32>
  }
  %r = tensor.insert %v into %p[%c0] : tensor<4xi32>
  %x = tensor.extract %q[%c0] : tensor<4xi32>
  return %r, %x : tensor<4xi32>, i32
}
