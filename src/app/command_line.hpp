#pragma once

#include <variant>

#include "app/request.hpp"

namespace texwrap {

enum ExitStatus : int { exit_done = 0, exit_bad_input = 1, exit_wrong_usage = 2, exit_found_faults = 3 };

/// Gives the request or, having printed the help, the version or what is wrong, the status to exit with.
std::variant<Request, ExitStatus> parse_command_line(const std::vector<std::string>& arguments);

/// Carries the request out. Throws Error for a bad file or value.
ExitStatus run(const Request& request);

/// All of the above, with errors printed. The arguments are in UTF-8, without the program's name.
ExitStatus run_program(const std::vector<std::string>& arguments);

}  // namespace texwrap
