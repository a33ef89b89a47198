#include <gmock/gmock.h>

#include "common/input_error.h"
#include "parsers/messages/forms.h"
#include "parsers/messages/log_reader.h"
#include "parsers/messages/prefilter.h"
#include "parsers/messages/reading.h"

namespace linkdoctor {
namespace {

constexpr DataFile ids = {
    "mine/ids/a.toml", "format = 1\n[ids]\nlost = { role = 'error', fields = ['file'] }\n", false};

std::string refusal(std::string_view path, const std::string& body) {
  const std::string text = "format = 1\n" + body;
  try {
    const Catalogs catalogs({ids, {path, text, false}});
  } catch (const InputError& error) {
    return error.what();
  }
  return "accepted";
}

TEST(Catalogs, RefusesAFaultyMessageWithFileLineAndReason) {
  const std::pair<std::string, std::string> cases[] = {
      {"id = 'found'\nforms = ['some text']", "3: no ids/ file declares the message id 'found'"},
      {"id = 'lost'\nforms = ['lost {name}']", "4: 'lost' has no field 'name'"},
      {"id = 'lost'\nforms = ['lost {file:path}']", "4: ':path' is no type of field"},
      {"id = 'lost'\nforms = ['lost {file']", "4: a brace has no partner"},
      {"id = 'lost'\nforms = ['no {file}']", "4: the form needs a run of 4 bytes"},
      {"id = 'lost'\nforms = []", "4: a message without a code needs a form"},
      {"id = 'lost'\ncode = '2019'", "4: '2019' is not a code"},
      {"id = 'lost'\nset = { size = '1' }", "4: 'lost' has no field 'size'"},
      {"id = 'lost'\nafter = 'what'", "4: no ids/ file declares"},
      {"id = 'lost'\nform = 'x'", "4: unknown key 'form'"}};
  for (const auto& [body, reason] : cases) {
    EXPECT_THAT(refusal("mine/ld/en.toml", "[[message]]\n" + body),
                testing::StartsWith("mine/ld/en.toml:" + reason));
  }
  EXPECT_THAT(refusal("mine/ids/b.toml", "[ids]\nx = { role = 'fatal' }"),
              testing::StartsWith("mine/ids/b.toml:3: unknown role 'fatal'"));
}

TEST(Catalogs, LetsAUserRepeatIdsAndWinWithTheSameForm) {
  std::vector<DataFile> files = built_in_catalogs();
  files.insert(
      files.end(),
      {ids,
       ids,
       {"mine/x/en.toml",
        "format = 1\n[[message]]\nid = 'lost'\nforms = ['undefined reference to {file}']", false}});
  const Log log = read_log(Catalogs(files), "a.o: undefined reference to f\n");
  EXPECT_EQ(log.failures.at(0).diagnostics.at(0).id, "lost");
}

TEST(Catalogs, KnowsTheIdsOfACode) {
  const Catalogs catalogs(built_in_catalogs());
  EXPECT_THAT(catalogs.ids_of_code("LNK2019"), testing::ElementsAre("undefined-symbol"));
  EXPECT_EQ(catalogs.ids_of_code("C1083").at(0), "header-not-found");
  EXPECT_TRUE(catalogs.ids_of_code("LNK9999").empty());
}

std::string line_made_from(const Form& form) {
  std::string line = form.entry().code.empty() ? "" : "error " + form.entry().code + ": ";
  for (const FormPiece& piece : form.pieces()) {
    line +=
        piece.is_literal() ? piece.value : (piece.type == FormPiece::Type::number ? "12" : "zq.a");
  }
  return line;
}

TEST(Catalogs, EveryFormReadsALineMadeFromItselfAndPassesThePrefilter) {
  const Catalogs catalogs(built_in_catalogs());
  const Prefilter prefilter(catalogs.forms(), {});
  ASSERT_GT(catalogs.forms().all.size(), 500);
  for (const Form& form : catalogs.forms().all) {
    const CatalogEntry& entry = form.entry();
    const std::string line = line_made_from(form);
    ASSERT_EQ(form.expression_error(), "") << line;
    const Reading reading = entry.after.empty()
                                ? read_message(catalogs.forms(), line)
                                : read_message_after(catalogs.forms(), line, entry.after);
    EXPECT_EQ(reading.message.id, entry.kind->id) << entry.tool << ": " << line;
    if (entry.kind->role != Role::context && entry.kind->role != Role::detail) {
      EXPECT_TRUE(prefilter.wants(line)) << line;
    }
  }
}

}  // namespace
}  // namespace linkdoctor
