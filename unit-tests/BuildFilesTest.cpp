#include "driver/commands/HeaderTemplates.h"
#include "llvm/ADT/StringExtras.h"
#include <gtest/gtest.h>
#include <random>

using namespace llvm;

namespace cudalint {
namespace {

using Words = std::vector<std::string>;
using Files = StringMap<std::string>;

Build fromMake(const Files &Texts) {
  Build Read;
  readMakefile(
      "/p/Makefile", true, "/p",
      [&](StringRef Path) { return Texts.lookup(Path); }, Read);
  return Read;
}

Build fromCMake(const Files &Texts) {
  Build Read;
  readCMakeProject(
      "/p", [&](StringRef Path) { return Texts.lookup(Path); }, Read);
  return Read;
}

Words values(const BuildFlags &Flags, bool ByDefault) {
  Words Found;
  for (const BuildFlag &Flag : Flags)
    if (Flag.ByDefault == ByDefault && !is_contained(Found, Flag.Value))
      Found.push_back(Flag.Value);
  return Found;
}

Words defaults(const Build &Read) {
  return Read.Targets.empty() ? Words() : values(Read.Targets[0].Flags, true);
}

std::string repeat(StringRef Text, size_t Times) {
  std::string Whole;
  while (Times-- > 0)
    Whole += Text;
  return Whole;
}

TEST(CMake, EntersAnOptionalFolderWhoseNameIsComputed) {
  const Build Read = fromCMake({{"/p/CMakeLists.txt", R"(
option(FAST "" ON)
function(add_backend Name)
  if(WITH_${Name})
    string(TOLOWER ${Name} Folder)
    add_subdirectory(${Folder})
  endif()
endfunction()
add_backend(ACCEL))"},
                                {"/p/accel/CMakeLists.txt", R"(
add_library(a a.cu)
if(NOT FAST)
  target_compile_definitions(a PRIVATE SLOW)
endif()
target_compile_definitions(a PRIVATE BUILT))"}});
  EXPECT_EQ(defaults(Read), Words{"BUILT"});
}

TEST(Makefile, FollowsTheDefaultBuild) {
  const Build Read = fromMake({{"/p/Makefile", R"(
KIND ?= plain
TOP := $(dir $(lastword $(MAKEFILE_LIST)))
include $(TOP)setups/make.$(KIND)
ifeq ($(shell uname), Darwin)
  FLAGS += -DMAC
else ifneq ($(KIND),odd) # a comment
  FLAGS += $(addprefix -D,A B=$(LATE)) \
           -I../p/include
else
  FLAGS += -DODD
endif
%_32.o: %.cu
	nvcc -DSINGLE $<
%.o: %.cu
	nvcc $(FLAGS) -DNAME=\"a\" -DTYPE="unsigned int" -DSIZE=1$(shell nproc) $<
LATE = 7
)"},
                               {"/p/setups/make.plain", "FLAGS = -DBYTES=8"}});
  EXPECT_EQ(defaults(Read), (Words{"BYTES=8", "A", "B=7", "/p/include",
                                   "NAME=\"a\"", "TYPE=unsigned int"}));
  EXPECT_EQ(Read.Targets[0].Sources, Words{"*.cu"});
  EXPECT_TRUE(is_contained(values(Read.InFolder.at("/p"), false), "ODD"));
}

TEST(CMakeProject, FollowsTheDefaultBuild) {
  const Build Read = fromCMake({{"/p/CMakeLists.txt", R"(
project(p VERSION 3.1)
option(FAST "" ON)
option(SLOW "")
list(APPEND CMAKE_MODULE_PATH ${PROJECT_SOURCE_DIR}/cmake)
include(Helpers) #[[ add_definitions(-DCOMMENT) ]]
set(TILE 16 CACHE STRING "")
set(ROWS 4)
math(EXPR AREA "${ROWS} * 2")
execute_process(COMMAND probe OUTPUT_VARIABLE ROWS)
add_subdirectory(lib)
)"},
                                {"/p/cmake/Helpers.cmake", R"(
function(add_kernels Name)
  add_library(${Name} ${ARGN})
  target_compile_definitions(${Name} PRIVATE TILE=${TILE} ROWS=${ROWS})
endfunction()
)"},
                                {"/p/lib/CMakeLists.txt", R"(
add_kernels(k a.cu)
add_definitions(/DEVERY)
set_property(TARGET k APPEND PROPERTY COMPILE_DEFINITIONS P AREA=${AREA})
if(WIN32 OR (FAST AND NOT PROJECT_VERSION VERSION_LESS 3))
  target_compile_options(k PUBLIC $<$<COMPILE_LANGUAGE:CUDA>:-DA;-DB="b">)
else()
  target_compile_definitions(k PRIVATE NEVER)
endif()
target_compile_definitions(k PRIVATE $<$<BOOL:${SLOW}>:SLOW> V=$<IF:$<BOOL:${FAST}>,1,2>)
)"}});
  EXPECT_EQ(defaults(Read),
            (Words{"TILE=16", "P", "AREA=(4*2)", "A", "B=\"b\"", "V=1"}));
  EXPECT_EQ(Read.Targets[0].Sources, Words{"/p/lib/a.cu"});
  EXPECT_EQ(values(Read.Targets[0].Interface, true), (Words{"A", "B=\"b\""}));
  EXPECT_EQ(values(Read.InFolder.at("/p/lib"), true), Words{"EVERY"});
  const Words Mentioned = values(Read.InFolder.at("/p/lib"), false);
  EXPECT_TRUE(is_contained(Mentioned, "NEVER"));
  EXPECT_TRUE(is_contained(Mentioned, "SLOW"));
  EXPECT_TRUE(Read.InFolder.at("/p").empty());
}

TEST(Makefile, ChangesListsOfWords) {
  EXPECT_EQ(defaults(fromMake({{"/p/Makefile", R"(
L = A.x B.x
a: a.cu
	nvcc $(foreach o,$(L:.x=),-DHAS_$(o)) $(patsubst %.x,-D%=1,$(filter-out A.x,$(L)))
)"}})),
            (Words{"HAS_A", "HAS_B", "B=1"}));
}

/// The same random program of assignments and branches in both languages.
TEST(BuildFiles, AgreeWithAModel) {
  for (unsigned Seed = 0; Seed < 200; ++Seed) {
    std::mt19937 Random(Seed);
    unsigned Values[] = {0, 1, 2};
    std::string Make = "V0 := 0\nV1 := 1\nV2 := 2\n";
    std::string CMake = "set(V0 0)\nset(V1 1)\nset(V2 2)\n";
    std::vector<bool> Taken;
    for (unsigned Left = 30; Left > 0 || !Taken.empty(); Left -= Left > 0) {
      const unsigned A = Random() % 3, B = Random() % 3;
      const unsigned Step = Left > 0 ? Random() % 4 : 0;
      const std::string To = "V" + utostr(A), From = "V" + utostr(B);
      if (Step == 0 && !Taken.empty()) {
        Taken.pop_back();
        Make += "endif\n";
        CMake += "endif()\n";
      } else if (Step == 1 && Taken.size() < 8) {
        Taken.push_back(Values[A] == B);
        Make += "ifeq ($(" + To + ")," + utostr(B) + ")\n";
        CMake += "if(" + To + " EQUAL " + utostr(B) + ")\n";
      } else {
        if (!is_contained(Taken, false))
          Values[A] = Values[B];
        Make += (Twine(To) + " := $(" + From + ")\n").str();
        CMake += ("set(" + Twine(To) + " ${" + From + "})\n").str();
      }
    }
    const Words Meant = {"N=" + utostr(Values[0])};
    Make += "a: a.cu\n\tnvcc -DN=$(V0) a.cu\n";
    CMake += "target_compile_definitions(a PRIVATE N=${V0})\n";
    EXPECT_EQ(defaults(fromMake({{"/p/Makefile", Make}})), Meant) << Make;
    EXPECT_EQ(defaults(fromCMake({{"/p/CMakeLists.txt", CMake}})), Meant)
        << CMake;
  }
}

TEST(BuildFiles, EndOnInputThatGrowsWithoutBound) {
  std::string Doubling = "V0 = x\n";
  for (unsigned I = 1; I < 60; ++I)
    Doubling += "V" + utostr(I) + " = $(V" + utostr(I - 1) + ")$(V" +
                utostr(I - 1) + ")\n";
  for (const std::string &Text :
       {Doubling, "V59 = x\n" + repeat("V59 := $(V59)$(V59)\n", 60),
        std::string("V59 = $(V59)\ninclude Makefile\n"),
        "V59 = " + repeat("$(", 100'000) + "\n"})
    EXPECT_EQ(defaults(fromMake(
                  {{"/p/Makefile", Text + "a: a.cu\n\tnvcc -DN=$(V59)\n"}})),
              Words());
  for (const std::string &Text :
       {"set(N x)\n" + repeat("set(N ${N}${N})\n", 60),
        std::string("macro(f)\nf(a)\nf(a)\nendmacro()\nf(a)\n"),
        repeat("foreach(I a b c d)\n", 40), repeat("if(1)\n", 100'000),
        "set(N " + repeat("${", 100'000) + ")\n", "if(" + repeat("(", 100'000)})
    EXPECT_EQ(defaults(fromCMake(
                  {{"/p/CMakeLists.txt",
                    Text + "target_compile_definitions(a PRIVATE N=${N})"}})),
              Words());
}

TEST(HeaderTemplates, MakeUpNoValue) {
  const Files Variables = {{"ON_", "ON"}, {"OFF_", "OFF"}, {"N", "4"}};
  const auto Configure = [&](StringRef Text) {
    return configureHeader(Text, [&](StringRef Name) {
      return Variables.contains(Name) ? &Variables.at(Name) : nullptr;
    });
  };
  const auto Holds = [&](StringRef Template, StringRef Text) {
    return StringRef(Configure(Template)).contains(Text);
  };
  EXPECT_TRUE(Holds("#cmakedefine ON_ ${N}", "#define ON_ 4\n"));
  EXPECT_TRUE(Holds("# cmakedefine01 OFF_", "#define OFF_ 0\n"));
  EXPECT_EQ(Configure("#cmakedefine OFF_"), "\n");
  EXPECT_EQ(Configure("int a[@N@]; // a@b.c"), "int a[4]; // a@b.c\n");
  EXPECT_TRUE(Holds("#define M @M@", "#define M unset_M\n"));
  EXPECT_TRUE(Holds("#define V \"@V@\"", "#define V \"\"\n"));
  EXPECT_TRUE(Holds("#undef HAVE_UNISTD_H", "#define HAVE_UNISTD_H 1\n"));
  EXPECT_EQ(Configure("#undef SIZEOF_LONG"), "\n");
}

} // namespace
} // namespace cudalint
