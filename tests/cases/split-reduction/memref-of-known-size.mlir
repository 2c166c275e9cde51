// The size is dynamic, but known.
// action: split-reduction {"factor": 4}
// expect: apply
func.func @f(%a: memref<?xf32>, %z: memref<f32>) {
  %c16 = arith.constant 16 : index
  %s = memref.subview %a[0][%c16][1] : memref<?xf32> to memref<?xf32, strided<[1]>>
  linalg.reduce { arith.addf } ins(%s : memref<?xf32, strided<[1]>>) outs(%z : memref<f32>) dimensions=[0] // <- here
  return
}

