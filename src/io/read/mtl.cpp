#include "io/read/mtl.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <set>
#include <sstream>

#include <fmt/core.h>
#include <tiny_obj_loader.h>

#include "core/lists.hpp"
#include "io/read/companions.hpp"
#include "io/read/phong.hpp"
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
        const std::string values = has_numbers       ? take_numbers(words, 3, option == "-s" ? "1" : "0")
                                   : option == "-bm" ? take_numbers(words, 1, "1")
                                                     : ' ' + std::string(words.word());
        if (option == "-s" || option == "-o" || option == "-clamp" || option == "-bm") {
            options += fmt::format(" {}{}", option, values);
        }
    }
    return fmt::format("{} {}", options, words.rest_of_line());
}

/// Writes a library again in the one spelling that tinyobjloader reads rightly, with our defaults. Each
/// change has a row in the test "LinesThatTinyobjloaderMisreads".
std::string tidy_library(const Source& library) {
    constexpr std::array numeric{"Kd", "Ks", "Ke", "Ns", "d", "Tr", "Pr", "Pm", "illum"};
    constexpr std::array maps{"map_Kd", "map_Ks", "map_Ke", "map_d",  "map_bump",
                              "bump",   "norm",   "map_Pr", "map_Pm", "map_Ns"};
    using Synonym = std::pair<std::string_view, std::string_view>;
    constexpr std::array<Synonym, 3> synonyms{
        {{"map_kn", "norm"}, {"map_normal", "norm"}, {"map_refl", "map_Pm"}}};
    std::string text;
    Words words(library, library.content());
    for (words.skip_space(); !words.at_end(); words.rest_of_line(), words.skip_space()) {
        const std::string keyword = lower_case(words.word());
        const auto is_keyword = [&](std::string_view spelling) { return same_word(spelling, keyword); };
        if (keyword == "newmtl") {
            text += fmt::format("newmtl {}\nKd 1 1 1\nPr -1\nNs 0\nillum 1\n", words.rest_of_line());
        } else if (const auto other = std::ranges::find(synonyms, keyword, &Synonym::first);
                   other != synonyms.end()) {
            text += fmt::format("{}{}\n", other->second, tidy_map(words));
        } else if (const auto map = std::ranges::find_if(maps, is_keyword); map != maps.end()) {
            text += fmt::format("{}{}\n", *map, tidy_map(words));
        } else if (const auto key = std::ranges::find_if(numeric, is_keyword); key != numeric.end()) {
            const std::string numbers = take_numbers(words, 3);
            if (!trimmed(numbers).empty()) text += fmt::format("{}{}\n", *key, numbers);
        }
    }
    return text;
}

glm::vec3 vector(const float* values) {
    return {values[0], values[1], values[2]};
}

Sampling sampling_of(const tinyobj::texture_option_t& options) {
    return options.clamp ? Sampling{Edge::clamp, Edge::clamp} : Sampling();
}

/// With v = 0 at the top.
UvTransform transform_of(const tinyobj::texture_option_t& options) {
    const glm::vec2 scale = vector(options.scale);
    const glm::vec2 offset = vector(options.origin_offset);
    return {scale.x, 0, 0, scale.y, offset.x, 1 - scale.y - offset.y};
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

    void add_maps(const Entry& entry, const UvTransform& colors_transform, Material& material) {
        const tinyobj::material_t& from = entry.material;
        const auto add = [&](Slot slot, const std::string& name, const tinyobj::texture_option_t& options) {
            if (name.empty() || material.maps[slot].image) return;
            const ImagePtr image = companions_.texture(name, entry.folder, profile_for(slot));
            if (!image) return drop_map(material, slot);
            material.maps[slot] = {.image = image,
                                   .sampling = sampling_of(options),
                                   .transform = after_undoing(colors_transform, transform_of(options)),
                                   .strength = options.bump_multiplier};
        };
        add(Slot::normal, from.normal_texname, from.normal_texopt);
        add(Slot::roughness, from.roughness_texname, from.roughness_texopt);
        // Blender's place for roughness, unless it is told to write the newer keys.
        add(Slot::roughness, from.specular_highlight_texname, from.specular_highlight_texopt);
        add(Slot::metallic, from.metallic_texname, from.metallic_texopt);
        add(Slot::emissive, from.emissive_texname, from.emissive_texopt);
        add(Slot::specular, from.specular_texname, from.specular_texopt);
        add(Slot::bump, from.bump_texname, from.bump_texopt);
    }

    MtlMaterial convert(const Entry& entry) {
        const tinyobj::material_t& from = entry.material;
        MtlMaterial result;
        Material& material = result.material;
        material.texture = companions_.texture(from.diffuse_texname, entry.folder);
        // Maya writes black where a texture gives the colour, and some exporters swap clear and opaque.
        const bool has_colors = !from.diffuse_texname.empty();
        material.color = {
            has_colors && vector(from.diffuse) == glm::vec3(0) ? glm::vec3(1) : vector(from.diffuse),
            from.dissolve > 0 ? from.dissolve : 1};
        material.specular = vector(from.specular);
        material.emissive = vector(from.emission);
        material.shininess = from.shininess;
        material.metallic = from.metallic;
        material.is_unlit = from.illum == 0;
        if (from.roughness >= 0) {
            material.roughness = from.roughness;
        } else if (from.shininess > 0 && material.specular != glm::vec3(0)) {
            // The inverse of what Blender writes.
            material.roughness = 1 - std::sqrt(std::min(from.shininess / 1000, 1.0F));
        }
        const bool has_alpha_alone = !has_colors && !from.alpha_texname.empty();
        const tinyobj::texture_option_t& options = has_alpha_alone ? from.alpha_texopt : from.diffuse_texopt;
        const UvTransform transform = has_colors || has_alpha_alone ? transform_of(options) : UvTransform(1);
        material.sampling = sampling_of(options);
        if (transform != UvTransform(1)) result.uv_transform = transform;
        add_maps(entry, transform, material);
        phong_.convert(material, companions_.texture(from.alpha_texname, entry.folder));
        return result;
    }

    Source& source_;
    Companions companions_;
    PhongMaterials phong_;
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
