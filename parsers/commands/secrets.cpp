// Each finder below knows one syntax in which a name stands before its value. Their finds may
// overlap, and are merged at the end. In one word of a command, the value of NAME=value runs to the
// word's end, blanks and all. In other text it ends where a shell would end it.
#include "parsers/commands/secrets.h"

#include <functional>

#include "common/pattern.h"

namespace linkdoctor {
namespace {

constexpr size_t npos = std::string_view::npos;
constexpr size_t longest_name = 128;
constexpr size_t longest_url = 4096;
// A shorter value would turn up by chance, so it is masked only behind its name.
constexpr size_t shortest_known_value = 8;

// Switches, small numbers and references to a variable give nothing away.
bool is_worth_hiding(std::string_view value) {
  return !value.empty() && !(value.size() < 4 && to_number(value)) &&
         !starts_with_any(value, {"${", "$(", "***"}) &&
         !(value[0] == '$' && to_upper(value) == value) &&
         !(value[0] == '%' && value.ends_with('%')) &&
         !is_one_of(to_lower(value), {"on", "off", "true", "false", "yes", "no", "none"});
}

void add(std::string_view text, std::string_view value, std::string_view name,
         std::vector<Secret>& found) {
  for (const std::string_view quote : {"\\\"", "\"", "'"}) {
    if (value.size() >= 2 * quote.size() && value.starts_with(quote) && value.ends_with(quote))
      value = value.substr(quote.size(), value.size() - 2 * quote.size());
  }
  if (!is_worth_hiding(value)) return;
  std::string variable = to_upper(name);
  std::replace_if(variable.begin(), variable.end(), std::not_fn(is_word_character), '_');
  if (is_digit(variable[0])) variable.insert(0, "_");
  found.push_back({static_cast<size_t>(value.data() - text.data()), value.size(), variable});
}

// The value at the start of `rest`, in a line of shell. `open` is a quote before its name.
std::string_view value_in_text(std::string_view rest, char open) {
  size_t end = 0;
  for (char quote = open; end < rest.size() && rest[end] != '\n'; ++end) {
    const char c = rest[end];
    const bool is_quote = c == '"' || c == '\'';
    if (open != 0 && c == open && (end == 0 || rest[end - 1] != '\\')) break;
    if (quote == 0 && (c == ' ' || c == '\t')) break;
    if (quote == 0 && is_quote && rest.find(c, end + 1) == npos) break;
    if (open == 0 && is_quote) quote = quote == 0 ? c : quote == c ? '\0' : quote;
  }
  return rest.substr(0, end);
}

// NAME=value, -DNAME=value, -DNAME:STRING=value, --name=value and a URL's ?name=value.
void find_assignments(std::string_view text, bool is_word, std::vector<Secret>& found) {
  for (size_t equals = text.find('='); equals != npos; equals = text.find('=', equals + 1)) {
    std::string_view before = text.substr(0, equals);
    for (const char* type : {":STRING", ":INTERNAL", ":UNINITIALIZED", ":", "?", "+"})
      strip_suffix(before, type);
    size_t start = before.size();
    while (start > 0 && before.size() - start < longest_name &&
           (is_word_character(text[start - 1]) || contains("-.", text.substr(start - 1, 1))))
      --start;
    const char lead = start > 0 ? text[start - 1] : ' ';
    std::string_view name = before.substr(start);
    if (!strip_prefix(name, "-D") && lead == '/') strip_prefix(name, "D");
    while (strip_prefix(name, "-")) continue;
    const bool is_query = lead == '?' || lead == '&';
    if (!names_a_secret(name) &&
        !(is_query && (name == "sig" || to_lower(name).ends_with("signature"))))
      continue;
    std::string_view value = text.substr(equals + 1);
    if (is_query) {
      value = value.substr(0, value.find_first_of("& \t\n\"'"));
    } else if (!is_word || contains(text.substr(0, start), " ")) {
      value = value_in_text(value, lead == '"' || lead == '\'' ? lead : '\0');
    }
    add(text, value, name, found);
    equals += value.size();
  }
}

void find_in_urls(std::string_view text, std::vector<Secret>& found) {
  constexpr size_t shortest_token = 20;  // In place of a user's name.
  for (size_t at = text.find("://"); at != npos; at = text.find("://", at + 3)) {
    std::string_view user = text.substr(at + 3);
    user = user.substr(0, std::min(user.find_first_of(" \t\n"), longest_url));
    // A password may have a slash in it, but a port is a number.
    const std::string_view head = user.substr(0, user.find('/'));
    const bool goes_on = contains(head, ":") && !contains(head, "@") && !contains(head, "[") &&
                         !head.ends_with(':') && !to_number(head.substr(head.find(':') + 1));
    user = user.substr(0, user.find('/', goes_on ? user.find('@') : 0));
    if (!contains(user, "@")) continue;
    user = user.substr(0, user.rfind('@'));
    const size_t colon = std::min(user.find(':'), user.size());
    if (colon >= shortest_token) add(text, user.substr(0, colon), "URL_TOKEN", found);
    if (colon < user.size()) add(text, user.substr(colon + 1), "URL_PASSWORD", found);
  }
}

// "--password value" and "Authorization: Bearer value".
void find_after_blanks(std::string_view text, std::vector<Secret>& found) {
  static const Pattern named(
      R"((?i)(?:^|[\s"'=])(?:--([\w-]+) +|(authorization|[\w-]+-(?:token|key)): *(?:(?:bearer|basic|token) +)?))"
      R"(("[^"]*"|'[^']*'|[^\s"'-][^\s"']*))");
  const auto signs = {"--", "ization:", "IZATION:", "oken:", "OKEN:", "ey:", "EY:"};
  if (std::none_of(signs.begin(), signs.end(), [&](auto sign) { return contains(text, sign); }))
    return;
  for (std::string_view rest = text; const auto match = named.search(rest);) {
    const std::string_view name = (*match)[1].empty() ? (*match)[2] : (*match)[1];
    if (names_a_secret(name)) add(text, (*match)[3], name, found);
    rest.remove_prefix(static_cast<size_t>((*match)[3].data() - rest.data()));
  }
}

// Python's ['--token', 'value'], JSON's "token": "value", /password:value and cl's /DTOKEN#value.
void find_in_other_syntax(std::string_view text, std::vector<Secret>& found) {
  static const Pattern named(R"re(["'](?:--([\w-]+)["'], *|([\w-]+)["']: *)("[^"]*"|'[^']*'))re"
                             R"re(|(?:^|[\s"'])[-/](?:D(\w+)#|([\w-]+):)([^\s"':][^\s"']*))re");
  if (text.find_first_of("\"'#") == npos &&
      !(contains(text, ":") && text.find_first_of("-/") != npos))
    return;
  for (std::string_view rest = text; const auto match = named.search(rest);) {
    const auto& groups = *match;
    const std::string_view value = groups[3].empty() ? groups[6] : groups[3];
    for (const std::string_view name : {groups[1], groups[2], groups[4], groups[5]}) {
      // -DTOKEN:STRING=value is an assignment.
      if (names_a_secret(name) && !starts_with_any(value, {"=", "STRING=", "BOOL=", "INTERNAL=",
                                                           "UNINITIALIZED=", "PATH=", "FILEPATH="}))
        add(text, value, name, found);
    }
    rest.remove_prefix(static_cast<size_t>(value.data() - rest.data()));
  }
}

std::vector<Secret> find_named(std::string_view text, bool is_word) {
  std::vector<Secret> found;
  find_assignments(text, is_word, found);
  find_in_urls(text, found);
  find_after_blanks(text, found);
  find_in_other_syntax(text, found);
  return found;
}

std::string without(std::string_view text, const std::vector<Secret>& secrets) {
  std::string result;
  size_t done = 0;
  for (const Secret& secret : secrets) {
    result.append(text.substr(done, secret.at - done)).append("***");
    done = secret.at + secret.size;
  }
  return result.append(text.substr(done));
}

}  // namespace

bool names_a_secret(std::string_view name) {
  const Strings words = words_in_name(name);
  if (words.empty() || is_one_of(name, {"PWD", "OLDPWD"})) return false;
  const std::string& last = words.back();
  if (is_one_of(last, {"file", "path", "dir", "sock", "type", "name", "size", "len", "length",
                       "max", "min", "count", "limit", "bits", "stdin", "url", "format"}))
    return false;
  // These are everyday words elsewhere in a name, as in -pass-through.
  if (is_one_of(last, {"pass", "pwd", "pw", "auth", "authorization", "pat", "creds"})) return true;
  return std::any_of(words.begin(), words.end(), [](std::string_view word) {
    strip_suffix(word, "s");
    const auto endings = {"token",      "password", "passwd",    "passphrase", "secret",
                          "credential", "apikey",   "accesskey", "secretkey",  "privatekey"};
    return word == "key" || std::any_of(endings.begin(), endings.end(),
                                        [&](const char* ending) { return word.ends_with(ending); });
  });
}

Secrets::Secrets(const Strings& environment) {
  for (const std::string& entry : environment) {
    const size_t equals = entry.find('=');
    for (Secret& secret : find_named(entry, true)) {
      secret.is_in_environment = secret.at == equals + 1 &&
                                 secret.at + secret.size == entry.size() &&
                                 secret.variable == to_upper(entry.substr(0, equals));
      if (secret.is_in_environment) secret.variable = entry.substr(0, equals);
      Secret& known = known_[entry.substr(secret.at, secret.size)];
      if (!known.is_in_environment) known = std::move(secret);
    }
  }
}

void Secrets::learn(const Strings& argv) {
  for (size_t i = 0; i < argv.size(); ++i) {
    for (const Secret& secret : in_word(argv, i))
      known_.try_emplace(argv[i].substr(secret.at, secret.size), secret);
  }
}

std::vector<Secret> Secrets::with_known_values(std::string_view text,
                                               std::vector<Secret> found) const {
  for (const auto& [value, secret] : known_) {
    if (value.size() < shortest_known_value) continue;
    for (size_t at = text.find(value); at != npos; at = text.find(value, at + value.size())) {
      const size_t end = at + value.size();
      // A password such as "postgres" is also a part of innocent names.
      const bool is_part = std::all_of(value.begin(), value.end(), is_letter) &&
                           ((at > 0 && is_word_character(text[at - 1])) ||
                            (end < text.size() && is_word_character(text[end])));
      if (!is_part) found.push_back({at, value.size(), secret.variable});
    }
  }
  // By place, and at one place the longest first.
  std::stable_sort(found.begin(), found.end(), [](const Secret& a, const Secret& b) {
    return std::tie(a.at, b.size) < std::tie(b.at, a.size);
  });
  std::vector<Secret> apart;
  for (Secret& secret : found) {
    if (!apart.empty() && secret.at < apart.back().at + apart.back().size) {
      apart.back().size = std::max(apart.back().size, secret.at + secret.size - apart.back().at);
      continue;
    }
    const auto known = known_.find(text.substr(secret.at, secret.size));
    if (known != known_.end() && known->second.is_in_environment)
      secret = {secret.at, secret.size, known->second.variable, true};
    apart.push_back(std::move(secret));
  }
  return apart;
}

std::vector<Secret> Secrets::in_text(std::string_view text) const {
  return with_known_values(text, find_named(text, false));
}

std::vector<Secret> Secrets::in_word(const Strings& argv, size_t index) const {
  const std::string& word = argv[index];
  std::string_view option = index > 0 ? argv[index - 1] : std::string_view();
  const bool is_script = is_one_of(option, {"-c", "-lc", "-ec", "/c", "/C", "-Command"});
  std::vector<Secret> found = find_named(word, !is_script);
  const bool takes_it = option.starts_with("--") || is_one_of(option, {"-password", "-token"});
  while (strip_prefix(option, "-")) continue;
  if (takes_it && !contains(option, "=") && !word.starts_with('-') && names_a_secret(option))
    add(word, word, option, found);
  return with_known_values(word, std::move(found));
}

std::string Secrets::masked(std::string_view text) const {
  return without(text, in_text(text));
}

Strings Secrets::masked(const Strings& argv) const {
  Strings words;
  for (size_t i = 0; i < argv.size(); ++i) words.push_back(without(argv[i], in_word(argv, i)));
  return words;
}

}  // namespace linkdoctor
