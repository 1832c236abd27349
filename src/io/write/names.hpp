#pragma once

#include <map>
#include <set>
#include <string>
#include <string_view>

namespace texwrap::writing {

/// A short name of ASCII letters, digits and underscores (and `also`, past the first letter), or else
/// `fallback`.
std::string plain_name(std::string_view name, std::string_view fallback, std::string_view also = "");

/// The name without what would end or continue a line, or start a comment, in an OBJ or MTL file.
std::string one_line_name(std::string_view name, std::string_view fallback);

/// Hands out names that differ from each other in more than letter case, by numbering the later ones.
class UniqueNames {
public:
    std::string take(const std::string& wanted, std::string_view ending = "");

private:
    std::set<std::string> taken_;
    std::map<std::string, int> last_number_;
};

}  // namespace texwrap::writing
