// A sparse tensor must get its elements in order.
// action: interchange
// expect: refuse
// no-run: sparse tensors
#csr = #sparse_tensor.encoding<{ map = (d0, d1) -> (d0 : dense, d1 : compressed) }>
func.func @kernel() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %e = tensor.empty() : tensor<3x3xf32, #csr>
  %r = scf.for %i = %c0 to %c3 step %c1 iter_args(%a = %e) -> tensor<3x3xf32, #csr> { // <- here
    %q = scf.for %j = %c0 to %c3 step %c1 iter_args(%b = %a) -> tensor<3x3xf32, #csr> {
      %x = arith.index_cast %i : index to i32
      %v = arith.sitofp %x : i32 to f32
      %u = tensor.insert %v into %b[%i, %j] : tensor<3x3xf32, #csr>
      scf.yield %u : tensor<3x3xf32, #csr>
    }
    scf.yield %q : tensor<3x3xf32, #csr>
  }
  %done = sparse_tensor.load %r hasInserts : tensor<3x3xf32, #csr>
  sparse_tensor.print %done : tensor<3x3xf32, #csr>
  return
}
