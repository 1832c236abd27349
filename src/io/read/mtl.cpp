#include "io/read/mtl.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <set>
#include <sstream>

#include <fmt/core.h>
#include <tiny_obj_loader.h>

#include "core/lists.hpp"
#include "io/read/companions.hpp"
#include "io/read/words.hpp"

namespace texwrap::read {
namespace {

namespace fs = std::filesystem;

bool is_number(std::string_view word) {
    float value = 0;
    if (word.starts_with('+')) word.remove_prefix(1);
    const char* const end = word.data() + word.size();
    return !word.empty() && fast_float::from_chars(word.data(), end, value).ptr == end;
}

/// Takes up to `count` numbers and writes exactly that many. Those that are missing repeat the first, or are
/// `fill`.
std::string take_numbers(Words& words, int count, std::string fill = {}) {
    std::string numbers;
    for (int taken = 0; taken < count; ++taken) {
        std::string word(Words(words).word());
        std::ranges::replace(word, ',', '.');
        const bool given = is_number(word);
        if (given) words.word();
        if (given && fill.empty()) fill = word;
        numbers += ' ' + (given ? word : fill);
    }
    return numbers;
}

/// The options and the file name of a map, with each option given all its numbers.
std::string tidy_map(Words& words) {
    std::string options;
    for (;;) {
        const std::string_view option = Words(words).word();
        const bool has_numbers = option == "-s" || option == "-o" || option == "-t" || option == "-mm";
        constexpr std::array with_a_word{"-blendu", "-blendv",  "-boost",  "-bm",   "-cc",
                                         "-clamp",  "-imfchan", "-texres", "-type", "-colorspace"};
        if (!has_numbers && !index_in(with_a_word, option)) break;
        words.word();
        const std::string values = has_numbers ? take_numbers(words, 3, option == "-s" ? "1" : "0")
                                               : ' ' + std::string(words.word());
        if (option == "-s" || option == "-o" || option == "-clamp") {
            options += fmt::format(" {}{}", option, values);
        }
    }
    return fmt::format("{} {}", options, words.rest_of_line());
}

/// Writes a library again in the one spelling that tinyobjloader reads rightly, with our defaults. Each
/// change has a row in the test "LinesThatTinyobjloaderMisreads".
std::string tidy_library(const Source& library) {
    constexpr std::array numeric{"Kd", "Ks", "Ke", "Ns", "d", "Tr", "Pr", "Pm"};
    constexpr std::array maps{"map_Kd", "map_Ks", "map_Ke", "map_d", "map_bump", "bump", "norm"};
    std::string text;
    Words words(library, library.content());
    for (words.skip_space(); !words.at_end(); words.rest_of_line(), words.skip_space()) {
        const std::string keyword = lower_case(words.word());
        const auto is_keyword = [&](std::string_view spelling) { return same_word(spelling, keyword); };
        if (keyword == "newmtl") {
            text += fmt::format("newmtl {}\nKd 1 1 1\nPr {}\n", words.rest_of_line(), Material().roughness);
        } else if (const auto map = std::ranges::find_if(maps, is_keyword); map != maps.end()) {
            text += fmt::format("{}{}\n", *map, tidy_map(words));
        } else if (const auto key = std::ranges::find_if(numeric, is_keyword); key != numeric.end()) {
            const std::string numbers = take_numbers(words, 3);
            if (!trimmed(numbers).empty()) text += fmt::format("{}{}\n", *key, numbers);
        }
    }
    return text;
}

class Libraries {
public:
    explicit Libraries(Source& source) : source_(source), companions_(source) {}

    /// A line names one library, whose name may hold spaces, or several.
    void add(std::string_view line) {
        if (add_file(line)) return;
        bool any = false;
        Words words(source_, line);
        for (auto name = words.word(); !name.empty(); name = words.word()) any |= add_file(name);
        // Renaming a model and its library together leaves the old name inside.
        if (any || add_file(to_utf8(source_.path().stem()) + ".mtl")) return;
        source_.notice("the material library {} was not found", quoted_text(line));
    }

    MtlMaterial material(std::string_view name) {
        auto found = entries_.find(std::string(name));
        if (found == entries_.end()) found = entries_.find(lower_case(name));
        MtlMaterial result = found == entries_.end() ? MtlMaterial() : convert(*found->second);
        if (found == entries_.end() && !files_.empty()) {
            source_.notice("the material {} is in no library", quoted_text(name));
        }
        result.material.name = name;
        return result;
    }

private:
    struct Entry {
        tinyobj::material_t material;
        fs::path folder;
    };

    bool add_file(std::string_view name) {
        const auto found = companions_.find(name, Companions::Reach::texture_folders);
        if (!found) return false;
        if (!found->refusal.empty()) {
            source_.notice("a material library was left out: " + found->refusal);
            return true;
        }
        const fs::path& path = found->path;
        if (!files_.insert(path).second) return true;
        source_.log().files.push_back(path);
        std::map<std::string, int> indices;
        std::vector<tinyobj::material_t> materials;
        try {
            os::InputFile file(path);
            LoadLog unread;
            Source library(file.read(), path, unread);
            library.decode_text();
            std::istringstream text(tidy_library(library));
            std::string ignored;
            tinyobj::LoadMtl(&indices, &materials, &text, &ignored, &ignored);
        } catch (const Error& error) {
            source_.notice("a material library was left out: {}", error.what());
        }
        for (tinyobj::material_t& material : materials) {
            const std::string own_name = material.name;
            const auto entry = std::make_shared<Entry>(Entry{std::move(material), path.parent_path()});
            entries_[own_name] = entry;
            entries_.try_emplace(lower_case(own_name), entry);
        }
        return true;
    }

    MtlMaterial convert(const Entry& entry) {
        using Role = ExtraMap::Role;
        const tinyobj::material_t& from = entry.material;
        const auto vector = [](const float* values) { return glm::vec3(values[0], values[1], values[2]); };
        const auto texture = [&](const std::string& name) { return companions_.texture(name, entry.folder); };
        MtlMaterial result;
        Material& material = result.material;
        material.texture = texture(from.diffuse_texname);
        // Maya writes black where a texture gives the colour, and some exporters swap clear and opaque.
        const bool black_under_texture =
            !from.diffuse_texname.empty() && vector(from.diffuse) == glm::vec3(0);
        material.color = {black_under_texture ? glm::vec3(1) : vector(from.diffuse),
                          from.dissolve > 0 ? from.dissolve : 1};
        material.specular = vector(from.specular);
        material.emissive = vector(from.emission);
        material.shininess = from.shininess;
        material.metallic = from.metallic;
        material.roughness = from.roughness;
        material.extra_maps = {{Role::normal, texture(from.normal_texname)},
                               {Role::emissive, texture(from.emissive_texname)},
                               {Role::specular, texture(from.specular_texname)},
                               {Role::bump, texture(from.bump_texname)},
                               {Role::opacity, texture(from.alpha_texname)}};
        if (from.diffuse_texname.empty()) return result;

        if (from.diffuse_texopt.clamp) material.sampling.edge_u = material.sampling.edge_v = Edge::clamp;
        const glm::vec2 scale = vector(from.diffuse_texopt.scale);
        const glm::vec2 offset = vector(from.diffuse_texopt.origin_offset);
        if (scale != glm::vec2(1) || offset != glm::vec2(0)) {
            result.uv_transform = UvTransform(scale.x, 0, 0, scale.y, offset.x, 1 - scale.y - offset.y);
        }
        return result;
    }

    Source& source_;
    Companions companions_;
    std::set<fs::path> files_;
    std::map<std::string, std::shared_ptr<Entry>> entries_;
};

}  // namespace

std::vector<MtlMaterial> read_mtl_materials(Source& source, std::span<const std::string_view> libraries,
                                            std::span<const std::string_view> names) {
    Libraries known(source);
    for (const std::string_view line : libraries) known.add(line);
    std::vector<MtlMaterial> materials;
    for (const std::string_view name : names) materials.push_back(known.material(name));
    return materials;
}

}  // namespace texwrap::read
