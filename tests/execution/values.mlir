// case: EveryScalarType
// input: 1, -3, 300, 70000, 5000000000, 9, 1.5, 2.5, 0.25, 0.125
// edit: arith.addf %j, %j => arith.mulf %j, %j
// expect: result 9 is 0.015625, was 0.25
// expect: %b = -3, %c = 300, %d = 70000, %e = 5000000000, %f = 9, %g = 1.5, %h = 2.5

func.func @f(%a: i1, %b: i8, %c: i16, %d: i32, %e: i64, %f: index, %g: f16, %h: bf16, %i: f32, %j: f64)
    -> (i1, i64, i8, f16, i32, i16, bf16, index, f32, f64) {
  %sum = arith.addf %j, %j : f64
  return %a, %e, %b, %g, %d, %c, %h, %f, %i, %sum : i1, i64, i8, f16, i32, i16, bf16, index, f32, f64
}

// -----

// case: HalfPrecisionArithmetic
// input: [1.5, 2], [3, 0.5]
// edit: arith.mulf %b => arith.addf %b
// expect: result 1 at \[0\] is 6, was 9

func.func @f(%a: tensor<2xf16>, %b: tensor<?xbf16>) -> (tensor<2xf16>, tensor<?xbf16>) {
  %x = math.exp %a : tensor<2xf16>
  %y = arith.mulf %b, %b : tensor<?xbf16>
  return %x, %y : tensor<2xf16>, tensor<?xbf16>
}

// -----

// case: StridedMemRefArgument
// input: [1, 2, 3, 4, 5, 6]
// edit: %m[1, 2] => %m[1, 1]
// expect: %m at \[1, 1\] is 2, was 5

func.func @f(%m: memref<2x3xi32, strided<[1, 4], offset: ?>>) {
  %x = affine.load %m[0, 1] : memref<2x3xi32, strided<[1, 4], offset: ?>>
  affine.store %x, %m[1, 2] : memref<2x3xi32, strided<[1, 4], offset: ?>>
  return
}

// -----

// case: ShapeOfAResult
// edit: [3] [1] => [%n] [1]
// edit: to tensor<3xf32> => to tensor<?xf32>
// edit: %s : tensor<3xf32> => %s : tensor<?xf32>
// expect: result 0 has the shape 2, was 3

func.func @f(%t: tensor<4xf32>) -> tensor<?xf32> {
  %n = arith.constant 2 : index
  %s = tensor.extract_slice %t[0] [3] [1] : tensor<4xf32> to tensor<3xf32>
  %r = tensor.cast %s : tensor<3xf32> to tensor<?xf32>
  return %r : tensor<?xf32>
}

// -----

// case: UndefinedElementsAreIgnored
// edit: into %e => into %t
// expect: same on 3 inputs
// expect: 3 values, and ignored 9 that the original leaves undefined

func.func @f(%t: tensor<4xf32>, %x: f32) -> tensor<4xf32> {
  %c1 = arith.constant 1 : index
  %e = tensor.empty() : tensor<4xf32>
  %r = tensor.insert %x into %e[%c1] : tensor<4xf32>
  return %r : tensor<4xf32>
}

// -----

// case: NewlyUndefinedElementsDiffer
// edit: into %t => into %e
// expect: different: result 0 at \[[023]\]

func.func @f(%t: tensor<4xi1>, %x: i1) -> tensor<4xi1> {
  %c1 = arith.constant 1 : index
  %e = tensor.empty() : tensor<4xi1>
  %r = tensor.insert %x into %t[%c1] : tensor<4xi1>
  return %r : tensor<4xi1>
}

// -----

// case: NothingDefinedIsNoVerdict
// expect: could not run: the original gives no defined value

func.func @f() -> f32 {
  %m = memref.alloca() : memref<f32>
  %x = memref.load %m[] : memref<f32>
  return %x : f32
}

// -----

// case: PackSoftmaxUnpack
// edit: dimension(1) => dimension(0)
// expect: different: result 0 at \[0\]

func.func @f(%t: tensor<7xf32>, %zero: f32) -> tensor<7xf32> {
  %e = tensor.empty() : tensor<2x4xf32>
  %p = linalg.pack %t padding_value(%zero : f32) inner_dims_pos = [0] inner_tiles = [4] into %e : tensor<7xf32> -> tensor<2x4xf32>
  %s = linalg.softmax dimension(1) ins(%p : tensor<2x4xf32>) outs(%e : tensor<2x4xf32>) -> tensor<2x4xf32>
  %u = linalg.unpack %s inner_dims_pos = [0] inner_tiles = [4] into %t : tensor<2x4xf32> -> tensor<7xf32>
  %r = math.erf %u : tensor<7xf32>
  return %r : tensor<7xf32>
}

// -----

// case: GlobalsAreResetAndCompared
// input: 2
// edit: arith.addi => arith.muli
// expect: @count is 10, was 7

memref.global "private" @count : memref<i32> = dense<5>
func.func @f(%x: i32) {
  %m = memref.get_global @count : memref<i32>
  %scratch = memref.alloc() : memref<i32>
  %old = memref.load %m[] : memref<i32>
  %new = arith.addi %old, %x : i32
  memref.store %new, %m[] : memref<i32>
  return
}

// -----

// case: ExpansionIntoSeveralDynamicSizes
// input: [1, 2, 3, 4, 5, 6], 2, 3
// edit: [%c1, %c0] => [%c0, %c1]
// expect: result 0 is 2, was 4

func.func @f(%t: tensor<?xi32>, %m: index, %n: index) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %e = tensor.expand_shape %t [[0, 1]] output_shape [%m, %n] : tensor<?xi32> into tensor<?x?xi32>
  %r = tensor.extract %e[%c1, %c0] : tensor<?x?xi32>
  return %r : i32
}

// -----

// case: MemorySpaces
// expect: same on 3 inputs

func.func @f(%m: memref<4x2xf32, strided<[4, 1]>>) -> memref<4x2xf32, 1> {
  %local = memref.alloc() : memref<4x2xf32, 1>
  memref.copy %m, %local : memref<4x2xf32, strided<[4, 1]>> to memref<4x2xf32, 1>
  return %local : memref<4x2xf32, 1>
}

// -----

// case: AnEmptyReductionGivesItsInit
// edit: return %last, %copy => return %last, %init
// expect: same on 3 inputs

func.func @f(%in: tensor<4x0xf32>, %init: tensor<4xf32>, %spare: tensor<4xf32>) -> (tensor<4xf32>, tensor<4xf32>) {
  %copy = linalg.copy ins(%init : tensor<4xf32>) outs(%spare : tensor<4xf32>) -> tensor<4xf32>
  %last = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>],
      iterator_types = ["parallel", "reduction"]} ins(%in : tensor<4x0xf32>) outs(%init : tensor<4xf32>) {
  ^bb0(%x: f32, %unread: f32):
    linalg.yield %x : f32
  } -> tensor<4xf32>
  return %last, %copy : tensor<4xf32>, tensor<4xf32>
}

// -----

// case: EmptyResultsStillHaveShapes
// expect: same on 3 inputs

func.func @f(%t: tensor<0x4xf32>) -> tensor<0x4xf32> {
  %r = linalg.square ins(%t : tensor<0x4xf32>) outs(%t : tensor<0x4xf32>) -> tensor<0x4xf32>
  return %r : tensor<0x4xf32>
}

// -----

// case: WideIntegersShowANarrowing
// edit: return %late => return %early
// expect: different: result 0

func.func @f(%a: tensor<8xi32>, %b: tensor<8xi32>) -> tensor<8xi16> {
  %max = arith.maxsi %a, %b : tensor<8xi32>
  %late = arith.trunci %max : tensor<8xi32> to tensor<8xi16>
  %x = arith.trunci %a : tensor<8xi32> to tensor<8xi16>
  %y = arith.trunci %b : tensor<8xi32> to tensor<8xi16>
  %early = arith.maxsi %x, %y : tensor<8xi16>
  return %late : tensor<8xi16>
}

// -----

// case: BooleansAreOredAndNotAdded
// edit: arith.ori => arith.addi
// expect: different: result 0

func.func @f(%t: tensor<8x5xi1>, %init: tensor<8xi1>) -> tensor<8xi1> {
  %r = linalg.reduce { arith.ori } ins(%t : tensor<8x5xi1>) outs(%init : tensor<8xi1>) dimensions = [1]
  return %r : tensor<8xi1>
}

// -----

// case: VectorArgumentsAndResults
// input: [1, 2, 3, 4, 5, 6], [1, 0, 1], 7
// edit: arith.addi => arith.muli
// expect: result 2 at \[0, 0\] is 1, was 2

func.func @f(%a: vector<2x3xi4>, %b: vector<3xi1>, %c: f32) -> (vector<3xi1>, vector<f32>, vector<2x3xi4>) {
  %r = arith.addi %a, %a : vector<2x3xi4>
  %v = vector.broadcast %c : f32 to vector<f32>
  return %b, %v, %r : vector<3xi1>, vector<f32>, vector<2x3xi4>
}

// -----

// case: ALoopWhoseRangeExceedsItsCounter
// edit: return %sum => return %five
// expect: same on 3 inputs

func.func @f(%m: memref<i32>) -> i32 {
  %from = arith.constant -120 : i8
  %to = arith.constant 80 : i8
  %step = arith.constant 40 : i8
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %five = arith.constant 5 : i32
  %sum = scf.for %i = %from to %to step %step iter_args(%count = %zero) -> i32 : i8 {
    %next = arith.addi %count, %one : i32
    scf.yield %next : i32
  }
  affine.store %one, %m[] : memref<i32>
  return %sum : i32
}

// -----

// case: AContractionWidensWithTheSign
// input: [-1, 100], [3, 100], 0
// edit: return %r => return %c
// expect: result 0 is 0, was 9997

#maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>]
func.func @f(%a: vector<2xi8>, %b: vector<2xi8>, %c: i32) -> i32 {
  %r = vector.contract {indexing_maps = #maps, iterator_types = ["reduction"]} %a, %b, %c : vector<2xi8>, vector<2xi8> into i32
  return %r : i32
}

// -----

// case: AGlobalThatIsNoLongerUsed
// input: 2
// edit: memref.get_global @count => memref.alloca()
// expect: @count is 5, was 2

memref.global "private" @count : memref<i32> = dense<5>
func.func @f(%x: i32) {
  %m = memref.get_global @count : memref<i32>
  memref.store %x, %m[] : memref<i32>
  return
}

// -----

// case: AnEmptyTensorStaysUndefinedAfterServingAsAnInit
// edit: linalg.square => linalg.negf
// expect: same on 3 inputs
// expect: ignored 12

func.func @f(%t: tensor<4xf32>) -> (tensor<4xf32>, tensor<4xf32>) {
  %e = tensor.empty() : tensor<4xf32>
  %unused = linalg.square ins(%t : tensor<4xf32>) outs(%e : tensor<4xf32>) -> tensor<4xf32>
  return %e, %t : tensor<4xf32>, tensor<4xf32>
}

// -----

// case: ALargeSplatHoldsItsValueEverywhere
// input: 7999
// edit: dense<2.5> => dense<3.5>
// expect: result 0 is 3.5, was 2.5

func.func @f(%i: index) -> f32 {
  %table = arith.constant dense<2.5> : tensor<8000xf32>
  %x = tensor.extract %table[%i] : tensor<8000xf32>
  return %x : f32
}
