// case: SliceOutOfBoundsWithinTheBuffer
// edit: %t[0, %c2] => %t[0, %c3]
// expect: the new code fails: out of bounds at line 4 \(2 elements from 3 in a dimension of size 4\)

func.func @f(%t: tensor<4x4xf32>) -> tensor<2x2xf32> {
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %s = tensor.extract_slice %t[0, %c2] [2, 2] [1, 1] : tensor<4x4xf32> to tensor<2x2xf32> loc("model.py":90:1)
  return %s : tensor<2x2xf32>
}

// -----

// case: OverlappingInsertsRace
// edit: step (2) => step (1)
// expect: the new code fails: a race at line 5

func.func @f(%t: tensor<8xf32>, %init: tensor<8xf32>) -> tensor<8xf32> {
  %r = scf.forall (%i) = (0) to (7) step (2) shared_outs(%out = %init) -> tensor<8xf32> {
    %s = tensor.extract_slice %t[%i] [2] [1] : tensor<8xf32> to tensor<2xf32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %s into %out[%i] [2] [1] : tensor<2xf32> into tensor<8xf32>
    }
  }
  return %r : tensor<8xf32>
}

// -----

// case: ReductionInAForallRaces
// edit: affine.for %i = 0 to 8 => scf.forall (%i) in (8)
// expect: the new code fails: a race

func.func @f(%data: memref<8xi32>, %total: memref<i32>) {
  affine.for %i = 0 to 8 {
    %x = memref.load %data[%i] : memref<8xi32>
    %old = memref.load %total[] : memref<i32>
    %new = arith.addi %old, %x : i32
    memref.store %new, %total[] : memref<i32>
  }
  return
}

// -----

// case: PrivateBuffersAndSharedReadsDoNotRace
// edit: affine.for %i = 0 to 4 => scf.forall (%i) in (4)
// expect: same on 3 inputs

func.func @f(%row: memref<3xi32> {llvm.noalias}, %m: memref<4x3xi32>) {
  affine.for %i = 0 to 4 {
    %own = memref.alloc() : memref<3xi32>
    memref.copy %row, %own : memref<3xi32> to memref<3xi32>
    %view = memref.subview %m[%i, 0] [1, 3] [1, 1] : memref<4x3xi32> to memref<3xi32, strided<[1], offset: ?>>
    linalg.copy ins(%own : memref<3xi32>) outs(%view : memref<3xi32, strided<[1], offset: ?>>)
    memref.dealloc %own : memref<3xi32>
  }
  return
}

// -----

// case: UnusedDivisionByZero
// edit: return => %q = arith.remsi %x, %x : i32 return
// expect: the new code fails: division by zero
// expect: %x = 0

func.func @f(%x: i32) -> i32 {
  return %x : i32
}

// -----

// case: NarrowCounterOverflows
// edit: constant 1 => constant 4
// expect: the new code fails: a loop counter that overflows

func.func @f(%lb: i8, %ub: i8) -> i8 {
  %step = arith.constant 1 : i8
  scf.for %i = %lb to %ub step %step : i8 {
  }
  return %lb : i8
}

// -----

// case: EndlessRecursion
// edit: return %x => %r = call @f(%x) : (f32) -> f32 return %r
// expect: the new code fails: a crash

func.func @f(%x: f32) -> f32 {
  return %x : f32
}

// -----

// case: OriginalNeverEnds
// call-limit: 0.05
// expect: could not run: .*fails on every input.*time-out

func.func @f() {
  %true = arith.constant true
  scf.while : () -> () {
    scf.condition(%true)
  } do {
    scf.yield
  }
  return
}

// -----

// case: ExternalSymbolIsNotRun
// function: f
// expect: could not run: .*external symbol @getpid

func.func private @getpid() -> i32
func.func private @helper() -> i32 {
  %r = call @getpid() : () -> i32
  return %r : i32
}
func.func @f() -> i32 {
  %r = call @helper() : () -> i32
  return %r : i32
}

// -----

// case: InlineAssemblyIsNotRun
// edit: return => llvm.inline_asm "nop", "" : () -> () return
// expect: could not run: the new code: it reaches llvm.inline_asm at line 2

func.func @f(%x: f32) -> f32 {
  return %x : f32
}

// -----

// case: UnsupportedType
// expect: could not run: .*tensor<\*xf32> are not supported

func.func @f(%x: tensor<*xf32>) {
  return
}

// -----

// case: TransferMayOverhangButNotStartEarly
// input: _, 3
// edit: %m[%i] => %m[%early]
// expect: the new code fails: out of bounds at line 5 \(index -1

func.func @f(%m: memref<4xf32>, %i: index) {
  %c4 = arith.constant 4 : index
  %early = arith.subi %i, %c4 : index
  %v = arith.constant dense<1.0> : vector<2xf32>
  vector.transfer_write %v, %m[%i] : vector<2xf32>, memref<4xf32>
  return
}

// -----

// case: APaddedLaneAsDivisor
// input: [1, 2, 3]
// edit: [%c0], %one => [%c0], %poison
// expect: the new code fails: division by zero at line 6

func.func @f(%m: memref<3xi32>) {
  %c0 = arith.constant 0 : index
  %one = arith.constant 1 : i32
  %poison = ub.poison : i32
  %v = vector.transfer_read %m[%c0], %one : memref<3xi32>, vector<4xi32>
  %q = arith.divui %v, %v : vector<4xi32>
  vector.transfer_write %q, %m[%c0] : vector<4xi32>, memref<3xi32>
  return
}

// -----

// case: APaddedLaneInASum
// edit: [%c0], %zero => [%c0], %poison
// expect: different: result 0

func.func @f(%m: memref<3xf32>) -> f32 {
  %c0 = arith.constant 0 : index
  %zero = arith.constant 0.0 : f32
  %poison = ub.poison : f32
  %v = vector.transfer_read %m[%c0], %zero : memref<3xf32>, vector<4xf32>
  %r = vector.reduction <add>, %v : vector<4xf32> into f32
  return %r : f32
}

// -----

// case: PoisonInTheOriginalMayBecomeAnything
// input: 32, -1, 5
// edit: return %s, %i => return %x, %x
// expect: same on 3 inputs
// expect: 3 values, and ignored 6

func.func @f(%amount: i32, %y: f32, %x: i32) -> (i32, i32, i32) {
  %s = arith.shli %x, %amount : i32
  %i = arith.fptoui %y : f32 to i32
  return %s, %i, %x : i32, i32, i32
}

// -----

// case: AQuotientThatOverflows
// input: -8, -1
// edit: return => %q = arith.divsi %x, %y : i4 return
// expect: a division that overflows

func.func @f(%x: i4, %y: i4) -> i4 {
  return %x : i4
}

// -----

// case: AnUnusedSliceOfNegativeSize
// edit: [%n] => [%less]
// expect: a negative size at line 6 \(a slice of -1\)

func.func @f(%t: tensor<?xf32>) -> tensor<?xf32> {
  %c0 = arith.constant 0 : index
  %n = tensor.dim %t, %c0 : tensor<?xf32>
  %less = affine.apply affine_map<(n) -> (n - 1)>(%n)
  %e = tensor.empty() : tensor<2xf32>
  %s = tensor.extract_slice %t[0] [%n] [1] : tensor<?xf32> to tensor<?xf32>
  return %t : tensor<?xf32>
}

// -----

// case: TheStepOfALoopThatIsNotReached
// edit: return => %trips = arith.ceildivsi %n, %step : index return
// expect: the new code fails: division by zero
// expect: %n = 0, %step = 0

func.func @f(%n: index, %step: index) -> index {
  %c0 = arith.constant 0 : index
  affine.for %i = 0 to %n {
    scf.for %j = %c0 to %n step %step {
    }
  }
  return %n : index
}

// -----

// case: AParallelLoopWithAStepOfZero
// edit: step (%c1) => step (%n)
// expect: a step that is not positive

func.func @f(%n: index) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.parallel (%i) = (%c0) to (%c0) step (%c1) {
  }
  return %n : index
}

// -----

// case: OnlyTheLanesThatAGatherUsesMustBeInBounds
// edit: constant_mask [2] => constant_mask [3]
// expect: the new code fails: out of bounds at line 6 \(index 4 in a dimension of size 4

func.func @f(%t: tensor<2x2xf32>, %other: vector<3xf32>) -> vector<3xf32> {
  %c0 = arith.constant 0 : index
  %offsets = arith.constant dense<[3, 0, 4]> : vector<3xindex>
  %all = arith.constant dense<true> : vector<3xi1>
  %used = vector.constant_mask [2] : vector<3xi1>
  %r = vector.mask %used { vector.gather %t[%c0, %c0] [%offsets], %all, %other : tensor<2x2xf32>, vector<3xindex>, vector<3xi1>, vector<3xf32> into vector<3xf32> } : vector<3xi1> -> vector<3xf32>
  return %r : vector<3xf32>
}
