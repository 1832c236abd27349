#pragma once

#include <string>
#include <string_view>

namespace texwrap::writing {

/// Any bytes as the text of an XML element or attribute. What XML cannot hold becomes U+FFFD.
std::string xml_text(std::string_view bytes);

}  // namespace texwrap::writing
