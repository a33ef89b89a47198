// In an MSVC name a digit repeats an earlier name or parameter, and LLVM's demangler spells each
// template out while it is still parsing. So the size must be known first. This walks the same
// grammar but only counts, and takes each digit for the largest thing that it could stand for.
#include "common/strings.h"
#include "parsers/symbols/expansion.h"

#include <utility>

namespace linkdoctor {
namespace {

class Sizer {
 public:
  explicit Sizer(std::string_view name) : rest_(name) {}

  // In letters of the mangled name, with every repeat written out. Nothing if it is not understood.
  std::optional<double> size() {
    symbol();
    return failed_ ? std::nullopt : std::optional(size_);
  }

 private:
  // Each template's arguments have back references of their own.
  struct Referents {
    double name = 0;
    double parameter = 0;
  };

  bool take(std::string_view prefix) {
    if (failed_ || !strip_prefix(rest_, prefix)) return false;
    size_ += static_cast<double>(prefix.size());
    return true;
  }

  char next() {
    failed_ |= rest_.empty();
    const char c = failed_ ? '\0' : rest_[0];
    take({&c, 1});
    return c;
  }

  bool take_any(std::string_view letters) {
    return !rest_.empty() && contains(letters, rest_.substr(0, 1)) && next() != '\0';
  }

  bool take_digit() { return take_any("0123456789"); }
  bool goes_on_until(std::string_view end) { return !take(end) && !failed_; }

  void word() {
    while (goes_on_until("@")) next();
  }

  void numbers(int count) {
    for (int i = 0; i < count; ++i) {
      take("?");
      if (!take_digit()) word();
    }
  }

  // Returns whether it is one of the tables and descriptors, which have no ordinary encoding.
  bool special_symbol() {
    if (take("?_C@") || take("?@")) return true;  // A string, and a hash.
    if (take("?_R0")) {
      type();
    } else if (take("?_R1")) {
      numbers(4);
      scopes();
    } else if (take("?_R2") || take("?_R3") || take("?_B") || take("?__J") || take("?_9")) {
      scopes();
    } else if (take("?_7") || take("?_8") || take("?_S") || take("?_R4")) {
      scopes();
      next();
      next();
      if (!take("@")) type_name();
    } else {
      return false;
    }
    return true;
  }

  void symbol() {
    failed_ |= !take("?");
    if (special_symbol()) return;
    // The initializer of a static member holds that member's whole name.
    const bool holds_variable = take("?__E?") || take("?__F?");
    if (!holds_variable && !take("?__E")) take("?__F");
    const bool is_structor = starts_with_any(rest_, {"?0", "?1", "?$?0", "?$?1"});
    const bool is_conversion = starts_with_any(rest_, {"?B", "?$?B"});
    const double start = size_;
    first_name();
    scopes();
    if (is_structor) size_ += size_ - start;  // The class is printed twice.
    encoding();
    if (is_conversion) size_ += size_ - start;  // So is the type.
    if (holds_variable && take("@@")) encoding();
  }

  void encoding() {
    if (take_any("01234")) {
      type();
      take_any("E");
      qualifiers();
      return;
    }
    take("$$J0");
    if (take("9")) return;
    const char kind = next();
    if (kind == '$') {
      const int offsets = take("R") ? 4 : 2;
      next();
      numbers(offsets);
    } else if (contains("GHOPWX", {&kind, 1})) {
      numbers(1);
    }
    function(!contains("CDKLSTYZ", {&kind, 1}));
  }

  void qualifiers() {
    while (take_any("EIF")) continue;
    if (take_any("QRST")) {
      type_name();
    } else {
      next();
    }
  }

  void function(bool has_this) {
    if (has_this) {
      while (take_any("EIFGH")) continue;
      next();
    }
    next();  // The calling convention.
    if (!take("@")) type();
    for (bool more = !take("X"); more && !take("Z") && goes_on_until("@");) {
      const double start = size_;
      if (take_digit()) {
        size_ += referents_.parameter;
      } else {
        type();
        referents_.parameter = std::max(referents_.parameter, size_ - start);
      }
    }
    if (!take("_E")) next();
  }

  void type() {
    if (take("?") && !take_any("ABCD")) return custom_type();
    if (take("$$C")) next();
    if (take_any("TUV") || take("W4")) return type_name();
    if (take_any("ABPQRS") || take("$$Q") || take("$$R")) return pointee();
    if (take("$$A6")) return function(false);
    if (take("$$A8@@")) return function(true);
    if (take("?")) return custom_type();
    if (take("Y")) {
      const char digit = next();
      failed_ |= !is_digit(digit);
      numbers(digit - '0' + 1);
      return failed_ ? void() : type();
    }
    if (!take("$$")) take("_");
    const char letter = next();
    failed_ |= !is_letter(letter);
  }

  void custom_type() {
    name();
    failed_ |= !take("@");
  }

  void pointee() {
    if (take("6")) return function(false);
    if (take("8")) {
      type_name();
      return function(true);
    }
    qualifiers();
    if (!failed_) type();
  }

  void template_argument() {
    if (take("$S") || take("$$V") || take("$$$V") || take("$$Z")) return;
    if (take("$M")) {  // An `auto` parameter: its type, then its value without the $.
      type();
      return take("0") ? numbers(1) : void(failed_ = true);
    }
    if (take("$$Y")) return type_name();
    if (take("$0")) return numbers(1);
    if (take("$F")) return numbers(2);
    if (take("$G")) return numbers(3);
    for (const auto& [prefix, offsets] :
         {std::pair("$1", 0), {"$E", 0}, {"$H", 1}, {"$I", 2}, {"$J", 3}}) {
      if (!take(prefix)) continue;
      const double start = size_;
      if (rest_.starts_with('?')) symbol();
      referents_.name = std::max(referents_.name, size_ - start);
      return numbers(offsets);
    }
    take("$$B");
    type();
  }

  void name() {
    const double start = size_;
    if (take_digit()) {
      size_ += referents_.name;
      return;
    }
    if (take("?$")) {
      const Referents outer = std::exchange(referents_, {});
      if (!failed_) first_name();
      while (goes_on_until("@")) template_argument();
      referents_ = outer;
    } else {
      word();
    }
    referents_.name = std::max(referents_.name, size_ - start);
  }

  // It may be an operator's code.
  void first_name() {
    if (rest_.starts_with("?$") || !take("?")) return name();
    if (take("__K")) return word();
    if (!take("__")) take("_");
    next();
  }

  // "?1?" or "?BA@?", and then the function that the name is local to.
  bool starts_local_scope() const {
    const size_t end = rest_.find('?', 1);
    if (!rest_.starts_with('?') || end == std::string_view::npos) return false;
    const std::string_view number = rest_.substr(1, end - 1);
    return number.size() == 1
               ? is_digit(number[0]) || number == "@"
               : number.ends_with('@') && number[0] != 'A' &&
                     number.find_first_not_of("ABCDEFGHIJKLMNOP") == number.size() - 1;
  }

  void scopes() {
    while (goes_on_until("@")) {
      if (!starts_local_scope()) {
        name();
        continue;
      }
      next();
      numbers(1);
      next();
      symbol();
    }
  }

  void type_name() {
    name();
    scopes();
  }

  std::string_view rest_;
  double size_ = 0;
  Referents referents_;
  bool failed_ = false;
};

}  // namespace

bool msvc_name_expands_too_far(std::string_view name) {
  // No digit can do more than double what came before it.
  auto worst = static_cast<double>(name.size());
  for (const char letter : name) worst *= is_digit(letter) ? 2 : 1;
  return worst > largest_expansion && Sizer(name).size().value_or(worst) > largest_expansion;
}

}  // namespace linkdoctor
