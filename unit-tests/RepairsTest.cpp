#include "driver/fix/Repairs.h"
#include "driver/support/Files.h"
#include "llvm/Support/FileSystem.h"
#include "gtest/gtest.h"

using namespace cudalint;
using namespace llvm;

namespace {

class RepairsTest : public testing::Test {
protected:
  void SetUp() override {
    ASSERT_FALSE(sys::fs::createTemporaryFile("repairs", "cu", Path));
    cantFail(writeFile(Path, Line + "\r\n"));
  }
  void TearDown() override { EXPECT_FALSE(sys::fs::remove(Path)); }

  Edit edit(unsigned Offset, unsigned Length, const char *New) const {
    const Place At{std::string(Path), 1, Offset + 1, 0, Line};
    return {At, At, Offset, Line.substr(Offset, Length), New};
  }
  std::string repaired() const {
    cantFail(Planned.write(std::string(Path)));
    return cantFail(readFile(Path));
  }

  const std::string Line = "one two three";
  SmallString<128> Path;
  Repairs Planned;
};

TEST_F(RepairsTest, SkipsAConflictingFixWhole) {
  EXPECT_TRUE(Planned.add(edit(4, 3, "2")));
  EXPECT_FALSE(Planned.add({edit(0, 3, "1"), edit(6, 3, "x")}));
  EXPECT_FALSE(Planned.add(edit(4, 3, "other")));
  EXPECT_FALSE(Planned.add(edit(5, 0, "inside")));
  EXPECT_TRUE(Planned.add(edit(7, 1, "-")));
  EXPECT_EQ(repaired(), "one 2-three\r\n");
}

TEST_F(RepairsTest, InsertsOnce) {
  EXPECT_TRUE(Planned.add(edit(0, 0, "zero\r\n")));
  EXPECT_TRUE(Planned.add(edit(0, 0, "zero\r\n")));
  EXPECT_EQ(repaired(), "zero\r\none two three\r\n");
}

TEST_F(RepairsTest, LeavesAFileThatHasChanged) {
  cantFail(writeFile(Path, "one two four\n"));
  EXPECT_FALSE(Planned.add(edit(4, 3, "2")));
  EXPECT_EQ(repaired(), "one two four\n");
}

TEST_F(RepairsTest, LeavesAFileThatChangesBeforeTheWrite) {
  EXPECT_TRUE(Planned.add(edit(4, 3, "2")));
  cantFail(writeFile(Path, "newer\n"));
  EXPECT_TRUE(errorToBool(Planned.write(std::string(Path))));
  EXPECT_EQ(cantFail(readFile(Path)), "newer\n");
}

TEST(Hunks, JoinWhatIsNearAndCountNewLines) {
  const StringRef Text = "a\nb\nc\nd\ne\nf\ng\nh\ni\nj\nk";
  EXPECT_EQ(hunks(Text, {{{0, 1}, "A\nA"}, {{4, 5}, "C"}, {{20, 21}, "K"}}),
            "@@ -1,6 +1,7 @@\n-a\n+A\n+A\n b\n-c\n+C\n d\n e\n f\n"
            "@@ -8,4 +9,4 @@\n h\n i\n j\n-k\n\\ No newline at end of file\n"
            "+K\n\\ No newline at end of file\n");
}

} // namespace
