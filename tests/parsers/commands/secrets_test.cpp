#include "parsers/commands/secrets.h"

#include <gtest/gtest.h>

namespace linkdoctor {
namespace {

TEST(Secrets, AreKnownByTheirNames) {
  for (const char* name : {"API_TOKEN", "PGPASSWORD", "client-secret", "authToken", "LICENSE_KEY",
                           "AWS_SECRET_ACCESS_KEY", "DB_PASS", "MYSQL_PWD", "apikey", "GH_PAT"}) {
    EXPECT_TRUE(names_a_secret(name)) << name;
  }
  for (const char* name : {"MAX_TOKEN_LENGTH", "SSH_KEY_FILE", "PWD", "KEYBOARD", "MONKEY", "PATH",
                           "pass-through", "TOKENIZERS_PARALLELISM", "SSH_AUTH_SOCK", ""}) {
    EXPECT_FALSE(names_a_secret(name)) << name;
  }
}

TEST(Secrets, AreMaskedInText) {
  const std::pair<const char*, const char*> cases[] = {
      {"pip install -i https://me:p@ss@host.test/simple x",
       "pip install -i https://me:***@host.test/simple x"},
      {"git+https://0123456789abcdefghijklmn@host.test/a", "git+https://***@host.test/a"},
      {"https://host.test/a?sig=s3cr3t&v=1", "https://host.test/a?sig=***&v=1"},
      {"https://me:s3/cr3t@host.test/a@b", "https://me:***@host.test/a@b"},
      {"Command '['tool', '--token', 's3cr3t']' failed",
       "Command '['tool', '--token', '***']' failed"},
      {R"({"user":"me","token": "s3cr3t"})", R"({"user":"me","token": "***"})"},
      {"sign /password:s3cr3t /DAPI_KEY#s3cr3t", "sign /password:*** /DAPI_KEY#***"},
      {"make API_KEY:=s3cr3t", "make API_KEY:=***"},
      {"API_TOKEN=s3cr3t make", "API_TOKEN=*** make"},
      {"DB_PASSWORD='two words' make", "DB_PASSWORD='***' make"},
      {R"(cc -DAPI_KEY=\"s3cr3t\" a.c)", R"(cc -DAPI_KEY=\"***\" a.c)"},
      {"cc '-DAPI_KEY=two words' a.c", "cc '-DAPI_KEY=***' a.c"},
      {"cl /DAPI_KEY=s3cr3t a.c", "cl /DAPI_KEY=*** a.c"},
      {"cmake -DMY_TOKEN:STRING=s3cr3t .", "cmake -DMY_TOKEN:STRING=*** ."},
      {"tool --password s3cr3t --token=s3cr3t a", "tool --password *** --token=*** a"},
      {"-H 'Authorization: Bearer s3cr3t'", "-H 'Authorization: Bearer ***'"}};
  for (const auto& [text, masked] : cases) EXPECT_EQ(Secrets().masked(text), masked);
}

TEST(Secrets, OrdinaryTextIsLeftAlone) {
  for (const char* text :
       {"cc -DUSE_TOKEN=1 -DWITH_KEY=ON -DMAX_KEY_LENGTH=4096", "ssh://git@host.test/a.git",
        "https://host.test:8080/a@b", "link /KEYFILE:a.snk /OUT:key.exe",
        "API_TOKEN=$API_TOKEN make", "tool --password --verbose",
        "undefined reference to `Token::operator=(Token const&)'"}) {
    EXPECT_EQ(Secrets().masked(text), text);
  }
}

TEST(Secrets, AWordIsMaskedToItsEnd) {
  EXPECT_EQ(
      Secrets().masked(Strings{"cc", "-DAPI_KEY=a b", "-D", "TOKEN=abcd", "--password", "c d"}),
      Strings({"cc", "-DAPI_KEY=***", "-D", "TOKEN=***", "--password", "***"}));
  EXPECT_EQ(Secrets().masked(Strings{"sh", "-c", "TOKEN=abcd make all"}),
            Strings({"sh", "-c", "TOKEN=*** make all"}));
}

TEST(Secrets, AValueOnceKnownIsMaskedAnywhere) {
  Secrets secrets({"CI_JOB_TOKEN=from-the-runner", "PGPASSWORD=postgres", "HOME=/home/potter"});
  secrets.learn({"cc", "-DAPI_KEY=from-the-command"});
  EXPECT_EQ(secrets.masked("/home/potter/from-the-runner/from-the-command.o postgres_open"),
            "/home/potter/***/***.o postgres_open");
  EXPECT_EQ(secrets.in_text("from-the-runner").at(0).variable, "CI_JOB_TOKEN");
}

}  // namespace
}  // namespace linkdoctor
