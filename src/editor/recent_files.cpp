#include "editor/recent_files.hpp"

#include <sstream>

#include <fmt/format.h>

#include "core/task.hpp"
#include "core/text.hpp"
#include "io/write_file.hpp"
#include "platform/input_file.hpp"

namespace texwrap {
namespace {

constexpr std::size_t most_files = 12;

}  // namespace

RecentFiles::RecentFiles(std::filesystem::path store) : store_(std::move(store)) {
    std::istringstream file;
    failure_of([&] { file.str(std::string(os::InputFile(store_).read_text())); });
    for (std::string line; sources_.size() < most_files && std::getline(file, line);) {
        if (!line.empty()) sources_.push_back(line);
    }
}

void RecentFiles::add(const std::string& source) {
    if (!os::is_absolute(from_utf8(source)) || source.find('\n') != std::string::npos) return;
    std::erase(sources_, source);
    sources_.insert(sources_.begin(), source);
    if (sources_.size() > most_files) sources_.pop_back();
    if (store_.empty()) return;
    failure_of([&] {
        os::make_folders(store_.parent_path());
        write_file(store_, fmt::format("{}\n", fmt::join(sources_, "\n")));
    });
}

}  // namespace texwrap
