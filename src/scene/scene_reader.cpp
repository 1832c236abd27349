#include <fmt/format.h>
#include <toml++/toml.h>

#include "core/lists.hpp"
#include "core/text.hpp"
#include "embedded/embedded_lessons.hpp"
#include "scene/parameters.hpp"
#include "scene/scene_file.hpp"
#include "scene/sources.hpp"

namespace texwrap {
namespace {

using Keys = std::vector<std::string_view>;

/// A name that is not UTF-8 stands as {bytes = "T%FCr"}.
template <class Item>
std::optional<Item> item_in(const toml::node& node) {
    if constexpr (std::is_same_v<Item, std::string>) {
        if (const auto bytes = node.at_path("bytes").value<std::string>()) return percent_decoded(*bytes);
    }
    return node.value<Item>();
}

class Reader {
public:
    explicit Reader(const std::filesystem::path& path) : path_(path) {}

    SceneFile read(const toml::table& top) const {
        check_version(top);
        Scene base;
        read_scene(top, {"version", "title", "step"}, base);
        SceneFile file{.title = text_at(top, "title")};
        for (const toml::table* table : tables_at(top, "step")) {
            LessonStep step{text_at(*table, "text"), text_at(*table, "highlight"), base};
            if (step.text.empty()) fail(table->source(), "a step needs a text");
            if (!step.highlight.empty() && find_parameter(step.highlight) == nullptr) {
                fail(table->source(), fmt::format("there is no value \"{}\" to highlight", step.highlight));
            }
            read_scene(*table, {"text", "highlight"}, step.scene);
            file.steps.push_back(std::move(step));
        }
        if (file.steps.empty()) file.steps.push_back({.scene = base});
        return file;
    }

    [[noreturn]] void fail(const toml::source_region& place, std::string_view cause) const {
        throw Error(fmt::format("{}: line {}: {}", to_utf8(path_), place.begin.line, cause));
    }

private:
    void check_version(const toml::table& top) const {
        const toml::node* const node = top.get("version");
        if (node == nullptr) {
            fail(top.source(), fmt::format("a scene must say \"version = {}\"", scene_version));
        }
        const std::int64_t version = node->value_exact<std::int64_t>().value_or(0);
        if (version < 1) fail(node->source(), "version must be a whole number from 1 up");
        if (version > scene_version) {
            fail(
                node->source(),
                fmt::format("this scene is version {}, from a newer texwrap; this one reads up to version {}",
                            version, scene_version));
        }
    }

    /// Reads over what the scene holds already, so that a lesson's step need say only what differs.
    void read_scene(const toml::table& table, Keys others, Scene& scene) const {
        others.insert(others.end(), {"wrap", "view"});
        read_values(table, Scope::scene, others, scene, 0);
        std::size_t index = 0;
        for (const toml::table* wrap : tables_at(table, "wrap")) {
            if (index == scene.wraps.size()) scene.wraps.emplace_back();
            read_values(*wrap, Scope::wrap, {"fitted"}, scene, index);
            if (const toml::node* fitted = wrap->get("fitted")) read_fitted(*fitted, scene.wraps[index]);
            try {
                validate(scene.wraps[index++].wrap);
            } catch (const Error& error) {
                fail(wrap->source(), error.what());
            }
        }
        for (const toml::table* view : tables_at(table, "view")) {
            read_values(*view, Scope::view, {}, scene, 0);
        }
    }

    void read_values(const toml::table& table, Scope scope, const Keys& others, Scene& scene,
                     std::size_t wrap) const {
        for (const auto& [key, node] : table) {
            if (contains(others, key.str())) continue;
            const Parameter* const parameter = find_parameter(key.str());
            if (parameter == nullptr || parameter->scope != scope) refuse_key(key, scope, others);
            const Setting setting = setting_from(node, *parameter);
            try {
                assign(scene, wrap, *parameter, setting);
            } catch (const Error& error) {
                fail(node.source(), error.what());
            }
        }
    }

    [[noreturn]] void refuse_key(const toml::key& key, Scope scope, Keys candidates) const {
        if (const Parameter* const elsewhere = find_parameter(key.str())) {
            constexpr std::array homes{"at the top of the file", "under [[wrap]]", "under [view]"};
            fail(key.source(),
                 fmt::format("\"{}\" belongs {}", key.str(), homes[static_cast<int>(elsewhere->scope)]));
        }
        // This table's own keys come first, so that they win ties.
        for (const bool own : {true, false}) {
            for (const Parameter& parameter : parameters()) {
                if ((parameter.scope == scope) == own) candidates.push_back(parameter.key);
            }
        }
        fail(key.source(), fmt::format("unknown key \"{}\"; did you mean \"{}\"?", key.str(),
                                       nearest_word(key.str(), candidates)));
    }

    void read_fitted(const toml::node& node, SceneWrap& wrap) const {
        for (const std::string& key : list_of<std::string>(node, "fitted", "keys in quotes")) {
            const Parameter* const parameter = find_parameter(key);
            if (parameter == nullptr || !parameter->fitted) {
                fail(node.source(), fmt::format("\"{}\" is not a value that can be fitted", key));
            }
            wrap.given.erase(*parameter->fitted);
        }
    }

    Setting setting_from(const toml::node& node, const Parameter& parameter) const {
        if (parameter.kind == Kind::numbers) return list_of<double>(node, parameter.key, "numbers");
        if (parameter.kind == Kind::names) {
            return list_of<std::string>(node, parameter.key, "names in quotes");
        }
        if (parameter.kind == Kind::flag) {
            if (!node.is_boolean()) fail(node.source(), fmt::format("{} takes true or false", parameter.key));
            return node.ref<bool>();
        }
        const std::string text = text_of(node, parameter.key);
        return parameter.kind == Kind::file
                   ? resolve_source(spelled_as_on_disk(text, path_.parent_path()), path_.parent_path())
                   : text;
    }

    /// One item may stand without brackets.
    template <class Item>
    std::vector<Item> list_of(const toml::node& node, std::string_view key, std::string_view what) const {
        std::vector<Item> items;
        const toml::array* const array = node.as_array();
        for (std::size_t i = 0; i < (array != nullptr ? array->size() : 1); ++i) {
            const std::optional<Item> item = item_in<Item>(array != nullptr ? (*array)[i] : node);
            if (!item) fail(node.source(), fmt::format("{} takes {}", key, what));
            items.push_back(*item);
        }
        return items;
    }

    std::string text_of(const toml::node& node, std::string_view key) const {
        const std::optional<std::string> text = item_in<std::string>(node);
        if (!text) fail(node.source(), fmt::format("{} takes text in quotes", key));
        return *text;
    }

    std::string text_at(const toml::table& table, std::string_view key) const {
        return table.contains(key) ? text_of(*table.get(key), key) : "";
    }

    /// Takes [key] and [[key]] alike.
    std::vector<const toml::table*> tables_at(const toml::table& table, std::string_view key) const {
        const toml::node* const node = table.get(key);
        if (node == nullptr) return {};
        if (node->is_table()) return {node->as_table()};
        if (!node->is_array_of_tables()) {
            fail(node->source(), fmt::format("{0} must be a table, begun with [{0}]", key));
        }
        std::vector<const toml::table*> tables;
        for (const toml::node& each : *node->as_array()) tables.push_back(each.as_table());
        return tables;
    }

    const std::filesystem::path& path_;
};

}  // namespace

SceneFile parse_scene_file(std::string_view text, const std::filesystem::path& path) {
    if (text.size() > longest_scene_file) {
        throw Error(fmt::format("{}: a scene file may be at most 1 MiB long", to_utf8(path)));
    }
    const Reader reader(path);
    std::string recoded;
    try {
        return reader.read(toml::parse(text_of_file(text, recoded).value_or(text)));
    } catch (const toml::parse_error& error) {
        reader.fail(error.source(), error.description());
    }
}

const std::vector<LessonEntry>& lessons() {
    static const std::vector<LessonEntry> entries = [] {
        std::vector<LessonEntry> all;
        for (const EmbeddedFile& file : embedded_lessons()) {
            // A number before the first dash gives the order.
            const std::string_view name = file.stem().substr(file.stem().find('-') + 1);
            all.push_back({name, parse_scene_file(file.content, file.name)});
        }
        return all;
    }();
    return entries;
}

}  // namespace texwrap
