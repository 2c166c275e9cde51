// Runs the executable in a temporary directory that holds a.mlir.

#ifndef MLIR_ASSIST_TESTS_SERVER_CLI_H
#define MLIR_ASSIST_TESTS_SERVER_CLI_H

#include "tests/server/Editor.h"
#include "llvm/Support/FileSystem.h"
#include <filesystem>
#include <fstream>
#include <sys/wait.h>

namespace mlir::assist {

class Cli : public testing::Test {
protected:
  struct Outcome {
    int status;
    std::string out, err;
  };

  void SetUp() override {
    llvm::SmallString<128> path;
    ASSERT_FALSE(llvm::sys::fs::createUniqueDirectory("mlir-assist", path));
    directory = path.str().str();
    write("a.mlir", kSum);
  }
  void TearDown() override { std::filesystem::remove_all(directory); }

  void write(const std::string &name, const std::string &text) {
    std::ofstream(directory / name, std::ios::binary) << text;
  }

  std::string read(const std::string &name) {
    std::ifstream file(directory / name, std::ios::binary);
    return {std::istreambuf_iterator<char>(file), {}};
  }

  Outcome shell(const std::string &command) {
    int status = std::system(("cd '" + directory.string() + "' && (" + command +
                              ") >out 2>err </dev/null")
                                 .c_str());
    return {WEXITSTATUS(status), read("out"), read("err")};
  }

  Outcome run(const std::string &arguments) {
    return shell("'" MLIR_ASSIST_PATH "' " + arguments);
  }

  std::filesystem::path directory;
};

} // namespace mlir::assist

#endif
