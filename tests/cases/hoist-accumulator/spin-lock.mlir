// The accumulator is updated under a lock.
// action: hoist-accumulator
// expect: refuse
// no-run: the race needs threads
func.func @kernel() -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c100 = arith.constant 100 : index
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %lock = memref.alloca() : memref<i32>
  %sum = memref.alloca() : memref<i32>
  memref.store %zero, %lock[] : memref<i32>
  memref.store %zero, %sum[] : memref<i32>
  scf.forall (%thread) in (2) {
    scf.for %k = %c0 to %c100 step %c1 { // <- here
      scf.while : () -> () {
        %old = memref.atomic_rmw assign %one, %lock[] : (i32, memref<i32>) -> i32
        %busy = arith.cmpi ne, %old, %zero : i32
        scf.condition(%busy)
      } do {
        scf.yield
      }
      %v = memref.load %sum[] : memref<i32>
      %w = arith.addi %v, %one : i32
      memref.store %w, %sum[] : memref<i32>
      %was = memref.atomic_rmw assign %zero, %lock[] : (i32, memref<i32>) -> i32
    }
  }
  %r = memref.load %sum[] : memref<i32>
  return %r : i32
}
