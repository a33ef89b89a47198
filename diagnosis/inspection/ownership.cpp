// An undefined crc32 may call for -lz, or for the project's own crc32.c. Both would link, and only
// one gives the right program. The best evidence is what the callers were compiled against: whether
// this link's sources include the library's header, and whether the project has a copy of it.
//
// A definition in a source that is not built yet makes the symbol the project's; `rival_of` says
// when that is in doubt. A spare for systems whose C library lacks the function does not. With no
// definition at all, the symbol is still the project's if the project builds that library itself.
#include "diagnosis/inspection/ownership.h"

#include "common/glob.h"
#include "common/paths.h"
#include "diagnosis/inspection/path_roles.h"
#include "diagnosis/inspection/project_tree.h"

namespace linkdoctor {
namespace {

constexpr size_t most_promises = 64;

// libc, libm and their like have no package of their own to install.
bool comes_with_the_system(const Library& library) {
  const auto packages = {"apt", "conda", "vcpkg", "brew", "pip"};
  return is_one_of(library.value("family"), {"c-runtime", "c++-runtime"}) ||
         std::all_of(packages.begin(), packages.end(),
                     [&](const char* key) { return library.value(key).empty(); });
}

bool is_header_of(const Library& library, const std::string& path) {
  const Strings& globs = library.values("headers");
  return std::any_of(globs.begin(), globs.end(),
                     [&](const std::string& glob) { return glob_matches("*/" + glob, path); });
}

std::string plain_name_of(const Entity& entity) {
  return entity.scope.empty() ? entity.name : join(entity.scope, "::") + "::" + entity.name;
}

}  // namespace

bool Ownership::may_be_in_this_link(const SourceFile& file) {
  return is_header_name(file.path) || project_.input_from(file) != nullptr;
}

Ownership::Header Ownership::header_of(const Library& library) {
  const auto [known, is_new] = headers_.try_emplace(&library, Header::unused);
  if (!is_new) return known->second;
  const auto users = project_.sources().includers_of(library.values("headers"));
  const auto is_in_this_link = [&](const std::pair<const SourceFile*, std::string>& user) {
    return may_be_in_this_link(*user.first);
  };
  if (std::none_of(users.begin(), users.end(), is_in_this_link)) return Header::unused;
  const auto& files = project_.sources().files();
  const auto is_copy = [&](const SourceFile& file) { return is_header_of(library, file.path); };
  return known->second =
             std::any_of(files.begin(), files.end(), is_copy) ? Header::own : Header::installed;
}

bool Ownership::uses_installed_header(const Library& library, const Symbol& symbol) {
  if (!library.values("headers").empty()) return header_of(library) == Header::installed;
  // The C library's headers are not in the table. A caller must have got a declaration somewhere.
  const auto is_in_this_link = [&](const Site& site) { return may_be_in_this_link(*site.file); };
  const std::vector<Site>& own = project_.sites(symbol).declarations;
  return comes_with_the_system(library) && std::none_of(own.begin(), own.end(), is_in_this_link);
}

bool Ownership::defines(const Symbol& symbol, const Library* library) {
  const bool is_runtime = library != nullptr && comes_with_the_system(*library);
  const auto is_meant = [&](const Site& site) {
    const std::string& path = site.file->path;
    // Many projects carry a function of the C library's, for systems that lack it.
    const bool is_spare = site.entity->is_conditional || is_fallback(project_.from_top(path));
    if (site.entity->is_internal || (is_spare && is_runtime)) return false;
    // In a header it gives no symbol, which is as it should be where a library's header has it.
    if (!site.is_linkable())
      return library != nullptr && !is_runtime && header_of(*library) == Header::unused;
    if (project_.input_from(*site.file) == nullptr) return true;
    // It was compiled and gave no such symbol: an #if left it out, or it is a C++ namesake.
    if (library == nullptr) return symbol.is_cxx() || path.ends_with(".c");
    return is_spare ? header_of(*library) == Header::unused
                    : !uses_installed_header(*library, symbol);
  };
  const std::vector<Site>& own = project_.sites(symbol).definitions;
  return std::any_of(own.begin(), own.end(), is_meant);
}

// A project may have a library's header alone, or a few of its functions. It has the library if it
// defines a good part of what that header declares.
bool Ownership::has_own_version(const Symbol& symbol, const Library& library) {
  const OwnSites& own = project_.sites(symbol);
  const std::vector<Site>& declared = own.declarations.empty() ? own.classes : own.declarations;
  const auto header = std::find_if(declared.begin(), declared.end(), [&](const Site& site) {
    return is_header_of(library, site.file->path);
  });
  if (header == declared.end()) return false;
  const auto [known, is_new] = own_versions_.try_emplace({header->file, &library}, false);
  if (!is_new) return known->second;
  std::vector<const Entity*> promised;
  Strings identifiers;
  for (const Entity& entity : header->file->outline->entities) {
    if (promised.size() == most_promises) break;
    if (entity.is_definition || &entity == header->entity ||
        table_.by_symbol(parse_symbol(plain_name_of(entity)), project_.link().family()) != &library)
      continue;
    promised.push_back(&entity);
    identifiers.emplace_back(identifier_of(entity));
  }
  Sources& sources = project_.sources();
  sources.search_for(identifiers);
  const auto kept = std::count_if(promised.begin(), promised.end(), [&](const Entity* entity) {
    const std::vector<Site>& namesakes = sources.named(std::string(identifier_of(*entity)));
    return std::any_of(namesakes.begin(), namesakes.end(), [&](const Site& site) {
      return site.is_linkable() && site.entity->is_qualified == entity->is_qualified &&
             !is_beside_product(project_.from_top(site.file->path));
    });
  });
  return known->second = kept > 0 && static_cast<size_t>(kept) * 4 >= promised.size();
}

bool Ownership::is_projects(const Symbol& symbol) {
  const Link& link = project_.link();
  const Library* library = table_.by_symbol(symbol, link.family());
  if (defines(symbol, library)) return true;
  if (library == nullptr || comes_with_the_system(*library)) return false;
  const auto is_own_build = [&](const LinkInput& input) {
    return !input.is_object() && !input.path.empty() && library->has_file(input.path) &&
           project_.builds(input.path);
  };
  return std::any_of(link.inputs().begin(), link.inputs().end(), is_own_build) ||
         has_own_version(symbol, *library);
}

std::vector<Site> Ownership::doubtful_sites(const Symbol& symbol) {
  std::vector<Site> sites = project_.sites(symbol).fakes;
  std::erase_if(sites, [&](const Site& site) {
    const std::string path = project_.from_top(site.file->path);
    return is_for_tests(path) || !is_beside_product(path);
  });
  if (sites.empty()) return {};
  const Library* library = table_.by_symbol(symbol, project_.link().family());
  const bool is_open = library != nullptr && !comes_with_the_system(*library) &&
                       header_of(*library) == Header::unused;
  return is_open ? sites : std::vector<Site>();
}

const Library* Ownership::rival_of(const Symbol& symbol) {
  const Library* library = table_.by_symbol(symbol, project_.link().family());
  const std::vector<Site>& unlinked = project_.sites(symbol).unlinked;
  if (library == nullptr || unlinked.empty() || !uses_installed_header(*library, symbol))
    return nullptr;
  const auto belongs_here = [&](const Site& site) {
    return has_whole_word(to_lower(project_.from_top(site.file->path)), library->value("id")) ||
           !project_.inputs_beside(*site.file).empty();
  };
  return std::any_of(unlinked.begin(), unlinked.end(), belongs_here) ? nullptr : library;
}

}  // namespace linkdoctor
