#include "tests/random/Workers.h"
#include "server/process/Process.h"

namespace mlir::assist {
namespace {

/// An MLIR context never frees a type or an attribute.
constexpr int kProgramsPerProcess = 500;

class ChannelReporter : public Reporter {
public:
  explicit ChannelReporter(Channel &channel) : channel(channel) {}

  void begin(const Step &step) override { send({{"step", step}}); }
  void end(const Step &step, Outcome outcome,
           const std::string &detail) override {
    send({{"step", step}, {"outcome", outcome}, {"detail", detail}});
  }
  void finishProgram() { send({{"finished", true}}); }

private:
  void send(const Json &message) {
    channel.send(message);
    for (channel.transfer(); !channel.isFlushed(); channel.transfer())
      Channel::wait(&channel);
  }

  Channel &channel;
};

struct Worker {
  /// Takes in what the child has said or suffered.
  void listen(Tally &tally, std::chrono::seconds patience) {
    Channel &channel = process->channel();
    channel.transfer();
    while (std::optional<Frame> frame = channel.next()) {
      const Json &message = frame->message;
      heard = Clock::now();
      if (message.contains("finished"))
        busy = false;
      else if (message.contains("outcome"))
        tally.add(message["step"], message["outcome"], message["detail"]);
      else
        step = message["step"];
    }
    bool died = channel.inputEnded();
    if (!busy || (!died && Clock::now() < heard + patience))
      return;
    std::string ending = process->stop();
    tally.add(step, step.isOnOriginal ? Outcome::Unchecked : Outcome::Finding,
              (died ? "crashed (" + ending + ")" : "hung") + " while " +
                  step.stage);
    process.reset();
    busy = false;
  }

  std::unique_ptr<Process> process;
  int programs = 0;
  bool busy = false;
  Step step;
  Clock::time_point heard;
};

} // namespace

llvm::Error runInWorkers(unsigned jobs, std::chrono::seconds patience,
                         llvm::function_ref<std::optional<uint64_t>()> nextSeed,
                         llvm::function_ref<void(uint64_t, Reporter &)> test,
                         Tally &tally) {
  auto serve = [&](Channel &channel) {
    ChannelReporter reporter(channel);
    while (std::optional<Frame> frame = channel.receive()) {
      test(frame->message["seed"], reporter);
      reporter.finishProgram();
    }
    return 0;
  };

  std::vector<Worker> workers(jobs);
  while (true) {
    std::vector<const Channel *> channels;
    Clock::time_point deadline = Clock::time_point::max();
    for (Worker &worker : workers) {
      if (!worker.busy) {
        std::optional<uint64_t> seed = nextSeed();
        if (!seed)
          continue;
        if (!worker.process || worker.programs == kProgramsPerProcess) {
          worker.programs = 0;
          if (llvm::Error error = Process::start("random-worker", serve)
                                      .moveInto(worker.process))
            return error;
        }
        worker.process->channel().send({{"seed", *seed}});
        ++worker.programs;
        worker.busy = true;
        worker.heard = Clock::now();
        tally.addProgram();
      }
      channels.push_back(&worker.process->channel());
      deadline = std::min(deadline, worker.heard + patience);
    }
    if (channels.empty())
      return llvm::Error::success();
    Channel::wait(channels, deadline);
    for (Worker &worker : workers)
      if (worker.busy)
        worker.listen(tally, patience);
  }
}

} // namespace mlir::assist
