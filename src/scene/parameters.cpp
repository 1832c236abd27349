#include "scene/parameters.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "core/lists.hpp"
#include "core/text.hpp"
#include "wrap/wrap_types.hpp"

namespace texwrap {
namespace {

std::optional<double> parse_number(std::string_view text) {
    text.remove_prefix(std::min(text.size(), text.find_first_not_of(" +")));
    text = text.substr(0, text.find_last_not_of(' ') + 1);
    return real_in<double>(text);
}

bool is_choice(const Parameter& parameter, std::string_view text) {
    return contains(parameter.choices, text);
}

void check_numbers(const Parameter& parameter, const Numbers& numbers) {
    if (static_cast<int>(numbers.size()) != parameter.count) {
        throw Error(
            fmt::format("{} takes {} ({})", parameter.key,
                        parameter.count == 1 ? "one number" : fmt::format("{} numbers", parameter.count),
                        parameter.components));
    }
    const auto least = static_cast<float>(parameter.least);
    const auto most = static_cast<float>(parameter.most);
    for (const double number : numbers) {
        // Compared as floats, so that a limit that was stored passes again.
        const auto stored = static_cast<float>(std::clamp(number, -1e38, 1e38));
        if (stored >= least && stored <= most && (!parameter.whole || number == std::round(number))) continue;
        throw Error(fmt::format("{} holds {}, but must be a {}number from {} to {}", parameter.key, number,
                                parameter.whole ? "whole " : "", least, most));
    }
}

}  // namespace

const Parameter* find_parameter(std::string_view key) {
    for (const Parameter& parameter : parameters()) {
        if (parameter.key == key) return &parameter;
    }
    return nullptr;
}

bool is_default(const Scene& scene, std::size_t wrap, const Parameter& parameter) {
    static const Scene defaults;
    return parameter.optional != nullptr ? !(scene.wraps[wrap].*parameter.optional)
                                         : parameter.get(scene, wrap) == parameter.get(defaults, 0);
}

void check_setting(const Parameter& parameter, const Setting& setting) {
    if (parameter.kind == Kind::numbers) check_numbers(parameter, std::get<Numbers>(setting));
    if (parameter.kind == Kind::choice && !is_choice(parameter, std::get<std::string>(setting))) {
        throw Error(fmt::format("{} is \"{}\", but must be one of {}", parameter.key,
                                std::get<std::string>(setting), allowed_text(parameter)));
    }
}

void assign(Scene& scene, std::size_t wrap, const Parameter& parameter, const Setting& setting) {
    check_setting(parameter, setting);
    if (parameter.fitted == Value::type && std::get<std::string>(setting) == auto_type) {
        return ask_for_auto(scene.wraps[wrap]);
    }
    parameter.set(scene, wrap, setting);
    if (parameter.fitted == Value::texture_scale) scene.wraps[wrap].lacks_aspect = false;
    if (parameter.fitted) {
        scene.wraps[wrap].given.insert(*parameter.fitted);
        scene.wraps[wrap].unfitted.erase(*parameter.fitted);
    }
}

std::optional<Setting> parse_setting(const Parameter& parameter, std::string_view text) {
    if (parameter.kind == Kind::choice && !is_choice(parameter, text)) return {};
    if (parameter.kind != Kind::numbers) return std::string(text);
    Numbers numbers;
    for (std::size_t start = 0; start <= text.size();) {
        const std::size_t end = std::min(text.find(',', start), text.size());
        const std::optional<double> number = parse_number(text.substr(start, end - start));
        if (!number) return {};
        numbers.push_back(*number);
        start = end + 1;
    }
    if (static_cast<int>(numbers.size()) != parameter.count) return {};
    return numbers;
}

std::string allowed_text(const Parameter& parameter) {
    switch (parameter.kind) {
        case Kind::numbers: return std::string(parameter.components);
        case Kind::choice: return fmt::format("{}", fmt::join(parameter.choices, ", "));
        case Kind::file: return "FILE";
        case Kind::names: return "NAME";
        case Kind::flag: break;
    }
    return "";
}

std::string number_text(double number) {
    const auto narrow = static_cast<float>(number);
    std::string text = fmt::format("{}", narrow);
    // Text is read as a double first, and rounding twice can miss a float by one step.
    const bool comes_back = narrow == number && static_cast<float>(*parse_number(text)) == narrow;
    return comes_back ? text : fmt::format("{}", number);
}

std::string number_text(const Parameter& parameter, double number) {
    const bool is_double = parameter.fitted == Value::origin && std::abs(number) >= far_coordinate;
    return is_double ? fmt::format("{}", number) : number_text(number);
}

std::string numbers_text(const Parameter& parameter, const Numbers& numbers) {
    std::string text;
    for (const double number : numbers) text += (text.empty() ? "" : ",") + number_text(parameter, number);
    return text;
}

float within_range(std::string_view key, float number) {
    return std::clamp(number, static_cast<float>(find_parameter(key)->least),
                      static_cast<float>(find_parameter(key)->most));
}

std::string choice_of(const Scene& scene, std::size_t wrap, std::string_view key) {
    return std::get<std::string>(find_parameter(key)->get(scene, wrap));
}

std::string help_for(const Parameter& parameter, const Wrap& wrap) {
    const TypeHelp& help = row_of(wrap).help;
    switch (parameter.fitted.value_or(Value::frame)) {
        case Value::type: return std::string(help.type);
        case Value::origin: return std::string(help.origin);
        case Value::direction: return std::string(help.direction);
        case Value::up: return std::string(help.up);
        case Value::texture_origin: return std::string(help.texture_origin);
        case Value::texture_scale: return std::string(help.texture_scale);
        default: return std::string(parameter.help);
    }
}

}  // namespace texwrap
