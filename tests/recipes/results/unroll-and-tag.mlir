func.func @dot(%a: memref<?xf32>, %b: memref<?xf32>, %n: index) -> f32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %c4 = arith.constant 4 : index
  %zero = arith.constant 0.0 : f32
  %i_rest = arith.remsi %n, %c4 : index
  %i_split = arith.subi %n, %i_rest : index
  %dot_main = scf.for %i = %c0 to %i_split step %c4 iter_args(%acc = %zero) -> f32 {
    %x = memref.load %a[%i] : memref<?xf32>
    %y = memref.load %b[%i] : memref<?xf32>
    // One rounding for each element.
    %next = math.fma %x, %y, %acc : f32
    %i_1 = arith.addi %i, %c1 : index
    %x_1 = memref.load %a[%i_1] : memref<?xf32>
    %y_1 = memref.load %b[%i_1] : memref<?xf32>
    %next_1 = math.fma %x_1, %y_1, %next : f32
    %i_2 = arith.addi %i, %c2 : index
    %x_2 = memref.load %a[%i_2] : memref<?xf32>
    %y_2 = memref.load %b[%i_2] : memref<?xf32>
    %next_2 = math.fma %x_2, %y_2, %next_1 : f32
    %i_3 = arith.addi %i, %c3 : index
    %x_3 = memref.load %a[%i_3] : memref<?xf32>
    %y_3 = memref.load %b[%i_3] : memref<?xf32>
    %next_3 = math.fma %x_3, %y_3, %next_2 : f32
    scf.yield %next_3 : f32
  }
  %dot = scf.for %i = %i_split to %n step %c1 iter_args(%acc = %dot_main) -> f32 {
    %x = memref.load %a[%i] : memref<?xf32>
    %y = memref.load %b[%i] : memref<?xf32>
    %next = math.fma %x, %y, %acc : f32
    scf.yield %next : f32
  } {app.stages = 1 : i32}
  return %dot : f32
}
