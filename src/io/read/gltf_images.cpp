#include "io/read/gltf_images.hpp"

#include <fmt/core.h>

#include "core/parallel.hpp"

namespace texwrap::gltf {
namespace {

/// KTX2, DDS and AVIF, which extensions of glTF allow.
bool is_for_viewers_only(std::string_view file) {
    return file.starts_with("\xABKTX 20") || file.starts_with("DDS ") ||
           (file.size() > 12 && file.substr(4, 8) == "ftypavif");
}

/// An image that is yet to be decoded.
struct Job {
    /// Of its file, or just a name where it has `bytes`.
    std::filesystem::path path;
    std::optional<std::string_view> bytes;
    Images::Entry entry;
    std::string failure;

    void run() try {
        std::optional<os::InputFile> file;
        if (!bytes) bytes = file.emplace(path).read_text();
        if (is_for_viewers_only(*bytes)) {
            entry.file = *bytes;
            return;
        }
        // glTF says what each picture's numbers mean, and has viewers ignore its profile.
        entry.image = std::make_shared<const Image>(decode_image(as_bytes(*bytes), path, Profile::ignore));
    } catch (const Error& error) {
        failure = error.what();
    }
};

/// Without folders, and fit to name a side file after.
std::filesystem::path embedded_name(const Json& image, std::size_t index) {
    std::string_view name = text(image, "name").substr(0, 1024);
    name.remove_prefix(name.find_last_of("/\\") + 1);
    return from_utf8(name.empty() ? fmt::format("image{}", index) : name);
}

}  // namespace

void Images::read(std::span<const std::size_t> indices) {
    std::vector<Job> jobs;
    std::deque<std::string> inline_files;
    // Many images may name the same bytes.
    std::map<std::pair<std::filesystem::path, const char*>, std::size_t> job_of_place;
    std::vector<std::pair<std::size_t, std::size_t>> images_and_jobs;
    for (const std::size_t index : indices) {
        if (!entries_.try_emplace(index).second) continue;
        const Json& json = file_.root()["images"][index];
        const std::string_view uri = text(json, "uri");
        Job job{embedded_name(json, index)};
        if (auto data = file_.inline_data(uri)) {
            job.bytes = inline_files.emplace_back(std::move(*data));
        } else if (uri.empty()) {
            job.bytes = file_.view(member(json, "bufferView"));
        } else if (const auto path = file_.companions().find_texture(uri)) {
            job.path = *path;
        } else {
            continue;
        }
        const auto place = job.bytes ? std::pair(std::filesystem::path(), job.bytes->data())
                                     : std::pair(job.path, static_cast<const char*>(nullptr));
        const auto [entry, is_new] = job_of_place.try_emplace(place, jobs.size());
        if (is_new) jobs.push_back(std::move(job));
        images_and_jobs.emplace_back(index, entry->second);
    }
    parallel_each(jobs.size(), [&](std::size_t job) {
        file_.source().poll();
        jobs[job].run();
    });
    for (const auto& [index, job] : images_and_jobs) {
        if (!jobs[job].failure.empty())
            file_.source().notice("a texture was left out: {}", jobs[job].failure);
        entries_[index] = jobs[job].entry;
    }
}

const Images::Entry& Images::at(std::size_t index) {
    read({&index, 1});
    return entries_[index];
}

void Images::read_all() {
    std::vector<std::size_t> indices;
    for (const Json& texture : member(file_.root(), "textures")) {
        const Json& plain = member(texture, "source");
        const Json& source =
            plain.is_null() ? member(extension(texture, "EXT_texture_webp"), "source") : plain;
        if (source.is_number_unsigned() && source < member(file_.root(), "images").size())
            indices.push_back(source);
    }
    read(indices);
}

std::optional<std::size_t> Images::source_of(const Json& texture) {
    std::optional<std::size_t> undecoded;
    std::vector<const Json*> holders{&texture};
    for (const Json& each : member(texture, "extensions")) holders.push_back(&each);
    for (const Json* holder : holders) {
        if (!holder->contains("source")) continue;
        const std::size_t index = file_.index_into("images", member(*holder, "source"));
        if (at(index).image) return index;
        if (!at(index).file.empty()) undecoded = index;
    }
    return undecoded;
}

}  // namespace texwrap::gltf
