#include "parsers/sources/matching.h"

namespace linkdoctor {
namespace {

std::string_view identifier_in(std::string_view name) {
  strip_prefix(name, "~");
  return name.starts_with("operator") && (name.size() == 8 || !is_word_character(name[8]))
             ? name.substr(0, 8)
             : name.substr(0, name.find('['));
}

// v2, __cxx11 and lts_20230125 are inline namespaces, which a source need not write.
bool may_be_inline(std::string_view name) {
  return name.starts_with("__") || (!name.empty() && is_digit(name.back()));
}

Likeness compare_scopes(const Strings& written, const Strings& linked, bool may_hide_some) {
  if (written == linked) return Likeness::same;
  auto next = written.begin();
  for (const std::string& name : linked) {
    // A namespace's name may itself be a macro.
    const bool is_it = next != written.end() &&
                       (*next == name || (contains(*next, "NAMESPACE") || next->ends_with("_NS")));
    if (is_it) {
      ++next;
    } else if (!may_hide_some && !may_be_inline(name)) {
      return Likeness::other;
    }
  }
  return next == written.end() ? Likeness::perhaps : Likeness::other;
}

}  // namespace

std::string identifier_of(const Symbol& symbol) {
  return std::string(identifier_in(symbol.base));
}

std::string_view identifier_of(const Entity& entity) {
  return identifier_in(entity.name);
}

SymbolMatcher::SymbolMatcher(const Symbol& symbol, std::function<bool(const std::string&)> is_class)
    : symbol_(symbol),
      is_class_(std::move(is_class)),
      name_(replace_all(symbol.base, " ", "")),
      scope_(split(symbol.scope, ':')),
      parameters_(parameter_types(symbol.parameters)) {}

bool SymbolMatcher::is_its_class(const Entity& entity, const Outline& file) const {
  Strings linked = scope_;
  if (symbol_.is_of_class()) linked.push_back(name_);
  if (entity.kind != Entity::Kind::type || linked.empty() || entity.name != linked.back())
    return false;
  linked.pop_back();
  return compare_scopes(entity.scope, linked, file.opens_hidden_scopes) != Likeness::other;
}

Likeness SymbolMatcher::compare(const Entity& entity, const Outline& file) const {
  if (entity.name != name_ || entity.kind == Entity::Kind::type || symbol_.is_of_class())
    return Likeness::other;
  // extern "C" may stand in any namespace.
  if (!symbol_.is_cxx() && entity.is_qualified) return Likeness::other;
  if (!symbol_.is_cxx()) return entity.scope.empty() ? Likeness::same : Likeness::perhaps;
  const bool is_variable = entity.kind == Entity::Kind::variable;
  if (is_variable != (symbol_.kind == SymbolKind::data)) return Likeness::other;
  // `using namespace` lets Class::name be written short, but puts no new function anywhere.
  const bool ends_alike =
      !entity.scope.empty() && !scope_.empty() && entity.scope.back() == scope_.back();
  const Likeness scope =
      compare_scopes(entity.scope, scope_, file.opens_hidden_scopes && ends_alike);
  if (scope == Likeness::other || is_variable) return scope;
  return std::min(scope, compare_parameters(entity));
}

Likeness SymbolMatcher::compare_parameters(const Entity& entity) const {
  if (entity.is_const != contains(symbol_.qualifiers, "const")) return Likeness::other;
  if (entity.is_template) {
    const bool has_pack = !entity.parameters.empty() && entity.parameters.back().is_intricate;
    const bool fits = has_pack || entity.parameters.size() == parameters_.size();
    return fits && symbol_.is_template ? Likeness::perhaps : Likeness::other;
  }
  if (entity.parameters.size() != parameters_.size()) return Likeness::other;
  Likeness least = Likeness::same;
  for (size_t i = 0; i < parameters_.size(); ++i)
    least = std::min(least, compare(entity.parameters[i], parameters_[i]));
  return least;
}

Likeness SymbolMatcher::compare(const ParameterType& written, const ParameterType& linked) const {
  if (written.is_intricate || linked.is_intricate)
    return written.is_built_in && !written.is_intricate ? Likeness::other : Likeness::perhaps;
  if (written.name == linked.name || "basic_" + written.name == linked.name) {
    const bool is_same = written.pointers == linked.pointers &&
                         written.is_const == linked.is_const &&
                         written.is_reference == linked.is_reference;
    return is_same ? Likeness::same : Likeness::other;
  }
  // Anything else may be a typedef, which can add a pointer but not take one away.
  const bool is_std_class = written.is_from_std && !written.name.ends_with("_t");
  const bool is_other =
      written.is_built_in || is_class_(written.name) || (is_std_class && !linked.is_from_std) ||
      written.pointers > linked.pointers || (written.is_reference && !linked.is_reference);
  return is_other ? Likeness::other : Likeness::perhaps;
}

}  // namespace linkdoctor
