#pragma once

#include <stdexcept>
#include <string>
#include <vector>

namespace texwrap {

/// A bad file or value. The message is fit to show: it names the file or value and the cause.
class Error : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// Sentences for the user about something that worked, but not wholly as asked.
using Notices = std::vector<std::string>;

}  // namespace texwrap
