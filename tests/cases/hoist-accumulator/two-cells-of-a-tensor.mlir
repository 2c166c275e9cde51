// The other cell stays in the tensor.
// action: hoist-accumulator
// expect: apply
// run: _, _, 0
// run: _, _, 5
func.func @kernel(%x: tensor<16xf32>, %start: tensor<2xf32>, %n: index) -> tensor<2xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %sums = scf.for %i = %c0 to %n step %c1 iter_args(%t = %start) -> (tensor<2xf32>) { // <- here
    %v = tensor.extract %x[%i] : tensor<16xf32>
    %up = tensor.extract %t[%c0] : tensor<2xf32>
    %more = arith.addf %up, %v : f32
    %t1 = tensor.insert %more into %t[%c0] : tensor<2xf32>
    %down = tensor.extract %t1[%c1] : tensor<2xf32>
    %less = arith.subf %down, %v : f32
    %t2 = tensor.insert %less into %t1[%c1] : tensor<2xf32>
    scf.yield %t2 : tensor<2xf32>
  }
  return %sums : tensor<2xf32>
}
