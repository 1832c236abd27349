#pragma once

#include <sys/wait.h>

#include "support/scratch.hpp"

namespace texwrap::test {

struct Outcome {
    int status;
    std::string out;
    std::string err;
};

/// Runs a shell command in the folder, with the built `texwrap` first on the PATH.
inline Outcome shell(const std::filesystem::path& folder, const std::string& command) {
    const Scratch streams;
    const std::string script = streams.write(
        "script", "PATH='" TEXWRAP_BINARY_DIR "':$PATH\ncd '" + folder.string() + "'\n" + command);
    const std::string redirected =
        "sh -e " + script + " >" + (streams / "out").string() + " 2>" + (streams / "err").string();
    const int status = std::system(redirected.c_str());
    return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, read_file(streams / "out"),
            read_file(streams / "err")};
}

}  // namespace texwrap::test
