#include "driver/parse/Inline.h"
#include "driver/cache/Dependencies.h"
#include "driver/commands/InlineSources.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace cudalint {

static std::optional<ParseOutcome> failureOf(const InlineSource &Inline,
                                             const std::string &File) {
  const std::string Place = File + ":" + utostr(Inline.Line) + ":1";
  switch (Inline.Form) {
  case InlineSource::Plain:
    return std::nullopt;
  case InlineSource::FromFile:
    return ParseOutcome{FileStatus::Skipped,
                        "load_inline is given the text of another file", Place,
                        "have that file analysed"};
  case InlineSource::Computed:
    return ParseOutcome{FileStatus::Partial,
                        "load_inline is given a source that is no plain string",
                        Place,
                        "pass what varies as -D flags, or exclude the file"};
  case InlineSource::OutOfOrder:
    return ParseOutcome{
        FileStatus::Partial,
        "load_inline is given strings in another order than they stand in",
        Place, "define them in the order of their use, or exclude the file"};
  case InlineSource::NotFollowed:
    break;
  }
  return ParseOutcome{FileStatus::Partial,
                      "the Python code could not be followed to its end", "",
                      "check that Python accepts it, or move the calls of "
                      "load_inline to a smaller file"};
}

InlineText readInline(const Unit &Source, const ParseOptions &Options) {
  const auto Script = Options.Disk ? Options.Disk->getBufferForFile(Source.File)
                                   : MemoryBuffer::getFile(Source.File);
  std::vector<InlineSource> All =
      inlineSources(Script ? (*Script)->getBuffer() : "", Source.File);
  // A fix on trial may have broken a string.
  if (*Source.InlineSource >= All.size())
    return {"", failureOf({.Form = InlineSource::NotFollowed}, Source.File)};
  InlineSource &Own = All[*Source.InlineSource];
  return {std::move(Own.Text), failureOf(Own, Source.File)};
}

} // namespace cudalint
