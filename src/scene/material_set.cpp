#include "scene/material_set.hpp"

#include <algorithm>
#include <map>

#include "core/lists.hpp"
#include "core/text.hpp"

namespace texwrap {
namespace {

using Words = std::vector<std::string>;

/// A bit for each thing that a picture can hold. The first four are those of wrap_slots.
enum Role : unsigned { normal = 1, roughness = 2, metallic = 4, occlusion = 8, color = 16, other = 32 };
constexpr unsigned packed = occlusion | roughness | metallic;

/// The words of Poly Haven, ambientCG, Substance, Quixel, Poliigon and the engines.
constexpr std::array<std::pair<unsigned, std::string_view>, 9> vocabulary{{
    {color, " color colour col basecolor basecolour albedo alb diffuse diff dif bc d "},
    {normal, " normal normals normalgl normaldx normalmap nor norm nrm nml n "},
    {roughness, " roughness rough rgh gloss glossiness smoothness r "},
    {metallic, " metallic metalness metal metalic mtl met m "},
    {occlusion, " occlusion ambientocclusion ao occ "},
    {roughness | metallic, " metallicroughness roughnessmetallic metalrough mr "},
    {packed, " orm arm occlusionroughnessmetallic "},
    {other, " height displacement disp bump cavity curvature opacity alpha mask translucency h "},
    {other, " specular spec refl reflection emissive emission preview thumb "},
}};

/// In lower case. "woodFloor_2K-NormalGL" is wood, floor, 2, k, normal, gl.
Words words_of(std::string_view source) {
    const auto is_upper = [](char letter) { return letter >= 'A' && letter <= 'Z'; };
    const auto is_digit = [](char letter) { return letter >= '0' && letter <= '9'; };
    const std::string stem = to_utf8(from_utf8(source).stem());
    Words words;
    char last = ' ';
    const auto is_gap = [](char letter) {
        return std::string_view(" _-.()").find(letter) != std::string_view::npos;
    };
    for (const char letter : stem) {
        const bool starts =
            is_gap(last) || is_digit(letter) != is_digit(last) || (is_upper(letter) && !is_upper(last));
        last = letter;
        if (is_gap(letter)) continue;
        (starts ? words.emplace_back() : words.back()) += lower_case({&letter, 1});
    }
    return words;
}

unsigned role_of_word(const std::string& word) {
    for (const auto& [role, words] : vocabulary) {
        if (words.find(" " + word + " ") != std::string_view::npos) return role;
    }
    return 0;
}

/// The last word with a role decides, as the material's own name may hold one too. 0 if there is none.
unsigned role_of(std::span<const std::string> words, bool takes_letters) {
    unsigned role = 0;
    for (std::size_t at = words.size(); at-- > 0;) {
        const unsigned next = words[at].size() > 1 || takes_letters ? role_of_word(words[at]) : 0;
        // As in "OcclusionRoughnessMetallic".
        if (role != 0 && (next == 0 || ((role | next) & ~packed) != 0)) break;
        role |= next;
    }
    return role;
}

std::vector<unsigned> roles_of(std::span<const std::string> sources) {
    std::vector<Words> names(sources.size());
    std::ranges::transform(sources, names.begin(), words_of);
    auto common = std::ssize(names.front());
    for (const Words& name : names)
        common = std::min(common, std::ranges::mismatch(name, names.front()).in1 - name.begin());
    std::vector<unsigned> roles(names.size());
    // Single letters also name the sides of a box, so they count only if every name has a role.
    for (const bool takes_letters : {true, false}) {
        std::ranges::transform(names, roles.begin(), [&](const Words& name) {
            return role_of(std::span(name).subspan(common), takes_letters);
        });
        if (!contains(roles, 0U)) break;
    }
    return roles;
}

}  // namespace

bool is_inverted(std::string_view file_name, Slot slot) {
    const Words words = words_of(file_name);
    const auto has = [&](const char* word) { return contains(words, word); };
    if (slot == Slot::normal)
        return has("dx") || has("normaldx") || has("directx") || (has("direct") && has("x"));
    return slot == Slot::roughness && (has("gloss") || has("glossiness") || has("smoothness")) &&
           !has("roughness") && !has("rough");
}

std::optional<MaterialSet> material_set_of(std::span<const std::string> sources) {
    if (sources.size() < 2) return {};
    std::vector<unsigned> roles = roles_of(sources);
    // A name with no role is the colour or, beside one, a preview.
    if (!contains(roles, color)) std::ranges::replace(roles, 0U, color);
    if (std::ranges::count(roles, color) > 1 || std::ranges::count(roles, 0U) > 1) return {};
    MaterialSet set;
    if (const auto at = index_in(roles, color)) set.color = sources[*at];
    for (std::size_t bit = 0; bit < wrap_slots.size(); ++bit) {
        // A picture of its own comes before a packed one, and OpenGL's normals before DirectX's.
        std::map<std::pair<bool, bool>, std::string> candidates;
        for (std::size_t at = 0; at < sources.size(); ++at) {
            if ((roles[at] >> bit & 1) == 0) continue;
            candidates.try_emplace({roles[at] != 1U << bit, is_inverted(sources[at], wrap_slots[bit])},
                                   sources[at]);
        }
        if (!candidates.empty()) set.maps[wrap_slots[bit]] = candidates.begin()->second;
    }
    if (set.maps == BySlot<std::string>{} && (set.color.empty() || !contains(roles, other))) return {};
    for (const std::string& source : sources) {
        if (source != set.color && !contains(set.maps, source)) set.unused.push_back(source);
    }
    return set;
}

}  // namespace texwrap
