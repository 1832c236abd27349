#include <cstdio>

#include "app/command_line.hpp"
#include "app/terminal.hpp"
#include "core/task.hpp"

namespace texwrap {

ExitStatus run_program(const std::vector<std::string>& arguments) {
    ExitStatus status = exit_bad_input;
    const std::string failure = failure_of([&] {
        const std::variant<Request, ExitStatus> parsed = parse_command_line(arguments);
        const ExitStatus outcome = std::holds_alternative<Request>(parsed) ? run(std::get<Request>(parsed))
                                                                           : std::get<ExitStatus>(parsed);
        if (std::fflush(stdout) != 0) throw Error("cannot write to standard output");
        status = outcome;
    });
    if (!failure.empty()) print_message(failure);
    return status;
}

}  // namespace texwrap
