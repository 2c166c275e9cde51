// What -w keeps of a file, and when it writes nothing.

#include "server/cli/SourceFile.h"
#include "tests/server/Cli.h"
#include <linux/posix_acl.h>
#include <linux/posix_acl_xattr.h>
#include <sys/stat.h>
#include <sys/xattr.h>
#include <unistd.h>

namespace fs = std::filesystem;
using testing::HasSubstr;

namespace mlir::assist {
namespace {

constexpr uid_t kUser = 4001, kOther = 4002;
constexpr char kAcl[] = "system.posix_acl_access";

/// The owner and `user` may write, and the group may do nothing.
std::string aclFor(uid_t user) {
  const struct {
    posix_acl_xattr_header header;
    posix_acl_xattr_entry entries[5];
  } acl = {{POSIX_ACL_XATTR_VERSION},
           {{ACL_USER_OBJ, 6, ~0u},
            {ACL_USER, 6, user},
            {ACL_GROUP_OBJ, 0, ~0u},
            {ACL_MASK, 6, ~0u},
            {ACL_OTHER, 0, ~0u}}};
  return {reinterpret_cast<const char *>(&acl), sizeof(acl)};
}

class Write : public Cli {
protected:
  void SetUp() override {
    Cli::SetUp();
    file = directory / "a.mlir";
    unrolled = run("apply unroll a.mlir:5").out;
  }

  static bool set(const fs::path &path, const char *name,
                  const std::string &value) {
    return setxattr(path.c_str(), name, value.data(), value.size(), 0) == 0;
  }

  std::optional<std::string> get(const char *name) const {
    char value[256];
    ssize_t size = getxattr(file.c_str(), name, value, sizeof(value));
    return size < 0 ? std::nullopt : std::optional(std::string(value, size));
  }

  std::string ownersAndMode() { return shell("stat -c '%u %g %a' a.mlir").out; }

  void expectWritten() {
    std::string before = ownersAndMode();
    Outcome outcome = run("apply unroll a.mlir:5 -w");
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    EXPECT_EQ(read("a.mlir"), unrolled);
    EXPECT_EQ(ownersAndMode(), before);
    EXPECT_EQ(shell("ls -A").out, "a.mlir\nerr\nout\n");
  }

  /// Only for root.
  void expectRefusedToUser(const char *reason) {
    SourceFile source = llvm::cantFail(SourceFile::read(file.string()));
    ASSERT_EQ(setresuid(kUser, kUser, 0), 0);
    std::string error = toString(source.replaceWith("new"));
    ASSERT_EQ(setresuid(0, 0, 0), 0);
    EXPECT_THAT(error, HasSubstr(reason));
    EXPECT_EQ(read("a.mlir"), kSum);
    EXPECT_EQ(shell("ls -A").out, "a.mlir\nerr\nout\n");
  }

  fs::path file;
  std::string unrolled;
};

TEST_F(Write, KeepsModeAndSymbolicLinks) {
  fs::permissions(file, fs::perms(0751));
  fs::create_symlink("a.mlir", directory / "link.mlir");
  Outcome outcome = run("apply unroll link.mlir:5 -w");
  EXPECT_EQ(outcome.status, 0);
  EXPECT_EQ(outcome.out, "");
  EXPECT_EQ(read("a.mlir"), unrolled);
  EXPECT_TRUE(fs::is_symlink(directory / "link.mlir"));
  EXPECT_EQ(fs::status(file).permissions(), fs::perms(0751));
  EXPECT_EQ(shell("ls -A").out, "a.mlir\nerr\nlink.mlir\nout\n");
}

TEST_F(Write, KeepsAclsAndExtendedAttributes) {
  const std::string binary("a\0b", 3);
  if (!set(file, "user.note", binary) || !set(file, "user.empty", "") ||
      !set(file, kAcl, aclFor(kUser)))
    GTEST_SKIP() << "the file system has no ACLs or extended attributes";
  expectWritten();
  EXPECT_EQ(get("user.note"), binary);
  EXPECT_EQ(get("user.empty"), "");
  EXPECT_EQ(get(kAcl), aclFor(kUser));
}

TEST_F(Write, TakesNoAclFromTheFolder) {
  if (!set(directory, "system.posix_acl_default", aclFor(kUser)))
    GTEST_SKIP() << "the file system has no ACLs";
  expectWritten();
  EXPECT_EQ(get(kAcl), std::nullopt);
}

TEST_F(Write, KeepsOwnerAndGroupOrRefuses) {
  if (chown(file.c_str(), kOther, kOther) != 0)
    GTEST_SKIP() << "only root can give a file away";
  fs::permissions(file, fs::perms(0666));
  for (int mode : {0777, 01777}) {
    fs::permissions(directory, fs::perms(mode));
    expectRefusedToUser("cannot keep its owner and group");
  }
  ASSERT_EQ(chown(file.c_str(), kUser, kOther), 0);
  expectRefusedToUser("cannot keep its owner and group");
  fs::permissions(directory, fs::perms(0755));
  expectRefusedToUser("cannot create a file in its folder");
  fs::permissions(file, fs::perms(0444));
  expectRefusedToUser("a.mlir: Permission denied");
  fs::permissions(file, fs::perms(06750));
  expectWritten();
}

TEST_F(Write, RefusesToPartHardLinks) {
  fs::create_hard_link(file, directory / "b.mlir");
  Outcome outcome = run("apply unroll a.mlir:5 -w");
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.err, HasSubstr("hard links"));
  EXPECT_EQ(read("a.mlir"), kSum);
}

TEST_F(Write, TakesAnyName) {
  fs::create_directory(directory / "100%41");
  for (const std::string &name :
       {std::string("100%41/%%.mlir"), std::string(250, 'n') + ".mlir"}) {
    write(name, kSum);
    Outcome outcome = run("apply unroll " + name + ":5 -w");
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    EXPECT_EQ(read(name), unrolled);
  }
}

TEST_F(Write, SparesAFileThatChangedMeanwhile) {
  SourceFile source = llvm::cantFail(SourceFile::read(file.string()));
  write("a.mlir", "theirs");
  EXPECT_THAT(toString(source.replaceWith("ours")), HasSubstr("has changed"));
  EXPECT_EQ(read("a.mlir"), "theirs");
  EXPECT_EQ(shell("ls -A").out, "a.mlir\nerr\nout\n");
}

} // namespace
} // namespace mlir::assist
