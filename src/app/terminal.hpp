#pragma once

#include <functional>
#include <string_view>

#include <texwrap/error.hpp>
#include <texwrap/progress.hpp>

/// Standard error: messages and progress.
namespace texwrap {

/// On one line. Controls, which files' names and contents can bring into a message, are spelled out.
void print_message(std::string_view text);
void print_notices(const Notices& notices);

/// Runs the work. If it is slow and a terminal is watching, a line shows how far it has come.
void with_progress(std::string_view title, const std::function<void(Progress*)>& work);

}  // namespace texwrap
