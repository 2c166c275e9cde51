// case: TheSameBufferTwice
// edit: store %x, %b[1] => store %again, %b[1]
// expect: different
// expect: %b: 2 at element 0 of %a

func.func @f(%a: memref<2xi32>, %b: memref<2xi32>, %v: f32) {
  %x = affine.load %a[0] : memref<2xi32>
  %k = arith.constant 77 : i32
  affine.store %k, %b[0] : memref<2xi32>
  %again = affine.load %a[0] : memref<2xi32>
  affine.store %x, %b[1] : memref<2xi32>
  return
}

// -----

// case: AShiftedBuffer
// edit: return %x => return %again
// expect: %b: 8 at element -3 of %a

func.func @f(%a: memref<8xi32>, %b: memref<8xi32>) -> i32 {
  %x = affine.load %a[2] : memref<8xi32>
  %k = arith.constant 77 : i32
  affine.store %k, %b[5] : memref<8xi32>
  %again = affine.load %a[2] : memref<8xi32>
  return %x : i32
}

// -----

// case: NoAliasArgumentsDoNotOverlap
// edit: return %x => return %again
// expect: same on 3 inputs

func.func @f(%a: memref<i32> {llvm.noalias}, %b: memref<i32>) -> i32 {
  %x = affine.load %a[] : memref<i32>
  %k = arith.constant 77 : i32
  affine.store %k, %b[] : memref<i32>
  %again = affine.load %a[] : memref<i32>
  return %x : i32
}

// -----

// case: NorDoThoseThatTheEditAssumedApart
// assume: no-alias
// edit: return %x => return %again
// expect: same on 3 inputs

func.func @f(%a: memref<i32>, %b: memref<i32>) -> i32 {
  %x = affine.load %a[] : memref<i32>
  %k = arith.constant 77 : i32
  affine.store %k, %b[] : memref<i32>
  %again = affine.load %a[] : memref<i32>
  return %x : i32
}

// -----

// case: AnArgumentInAGlobal
// edit: return %x => return %again
// expect: %a at element 1 of @state

memref.global "private" @state : memref<4xi32> = dense<5>
func.func @f(%a: memref<i32>) -> i32 {
  %state = memref.get_global @state : memref<4xi32>
  %x = affine.load %a[] : memref<i32>
  %k = arith.constant 77 : i32
  affine.store %k, %state[1] : memref<4xi32>
  %again = affine.load %a[] : memref<i32>
  return %x : i32
}

// -----

// case: DynamicStridesMayBeZero
// assume: no-alias
// edit: return %x => return %again
// expect: %a: 2 with strides \[0\]

func.func @f(%a: memref<2xi32, strided<[?]>>) -> i32 {
  %x = affine.load %a[0] : memref<2xi32, strided<[?]>>
  %k = arith.constant 77 : i32
  affine.store %k, %a[1] : memref<2xi32, strided<[?]>>
  %again = affine.load %a[0] : memref<2xi32, strided<[?]>>
  return %x : i32
}

// -----

// case: DynamicStridesMayLeaveGaps
// edit: %x = affine.load %a[1] : memref<2xi32, strided<[?]>> => %x = affine.load %dense[1] : memref<2xi32>
// expect: different: result 0
// expect: with strides \[2\]

func.func @f(%a: memref<2xi32, strided<[?]>>) -> i32 {
  %dense = memref.reinterpret_cast %a to offset: [0], sizes: [2], strides: [1] : memref<2xi32, strided<[?]>> to memref<2xi32>
  %x = affine.load %a[1] : memref<2xi32, strided<[?]>>
  return %x : i32
}

// -----

// case: OverlapThatMakesAParallelIteratorFalseIsSkipped
// edit: linalg.square ins(%a : memref<4xf32>) outs(%b : memref<4xf32>) => %v = affine.vector_load %a[0] : memref<4xf32>, vector<4xf32> %s = arith.mulf %v, %v : vector<4xf32> affine.vector_store %s, %b[0] : memref<4xf32>, vector<4xf32>
// expect: same on 4 inputs
// expect: memrefs share memory in 1 input
// expect: operands that overlap \(6 inputs\)

func.func @f(%a: memref<4xf32>, %b: memref<4xf32>) {
  linalg.square ins(%a : memref<4xf32>) outs(%b : memref<4xf32>)
  return
}

// -----

// case: AnElementwiseOpMayWorkInPlace
// edit: linalg.square => linalg.fill ins(%zero : f32) outs(%b : memref<4xf32>) linalg.square
// expect: different
// expect: at element 0 of %a

func.func @f(%a: memref<4xf32>, %b: memref<4xf32>) {
  %zero = arith.constant 0.0 : f32
  linalg.square ins(%a : memref<4xf32>) outs(%b : memref<4xf32>)
  return
}

// -----

// case: OverlapThatTheFunctionMakesIsRun
// edit: linalg.square ins(%a : memref<4xf32, strided<[1]>>) outs(%b : memref<4xf32, strided<[1], offset: 1>>) => %v = affine.vector_load %m[0] : memref<5xf32>, vector<4xf32> %s = arith.mulf %v, %v : vector<4xf32> affine.vector_store %s, %m[1] : memref<5xf32>, vector<4xf32>
// expect: different: %m at \[2\]

func.func @f(%m: memref<5xf32>, %other: memref<5xf32>) {
  %a = memref.subview %m[0] [4] [1] : memref<5xf32> to memref<4xf32, strided<[1]>>
  %b = memref.subview %m[1] [4] [1] : memref<5xf32> to memref<4xf32, strided<[1], offset: 1>>
  linalg.square ins(%a : memref<4xf32, strided<[1]>>) outs(%b : memref<4xf32, strided<[1], offset: 1>>)
  return
}

// -----

// case: ARaceBetweenTwoArguments
// edit: affine.for %i = 0 to 4 => scf.forall (%i) in (4)
// expect: the new code fails: a race
// expect: at element 1 of %a

func.func @f(%a: memref<4xi32>, %b: memref<4xi32>) {
  affine.for %i = 0 to 4 {
    %x = memref.load %a[%i] : memref<4xi32>
    memref.store %x, %b[%i] : memref<4xi32>
  }
  return
}

// -----

// case: AnUnusedResultStillWritesInPlace
// edit: outs(%s => outs(%e
// expect: different: %m at \[2\]

func.func @f(%a: tensor<4xf32>, %m: memref<8xf32>) -> tensor<4xf32> {
  %t = bufferization.to_tensor %m restrict writable : memref<8xf32> to tensor<8xf32>
  %s = tensor.extract_slice %t[2] [4] [1] : tensor<8xf32> to tensor<4xf32>
  %e = tensor.empty() : tensor<4xf32>
  %p = linalg.square ins(%a : tensor<4xf32>) outs(%s : tensor<4xf32>) -> tensor<4xf32>
  %r = linalg.negf ins(%a : tensor<4xf32>) outs(%e : tensor<4xf32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}

// -----

// case: AnUnreadInitIsStillWrittenInPlace
// edit: outs(%s => outs(%a
// expect: different: %m at \[2\]

func.func @f(%in: tensor<4x3xf32>, %a: tensor<4xf32>, %m: memref<8xf32>) {
  %t = bufferization.to_tensor %m restrict writable : memref<8xf32> to tensor<8xf32>
  %s = tensor.extract_slice %t[2] [4] [1] : tensor<8xf32> to tensor<4xf32>
  %last = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>],
      iterator_types = ["parallel", "reduction"]} ins(%in : tensor<4x3xf32>) outs(%s : tensor<4xf32>) {
  ^bb0(%x: f32, %unread: f32):
    linalg.yield %x : f32
  } -> tensor<4xf32>
  return
}

// -----

// case: ArithmeticOnTensorsWritesNoBuffer
// edit: %t, %a => %a, %t
// expect: same on 3 inputs

func.func @f(%a: tensor<4xf32>, %m: memref<4xf32>) -> tensor<4xf32> {
  %t = bufferization.to_tensor %m writable : memref<4xf32> to tensor<4xf32>
  %r = arith.addf %t, %a : tensor<4xf32>
  return %r : tensor<4xf32>
}

// -----

// case: AReadThroughToBuffer
// edit: to_buffer %p => to_buffer %a
// expect: different: result 0

func.func @f(%a: tensor<4xf32>) -> f32 {
  %p = linalg.square ins(%a : tensor<4xf32>) outs(%a : tensor<4xf32>) -> tensor<4xf32>
  %m = bufferization.to_buffer %p read_only : tensor<4xf32> to memref<4xf32>
  %x = affine.load %m[1] : memref<4xf32>
  return %x : f32
}

// -----

// case: AStoreOfTheSameValue
// edit: return => affine.store %x, %m[] : memref<i32> return
// expect: a store to %m, which the original leaves alone

func.func @f(%m: memref<i32>) -> i32 {
  %x = affine.load %m[] : memref<i32>
  return %x : i32
}

// -----

// case: AStoreToAConstant
// input: 1
// edit: return => affine.store %x, %m[] : memref<i32> return
// expect: a store to a constant at line 5

memref.global "private" constant @five : memref<i32> = dense<5>
func.func @f(%unused: i32) -> i32 {
  %m = memref.get_global @five : memref<i32>
  %x = affine.load %m[] : memref<i32>
  return %x : i32
}

// -----

// case: AViewBeyondItsAllocation
// edit: [2, 1] => [3, 1]
// edit: [2, 1] => [3, 1]
// edit: [2, 1] => [3, 1]
// expect: out of bounds at line 2 \(5 elements from 0 in a dimension of size 4

func.func @f(%m: memref<4xi32>) -> i32 {
  %v = memref.reinterpret_cast %m to offset: [0], sizes: [2, 2], strides: [2, 1] : memref<4xi32> to memref<2x2xi32, strided<[2, 1]>>
  %x = affine.load %v[0, 1] : memref<2x2xi32, strided<[2, 1]>>
  return %x : i32
}

// -----

// case: AVectorOfI4IsPackedButABufferIsNot
// edit: return %x => return %y
// expect: different: result 0

func.func @f(%m: memref<8xi4>) -> i4 {
  %x = affine.load %m[3] : memref<8xi4>
  %v = affine.vector_load %m[0] : memref<8xi4>, vector<8xi4>
  %y = vector.extract %v[3] : i4 from vector<8xi4>
  return %x : i4
}

// -----

// case: AnIndexThatPeaksBetweenTheEnds
// edit: i mod 4 => i mod 5
// expect: the new code fails: out of bounds

func.func @f(%a: tensor<4xi32>, %init: tensor<6xi32>) -> tensor<6xi32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i mod 4)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%a : tensor<4xi32>) outs(%init : tensor<6xi32>) {
  ^bb0(%x: i32, %old: i32):
    linalg.yield %x : i32
  } -> tensor<6xi32>
  return %r : tensor<6xi32>
}

// -----

// case: AnAffineOpCostsNoWriteInPlace
// edit: arith.constant 1 : index => affine.apply affine_map<() -> (1)>()
// expect: same on

func.func @f(%a: tensor<4xi32>, %m: memref<4xi32>) -> index {
  %one = arith.constant 1 : index
  %t = bufferization.to_tensor %m restrict writable : memref<4xi32> to tensor<4xi32>
  %r = tensor.insert_slice %a into %t[0] [4] [1] : tensor<4xi32> into tensor<4xi32>
  return %one : index
}
