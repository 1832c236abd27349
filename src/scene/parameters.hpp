#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include <texwrap/scene.hpp>

namespace texwrap {

using Numbers = std::vector<double>;
using Names = std::vector<std::string>;
/// A parameter's value: a switch, numbers, a choice or a file, or names.
using Setting = std::variant<bool, Numbers, std::string, Names>;

/// The table of a scene file that holds the key: the top level, a [[wrap]], or [view].
enum class Scope { scene, wrap, view };
enum class Kind { flag, numbers, choice, file, names };

/// One row of the table behind the options, the scene file, the panel and the manual.
struct Parameter {
    /// The option without its dashes, and the scene file's key.
    std::string_view key;
    std::string_view label;
    std::string_view help;
    Scope scope = Scope::wrap;

    /// For numbers: their names, such as "x,y,z", and their range.
    std::string_view components;
    double least = -largest_wrap_value;
    double most = largest_wrap_value;
    std::vector<std::string_view> choices;
    /// Set where the value is fitted unless it is given.
    std::optional<Value> fitted;
    /// True if a change calls for a new fit, as a change of type does.
    bool reshapes = false;
    /// True if its numbers are in the mesh's unit.
    bool is_length = false;

    /// Set where the value does nothing to some wraps. `needs` then says what it takes, such as "a cylinder".
    bool (*applies)(const SceneWrap&) = nullptr;
    std::string_view needs;
    Kind kind = Kind::flag;
    /// For numbers: how many, and whether they are whole.
    int count = 0;
    bool whole = false;
    /// A row of Scope::wrap works on the scene's wrap with this index.
    std::function<Setting(const Scene&, std::size_t wrap)> get;
    std::function<void(Scene&, std::size_t wrap, const Setting&)> set;
};

std::span<const Parameter> parameters();
/// Null for an unknown key.
const Parameter* find_parameter(std::string_view key);

/// The type's choice that leaves it to be fitted.
inline constexpr std::string_view auto_type = "auto";

/// Throws Error, naming the key, for a value that the row does not allow.
void check_setting(const Parameter& parameter, const Setting& setting);
/// Checks a value, and sets it as the user's own.
void assign(Scene& scene, std::size_t wrap, const Parameter& parameter, const Setting& setting);

/// Reads a choice, a file, or numbers with commas between them. Empty if the text has the wrong form.
std::optional<Setting> parse_setting(const Parameter& parameter, std::string_view text);
/// What parse_setting takes, such as "x,y,z" or "object, world, camera".
std::string allowed_text(const Parameter& parameter);
/// The shortest text that gives the number back exactly.
std::string number_text(double number);
/// As the row keeps it: a float, or for an origin far out a double.
std::string number_text(const Parameter& parameter, double number);
/// With commas between them.
std::string numbers_text(const Parameter& parameter, const Numbers& numbers);

/// The nearest number that the row allows.
float within_range(std::string_view key, float number);

/// The choice that a row shows for a wrap, such as "cylinder" for "type".
std::string choice_of(const Scene& scene, std::size_t wrap, std::string_view key);
/// The row's help, made particular to the wrap's type where that matters.
std::string help_for(const Parameter& parameter, const Wrap& wrap);

}  // namespace texwrap
