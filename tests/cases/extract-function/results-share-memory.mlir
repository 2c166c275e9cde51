// action: extract-function
// expect: refuse

func.func @kernel(%v: i32, %w: i32) -> (tensor<4xi32>, i32) {
  %c0 = arith.constant 0 : index
  %e = tensor.empty() : tensor<4xi32> // <- here
  %a = linalg.fill ins(%w : i32) outs(%e : tensor<4xi32>) -> tensor<4xi32>
  %half = tensor.extract_slice %a[0][2][1] : tensor<4xi32> to tensor<2xi32> // <- end
  %r = tensor.insert %v into %a[%c0] : tensor<4xi32>
  %x = tensor.extract %half[%c0] : tensor<2xi32>
  return %r, %x : tensor<4xi32>, i32
}
