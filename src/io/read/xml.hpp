#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "io/read/zip_archive.hpp"

namespace texwrap::read {

class XmlParser;

/// An element that has just started. It lasts for one call of a handler.
struct XmlElement {
    XmlParser& parser;
    /// The URI of its namespace. Empty for none, and for a prefix that was never declared.
    std::string_view space;
    /// Without its prefix.
    std::string_view name;
    /// The outermost element has 0.
    int depth = 0;
    /// Names and values in turn, and then null.
    const char** attributes = nullptr;

    std::optional<std::string_view> find(std::string_view attribute) const;
    std::optional<std::string_view> find(std::string_view attribute_space, std::string_view attribute) const;

    /// These fail if the attribute is missing or malformed.
    std::string_view text(std::string_view attribute) const;
    std::uint32_t index(std::string_view attribute) const;
    /// For float and double.
    template <class Real>
    Real real(std::string_view attribute) const;
    std::vector<std::uint32_t> indices(std::string_view attribute) const;
    std::vector<double> reals(std::string_view attribute) const;
    /// An attribute that is missing gives `otherwise`, or no words.
    std::uint32_t index_or(std::string_view attribute, std::uint32_t otherwise) const;
    std::vector<std::string_view> words(std::string_view attribute) const;

    /// The URI that the prefix stands for here.
    std::string_view space_of(std::string_view prefix) const;
    /// The handler will not see what lies inside.
    void skip_content() const;
    /// `take` gets the start of the text inside, once the element ends.
    void read_text(std::function<void(std::string_view)> take) const;
    /// Names the file, the entry and the line.
    [[noreturn]] void fail(std::string_view cause) const;
};

/// Calls `handle` for each element of an entry, in order, while it is unpacked.
void read_xml(ZipArchive& archive, std::string_view path,
              const std::function<void(const XmlElement&)>& handle);

}  // namespace texwrap::read
