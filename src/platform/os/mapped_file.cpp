#include "platform/os/mapped_file.hpp"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <system_error>

#include <texwrap/error.hpp>

namespace texwrap::os {

MappedFile::MappedFile(const std::filesystem::path& path) {
    // Without O_NONBLOCK, opening a named pipe would wait for a writer.
    const int descriptor = ::open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    std::string cause;
    struct stat status {};
    if (descriptor < 0 || ::fstat(descriptor, &status) != 0) {
        cause = std::generic_category().message(errno);
    } else if (!S_ISREG(status.st_mode)) {
        cause = S_ISDIR(status.st_mode) ? "it is a folder" : "it is not a regular file";
    } else if (const auto size = static_cast<std::size_t>(status.st_size); size > 0) {
        void* const address = ::mmap(nullptr, size, PROT_READ, MAP_PRIVATE, descriptor, 0);
        if (address == MAP_FAILED) {
            cause = std::generic_category().message(errno);
        } else {
            bytes_ = {static_cast<const std::uint8_t*>(address), size};
        }
    }
    if (descriptor >= 0) ::close(descriptor);
    if (!cause.empty()) throw Error(path.string() + ": cannot be read: " + cause);
}

MappedFile::~MappedFile() {
    if (!bytes_.empty()) ::munmap(const_cast<std::uint8_t*>(bytes_.data()), bytes_.size());
}

void MappedFile::release(std::span<const std::uint8_t> stretch) const {
    // Reading one page maps its neighbours too, so a little before the stretch goes as well.
    constexpr std::size_t alignment = 65'536;
    if (stretch.empty()) return;
    const std::size_t offset = stretch.data() - bytes_.data();
    const std::size_t begin = offset / alignment * alignment;
    ::madvise(const_cast<std::uint8_t*>(bytes_.data() + begin), offset + stretch.size() - begin,
              MADV_DONTNEED);
}

}  // namespace texwrap::os
