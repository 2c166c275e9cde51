// With the constant in the callee, the caller would write to read-only memory.
// action: extract-function
// expect: apply
func.func @kernel(%v: i32) -> tensor<2xi32> {
  %c0 = arith.constant 0 : index
  %table = arith.constant dense<[1, 2, 3, 4]> : tensor<4xi32> // <- here
  %part = tensor.extract_slice %table[0] [2] [1] : tensor<4xi32> to tensor<2xi32> // <- end
  %r = tensor.insert %v into %part[%c0] : tensor<2xi32>
  return %r : tensor<2xi32>
}
