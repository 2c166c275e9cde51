// Times a compiled kernel beside oneDNN and OpenBLAS on one thread, in turns,
// and checks its values against theirs. Started by race.py:  peers LIBRARY.so
// KIND SIZE... [FLAG...] Every side takes and gives plain row-major arrays, so
// repacking counts for all.

#include <algorithm>
#include <cblas.h>
#include <chrono>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <dlfcn.h>
#include <dnnl.hpp>
#include <functional>
#include <map>
#include <random>
#include <set>
#include <string>
#include <vector>

using namespace dnnl;
using Dims = memory::dims;
using Tag = memory::format_tag;
using Run = std::function<void()>;

static engine cpu(engine::kind::cpu, 0);
static stream queue(cpu);
static std::vector<float *> inputs;
static std::map<std::string, Run> peers;
static float *expected;
static long outputSize;

static float *allocate(long size) {
  static std::mt19937 random(1);
  auto *data =
      static_cast<float *>(aligned_alloc(64, (size * 4 + 63) / 64 * 64));
  std::generate_n(data, size, [] {
    return std::uniform_real_distribution<float>(-1, 1)(random);
  });
  return data;
}
static float *input(long size) { return inputs.emplace_back(allocate(size)); }
static float *output(long size) {
  return expected = allocate(outputSize = size);
}
static memory::desc shape(Dims dims, Tag tag) {
  return {dims, memory::data_type::f32, tag};
}
static memory view(float *data, Dims dims, Tag tag) {
  return {shape(dims, tag), cpu, data};
}
static Run call(primitive op, std::unordered_map<int, memory> args) {
  return [=] { op.execute(queue, args), queue.wait(); };
}

static Run product(float *a, float *b, float *bias, float *c, long g, long m,
                   long n, long k, bool transposed) {
  memory A = view(a, {g, m, k}, Tag::abc),
         B = view(b, {g, k, n}, transposed ? Tag::acb : Tag::abc),
         C = view(c, {g, m, n}, Tag::abc);
  if (!bias)
    return call(matmul({cpu, A.get_desc(), B.get_desc(), C.get_desc()}),
                {{DNNL_ARG_SRC, A}, {DNNL_ARG_WEIGHTS, B}, {DNNL_ARG_DST, C}});
  memory Bias = view(bias, {1, 1, n}, Tag::abc);
  post_ops relu;
  relu.append_eltwise(algorithm::eltwise_relu, 0, 0);
  primitive_attr attributes;
  attributes.set_post_ops(relu);
  return call(matmul({cpu, A.get_desc(), B.get_desc(), Bias.get_desc(),
                      C.get_desc(), attributes}),
              {{DNNL_ARG_SRC, A},
               {DNNL_ARG_WEIGHTS, B},
               {DNNL_ARG_BIAS, Bias},
               {DNNL_ARG_DST, C}});
}

static Run rowSoftmax(float *x, float *y, long rows, long columns) {
  memory X = view(x, {rows, columns}, Tag::ab),
         Y = view(y, {rows, columns}, Tag::ab);
  return call(softmax_forward({cpu, prop_kind::forward_inference,
                               algorithm::softmax_accurate, X.get_desc(),
                               Y.get_desc(), 1}),
              {{DNNL_ARG_SRC, X}, {DNNL_ARG_DST, Y}});
}

static void addMatmul(long g, long m, long n, long k, bool transposed,
                      bool biased) {
  float *a = input(g * m * k), *b = input(g * k * n),
        *bias = biased ? input(n) : nullptr, *c = output(g * m * n);
  peers["oneDNN"] = product(a, b, bias, c, g, m, n, k, transposed);
  peers["OpenBLAS"] = [=] {
    for (long i = 0; i < g; ++i) {
      float *A = a + i * m * k, *B = b + i * k * n, *C = c + i * m * n;
      if (m == 1 && transposed)
        cblas_sgemv(CblasRowMajor, CblasNoTrans, n, k, 1, B, k, A, 1, 0, C, 1);
      else
        cblas_sgemm(CblasRowMajor, CblasNoTrans,
                    transposed ? CblasTrans : CblasNoTrans, m, n, k, 1, A, k, B,
                    transposed ? k : n, 0, C, n);
      for (long row = 0; bias && row < m; ++row)
        for (long column = 0; column < n; ++column)
          C[row * n + column] =
              std::max(C[row * n + column] + bias[column], 0.f);
    }
  };
}

// NHWC with no padding. `filters` is 0 for a depthwise convolution.
static void addConvolution(long size, long channels, long window, long stride,
                           long filters) {
  long out = (size - window) / stride + 1, f = filters ? filters : channels;
  memory X =
      view(input(size * size * channels), {1, channels, size, size}, Tag::nhwc);
  Dims dims = filters ? Dims{f, channels, window, window}
                      : Dims{channels, 1, 1, window, window};
  memory W = view(input(window * window * channels * std::max(filters, 1L)),
                  dims, filters ? Tag::hwio : Tag::hwigo);
  memory Y = view(output(out * out * f), {1, f, out, out}, Tag::nhwc);
  convolution_forward::primitive_desc plan(
      cpu, prop_kind::forward_inference, algorithm::convolution_direct,
      X.get_desc(), shape(dims, Tag::any), Y.get_desc(), {stride, stride},
      {0, 0}, {0, 0});
  memory packed(plan.weights_desc(), cpu);
  Run pack =
      call(reorder(W, packed), {{DNNL_ARG_FROM, W}, {DNNL_ARG_TO, packed}});
  Run run =
      call(convolution_forward(plan),
           {{DNNL_ARG_SRC, X}, {DNNL_ARG_WEIGHTS, packed}, {DNNL_ARG_DST, Y}});
  peers["oneDNN"] = [=] { pack(), run(); };
}

static void addLayerNorm(long rows, long columns) {
  memory X = view(input(rows * columns), {rows, columns}, Tag::ab),
         Scale = view(input(columns), {columns}, Tag::a),
         Shift = view(input(columns), {columns}, Tag::a),
         Y = view(output(rows * columns), {rows, columns}, Tag::ab);
  peers["oneDNN"] = call(
      layer_normalization_forward(
          {cpu, prop_kind::forward_inference, X.get_desc(), Y.get_desc(), 1e-5f,
           normalization_flags::use_scale | normalization_flags::use_shift}),
      {{DNNL_ARG_SRC, X},
       {DNNL_ARG_SCALE, Scale},
       {DNNL_ARG_SHIFT, Shift},
       {DNNL_ARG_DST, Y}});
}

static void addAttention(long heads, long length, long depth) {
  long size = heads * length * depth;
  float *q = input(size), *k = input(size), *v = input(size), *y = output(size);
  float *scores = allocate(length * length);
  std::vector<Run> steps;
  for (long at = 0; at < size;
       at += length * depth) { // Head by head, which keeps the scores in cache.
    steps.push_back(product(q + at, k + at, nullptr, scores, 1, length, length,
                            depth, true));
    steps.push_back(rowSoftmax(scores, scores, length, length));
    steps.push_back(product(scores, v + at, nullptr, y + at, 1, length, depth,
                            length, false));
  }
  peers["oneDNN"] = [=] {
    std::ranges::for_each(steps, [](const Run &step) { step(); });
  };
}

static void addTranspose(long rows, long columns) {
  float *x = input(rows * columns), *y = output(rows * columns);
  memory X = view(x, {rows, columns}, Tag::ab),
         Y = view(y, {rows, columns}, Tag::ba);
  peers["oneDNN"] = call(reorder(X, Y), {{DNNL_ARG_FROM, X}, {DNNL_ARG_TO, Y}});
  peers["OpenBLAS"] = [=] {
    cblas_somatcopy(CblasRowMajor, CblasTrans, rows, columns, 1, x, columns, y,
                    rows);
  };
}

static double seconds(const Run &run) {
  auto start = std::chrono::steady_clock::now();
  run();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start)
      .count();
}

int main(int argc, char **argv) {
  std::string kind = argv[2];
  std::vector<long> n;
  std::set<std::string> flags;
  for (int i = 3; i < argc; ++i)
    isdigit(*argv[i]) ? n.push_back(atol(argv[i]))
                      : (void)flags.insert(argv[i]);
  if (kind == "matmul")
    addMatmul(n[0], n[1], n[2], n[3], flags.count("transposed"),
              flags.count("bias-relu"));
  else if (kind == "convolution")
    addConvolution(n[0], n[1], n[2], n[3], n[4]);
  else if (kind == "layernorm")
    addLayerNorm(n[0], n[1]);
  else if (kind == "attention")
    addAttention(n[0], n[1], n[2]);
  else if (kind == "transpose")
    addTranspose(n[0], n[1]);
  else if (kind == "softmax") {
    float *x = input(n[0] * n[1]);
    peers["oneDNN"] = rowSoftmax(x, output(n[0] * n[1]), n[0], n[1]);
  } else
    return fprintf(stderr, "unknown peer %s\n", kind.c_str()), 2;

  void *library = dlopen(argv[1], RTLD_NOW);
  if (!library)
    return fprintf(stderr, "%s\n", dlerror()), 2;
  auto entry = reinterpret_cast<void (*)(float *, float *, float *, float *)>(
      dlsym(library, "entry"));
  float *got = allocate(outputSize);
  std::vector<float *> args = inputs;
  args.resize(4, got);
  Run ours = [&] { entry(args[0], args[1], args[2], args[3]); };

  double first = seconds(ours);
  for (auto &[name, run] : peers) {
    run();
    double scale = 0;
    for (long i = 0; i < outputSize; ++i)
      scale += std::abs(expected[i]) / outputSize;
    for (long i = 0; i < outputSize; ++i)
      if (!(std::abs(got[i] - expected[i]) <=
            2e-4 * std::max<double>(scale, std::abs(expected[i]))))
        return fprintf(stderr, "element %ld is %g, but %s has %g\n", i, got[i],
                       name.c_str(), expected[i]),
               1;
  }

  // The least time of each side: noise only ever adds.
  std::map<std::string, double> best{{"ours", first}};
  for (double spent = first; spent < 1 || best.size() == 1;) {
    auto sample = [&](const std::string &name, const Run &run) {
      for (int repeat = 0; repeat < 3; ++repeat) {
        double time = seconds(run);
        spent += time;
        best[name] = best.count(name) ? std::min(best[name], time) : time;
      }
    };
    if (first < 1)
      sample("ours", ours);
    for (auto &[name, run] : peers)
      sample(name, run);
  }
  for (auto &[name, time] : best)
    printf("%s %g\n", name.c_str(), time * 1000);
}
