#include <texwrap/create_wrap.hpp>

#include <array>
#include <cmath>

#include <fmt/format.h>

#include "wrap/call/tokens.hpp"
#include "wrap/wrap_types.hpp"

namespace texwrap {
namespace {

using call::Token;
using call::Tokens;

constexpr std::size_t longest_text = 1 << 20;
/// The names in Microsoft's declaration. The 13 numbers follow the type and the frame.
constexpr std::array<std::string_view, 15> argument_names{"type", "ref", "ox", "oy", "oz", "dx", "dy", "dz",
                                                          "ux",   "uy",  "uz", "ou", "ov", "su", "sv"};
constexpr std::size_t first_number = 2;
/// In the order of WrapType, whose first numbers are Direct3D's.
std::vector<std::string_view> call_constants() {
    std::vector<std::string_view> constants;
    for (const TypeRow& row : type_rows()) {
        if (!row.call_constant.empty()) constants.push_back(row.call_constant);
    }
    return constants;
}

bool has_any(Tokens tokens, std::initializer_list<std::string_view> choices) {
    return std::ranges::any_of(tokens, [&](const Token& token) { return token.is(choices); });
}

/// The token that an argument ends in, inside any casts and parentheses.
const Token& last_word(Tokens argument) {
    while (argument.size() > 1 && argument.back().is({")"})) argument = argument.first(argument.size() - 1);
    return argument.back();
}

struct Call {
    /// From after the opening parenthesis to the end of the text.
    Tokens tail;
    /// C passes the interface as a first argument, through lpVtbl or a macro.
    bool passes_interface = false;
};

std::vector<Call> calls_in(Tokens tokens) {
    std::vector<Call> calls;
    for (std::size_t i = 0; i + 1 < tokens.size(); ++i) {
        if (!tokens[i].text.ends_with("createwrap")) continue;
        // As in (*p->lpVtbl->CreateWrap)(p, ...).
        const std::size_t open = i + (tokens[i + 1].is({")"}) ? 2 : 1);
        if (open == tokens.size() || !tokens[open].is({"("})) continue;
        const bool through_table = i >= 2 && tokens[i - 2].is({"lpvtbl"});
        calls.push_back(
            {tokens.subspan(open + 1), through_table || tokens[i].text.starts_with("idirect3drm")});
    }
    return calls;
}

std::vector<Tokens> split_arguments(Tokens tail) {
    std::vector<Tokens> arguments;
    std::size_t start = 0;
    int depth = 0;
    for (std::size_t i = 0; i < tail.size(); ++i) {
        if (depth == 0 && tail[i].is({",", ")"})) {
            if (i > 0 || tail[i].is({","})) arguments.push_back(tail.subspan(start, i - start));
            if (tail[i].is({")"})) return arguments;
            start = i + 1;
        }
        if (tail[i].is({"("})) ++depth;
        if (tail[i].is({")"})) --depth;
    }
    throw Error("the CreateWrap call has no closing parenthesis");
}

/// The arguments of argument_names, without the interface before them and the new wrap after them.
std::vector<Tokens> arguments_of(const Call& call) {
    std::vector<Tokens> arguments = split_arguments(call.tail);
    const std::size_t wanted = argument_names.size();
    const auto is_word = [](Tokens argument) {
        return !argument.empty() && last_word(argument).kind != Token::Kind::number;
    };
    const bool has_both = arguments.size() == wanted + 2 && is_word(arguments[0]) &&
                          !arguments[0].front().text.starts_with("d3drmwrap_");
    if (!arguments.empty() && (call.passes_interface || has_both)) arguments.erase(arguments.begin());
    if (!arguments.empty() && is_word(arguments.back()) &&
        (arguments.size() > wanted || has_any(arguments.back(), {"&", "@"}))) {
        arguments.pop_back();
    }
    if (arguments.size() != wanted) {
        throw Error(
            fmt::format("CreateWrap takes {} arguments ({}) besides the new wrap, but this call has {}",
                        wanted, fmt::join(argument_names, ", "), arguments.size()));
    }
    return arguments;
}

WrapType type_of(Tokens argument) {
    const std::vector<std::string_view> type_constants = call_constants();
    // A choice between constants depends on something that is not known here.
    for (std::size_t type = 0; type < type_constants.size() && !has_any(argument, {"?", ","}); ++type) {
        if (last_word(argument).text == call::tokenize(type_constants[type]).front().text) {
            return WrapType(type);
        }
    }
    const std::string choices =
        fmt::format("it must be one of {}, or 0 to 5", fmt::join(type_constants, ", "));
    if (last_word(argument).kind != Token::Kind::number) throw Error(choices);
    const double number = call::evaluate(argument).value;
    if (number < 0 || number >= type_constants.size() || number != std::trunc(number)) throw Error(choices);
    return WrapType(static_cast<int>(number));
}

Frame frame_of(Tokens argument, Notices& notices) {
    const Token& word = last_word(argument);
    // Frames(0) is an element of an array.
    const bool is_zero = word.is({"0", "0l", "0&"}) && argument.front().kind != Token::Kind::name;
    if (is_zero || word.is({"null", "nullptr", "nothing", "nil"})) return Frame::object;
    notices.push_back(
        fmt::format("The reference frame {} is taken to be the camera.", call::quoted(argument)));
    return Frame::camera;
}

double number_of(Tokens argument, std::string_view name, bool may_be_c, Notices& notices) {
    const call::Evaluated result = call::evaluate(argument);
    const auto value = static_cast<float>(std::clamp(result.value, -1e30, 1e30));
    if (!(std::abs(value) <= largest_wrap_value)) {
        throw Error(fmt::format("it must be a number from -{0} to {0}", largest_wrap_value));
    }
    if (result.c_would_truncate && may_be_c) {
        notices.push_back(
            fmt::format("{} = {} is taken as {}, though C would truncate the division of integers.", name,
                        call::quoted(argument), value));
    }
    return result.value;
}

/// Every argument that is at fault is reported at once, since old code often has several variables.
Wrap wrap_of(const std::vector<Tokens>& arguments, bool may_be_c, Notices& notices) {
    WrapType type = WrapType::flat;
    Frame frame = Frame::object;
    std::array<double, argument_names.size() - first_number> n{};
    std::vector<std::string> faults;
    for (std::size_t i = 0; i < arguments.size(); ++i) {
        if (arguments[i].empty()) {
            faults.push_back(fmt::format("argument {} is empty", argument_names[i]));
            continue;
        }
        try {
            if (i == 0) type = type_of(arguments[i]);
            if (i == 1) frame = frame_of(arguments[i], notices);
            if (i >= first_number) {
                n[i - first_number] = number_of(arguments[i], argument_names[i], may_be_c, notices);
            }
        } catch (const Error& error) {
            faults.push_back(fmt::format("argument {} is {}: {}", argument_names[i],
                                         call::quoted(arguments[i]), error.what()));
        }
    }
    if (!faults.empty()) throw Error(fmt::format("CreateWrap's {}", fmt::join(faults, ". Its ")));
    Wrap wrap{type, frame, {}, {n[3], n[4], n[5]}, {n[6], n[7], n[8]}, {n[9], n[10]}, {n[11], n[12]}};
    set_exact_origin(wrap, {n[0], n[1], n[2]});
    validate(wrap);
    return wrap;
}

/// The shortest literals that give the same floats.
template <glm::length_t Size>
std::string literals(glm::vec<Size, float> values) {
    std::string text;
    for (int i = 0; i < Size; ++i) {
        const std::string digits = fmt::format("{}", values[i]);
        text += fmt::format("{}{}f, ", digits, digits.find_first_of(".e") == std::string::npos ? ".0" : "");
    }
    return text;
}

/// A coordinate that no float holds is written as a double.
std::string origin_literals(const Wrap& wrap) {
    std::string text;
    for (int i = 0; i < 3; ++i) {
        text += wrap.origin_remainder[i] == 0 ? literals(glm::vec<1, float>(wrap.origin[i]))
                                              : fmt::format("{}, ", exact_origin(wrap)[i]);
    }
    return text;
}

Notices left_out_of_call(const Wrap& wrap) {
    Notices notices;
    if (wrap.frame == Frame::world) {
        notices.emplace_back(
            "The world frame is written as the frame \"scene\", which reads back as the camera.");
    }
    if (row_of(wrap).reflection == 0 && wrap.source != Source::position) {
        notices.emplace_back("CreateWrap cannot hold the source, so the call wraps by position.");
    }
    if (row_of(wrap).takes_caps && wrap.caps) {
        notices.emplace_back("CreateWrap cannot hold caps, so the call leaves them out.");
    }
    if (wrap.two_sided && can_be_two_sided(wrap)) {
        notices.emplace_back("CreateWrap has no second side, so inner walls will read backwards.");
    }
    if (wrap.seams == Seams::none) {
        notices.emplace_back("CreateWrap cannot hold that seams are left unrepaired.");
    }
    return notices;
}

void pass_on(const Notices& from, Notices* to) {
    if (to != nullptr) to->insert(to->end(), from.begin(), from.end());
}

}  // namespace

Wrap create_wrap(WrapType type, Frame reference, float ox, float oy, float oz, float dx, float dy, float dz,
                 float ux, float uy, float uz, float ou, float ov, float su, float sv) {
    const Wrap wrap{type, reference, {ox, oy, oz}, {dx, dy, dz}, {ux, uy, uz}, {ou, ov}, {su, sv}};
    validate(wrap);
    return wrap;
}

Wrap parse_create_wrap(std::string_view text, Notices* notices) {
    if (text.size() > longest_text) throw Error("the text of the CreateWrap call is longer than 1 MiB");
    const std::vector<Token> tokens = call::tokenize(text);
    const std::vector<Call> calls = calls_in(tokens);
    if (calls.empty()) throw Error("the text holds no CreateWrap(...) call");

    Notices own;
    if (calls.size() > 1) {
        own.push_back(fmt::format("The text holds {} CreateWrap calls; the first is used.", calls.size()));
    }
    const bool may_be_c = has_any(tokens, {"->"}) || !has_any(tokens, {"nothing", "set", "nil", ":="});
    const Wrap wrap = wrap_of(arguments_of(calls.front()), may_be_c, own);
    pass_on(own, notices);
    return wrap;
}

std::string format_create_wrap(const Wrap& wrap, Notices* notices) {
    validate(wrap);
    if (row_of(wrap).call_constant.empty()) {
        throw Error("CreateWrap has only the types flat, cylinder, sphere, chrome, sheet and box");
    }
    pass_on(left_out_of_call(wrap), notices);
    const char* frame = wrap.frame == Frame::object  ? "NULL"
                        : wrap.frame == Frame::world ? "scene"
                                                     : "camera";
    // Block comments, so that the call survives being put on one line.
    return fmt::format(
        "d3drm->CreateWrap({}, {},\n"
        "    {}/* origin */\n"
        "    {}/* direction */\n"
        "    {}/* up */\n"
        "    {}/* texture origin */\n"
        "    {}/* texture scale */\n"
        "    &wrap);",
        row_of(wrap).call_constant, frame, origin_literals(wrap), literals(wrap.direction), literals(wrap.up),
        literals(wrap.texture_origin), literals(wrap.texture_scale));
}

}  // namespace texwrap
