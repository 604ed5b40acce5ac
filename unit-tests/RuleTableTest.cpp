#include "checks/RuleTable.h"
#include "gtest/gtest.h"

using namespace cudalint;

TEST(RuleTable, EachNameFindsItsOwnRule) {
  for (const RuleInfo &Info : allRules()) {
    EXPECT_TRUE(Info.Name.starts_with("cuda-")) << Info.Name.str();
    EXPECT_EQ(findRule(Info.Name), &Info) << Info.Name.str();
  }
  EXPECT_EQ(findRule("cuda-no-such-rule"), nullptr);
}
