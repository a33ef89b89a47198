// Itanium names. Back references make the parsed name a graph with shared nodes, which stays small;
// only printing writes each repeat out. So LLVM's parser is run with an allocator that adds up what
// would be printed. Where it is missing or fails, a cruder bound is taken from the letters alone.
// Sizes are doubles, since they can outgrow any integer.
#include "parsers/symbols/expansion.h"

#ifdef LINKDOCTOR_WITH_LLVM
#include <llvm/Demangle/ItaniumDemangle.h>
#endif

#include <deque>
#include <map>
#include <memory>
#include <type_traits>
#include <unordered_map>
#include <vector>

#include "common/strings.h"

namespace linkdoctor {
namespace {

constexpr size_t longest_harmless_name = 100;
constexpr size_t harmless_expansions = 2;

#ifdef LINKDOCTOR_WITH_LLVM
namespace itanium = llvm::itanium_demangle;

// The allocator of LLVM's parser. It sees each node made from its children, and so can count how
// many nodes and letters printing it would visit.
class NodeCounter {
 public:
  void reset() {}

  template <typename Node, typename... Arguments>
  Node* makeNode(Arguments&&... arguments) {
    double count = (1.0 + ... + count_of(arguments));
    // What is expanded is printed once for each element of a pack, and expansions nest.
    if constexpr (std::is_same_v<Node, itanium::ParameterPackExpansion> ||
                  std::is_same_v<Node, itanium::SizeofParamPackExpr> ||
                  std::is_same_v<Node, itanium::FoldExpr>)
      count *= largest_pack_;
    if constexpr (std::is_same_v<Node, itanium::TemplateArgumentPack>)
      largest_pack_ = std::max(largest_pack_, static_cast<double>((arguments.size() + ...)));
    const auto node = std::make_shared<Node>(std::forward<Arguments>(arguments)...);
    nodes_.push_back(node);
    counts_[node.get()] = count;
    return node.get();
  }

  // The parser constructs in what it gets, so even an empty array needs an address.
  void* allocateNodeArray(size_t size) { return arrays_.emplace_back(size + 1).data(); }

  template <typename Part>
  double count_of(const Part& part) {
    double count = 0;
    if constexpr (std::is_convertible_v<Part, const itanium::Node*>) {
      count = counts_[part];
    } else if constexpr (std::is_same_v<Part, itanium::NodeArray>) {
      for (const itanium::Node* node : part) count += counts_[node];
    } else if constexpr (requires { part.size(); }) {
      count = static_cast<double>(part.size());
    }
    return count;
  }

 private:
  std::vector<std::shared_ptr<void>> nodes_;
  std::deque<std::vector<itanium::Node*>> arrays_;
  std::unordered_map<const itanium::Node*, double> counts_;
  double largest_pack_ = 1;
};

#endif

// Dp and sp expand a pack.
size_t count_expansions(std::string_view name) {
  size_t count = 0;
  for (size_t at = 1; at < name.size(); ++at)
    count += name[at] == 'p' && (name[at - 1] == 'D' || name[at - 1] == 's') ? 1 : 0;
  return count;
}

// Without parsing. A back reference, such as S_ or S1A_, repeats a part that came before it. Parts
// are numbered in order, so none is larger than the name was when it, or a later one, was first
// referred to. A template parameter, T_ or T0_, may be anything so far.
double worst_expansion(std::string_view name) {
  std::map<long, double> sizes;
  double size = 0;
  char kind = '\0';
  long number = 0;
  for (const char letter : name) {
    size += 1;
    if (letter == '_' && kind == 'T') size *= 2;
    if (letter == '_' && kind == 'S') {
      const auto later = sizes.lower_bound(number);
      size += (later != sizes.end() ? later : sizes.emplace(number, size).first)->second;
    }
    if (letter == 'S' || letter == 'T') {
      // Behind another S it may also be a digit of that one's number.
      kind = kind == '\0' ? letter : 'T';
      number = 0;
    } else if (is_digit(letter) || (letter >= 'A' && letter <= 'Z')) {
      number = std::min<long>(number, 1 << 20) * 37 + 1 +
               (is_digit(letter) ? letter - '0' : letter - 'A' + 10);
    } else {
      kind = '\0';
    }
  }
  return size;
}

}  // namespace

bool itanium_name_expands_too_far(std::string_view name) {
  const size_t expansions = count_expansions(name);
  if (name.size() <= longest_harmless_name && expansions <= harmless_expansions) return false;
#ifdef LINKDOCTOR_WITH_LLVM
  itanium::ManglingParser<NodeCounter> parser(name.data(), name.data() + name.size());
  // The C++ runtime's demangler accepts some names that this parser does not.
  if (const itanium::Node* root = parser.parse())
    return parser.ASTAllocator.count_of(root) > largest_expansion;
#endif
  double worst = worst_expansion(name);
  for (size_t i = harmless_expansions; i < expansions; ++i)
    worst *= static_cast<double>(name.size());
  return worst > largest_expansion;
}

}  // namespace linkdoctor
