#include "render/programs.hpp"

#include <array>

#include <fmt/format.h>

#include <texwrap/error.hpp>

#include "embedded/embedded_shaders.hpp"

namespace texwrap {
namespace {

/// GLSL has no #include of its own.
std::string source_of(std::string_view file) {
    constexpr std::string_view directive = "#include \"";
    std::string text(find_embedded(embedded_shaders(), file).content);
    for (std::size_t start = 0; (start = text.find(directive, start)) != std::string::npos;) {
        const std::size_t name = start + directive.size();
        const std::size_t end = text.find('"', name);
        text.replace(start, end + 1 - start, source_of(text.substr(name, end - name)));
    }
    return text;
}

}  // namespace

Program::Program(std::string_view vertex_file, std::string_view fragment_file,
                 const std::vector<std::string>& defines)
    : name_(glCreateProgram()) {
    std::string preamble = fmt::format("{}\nprecision highp float;\nprecision highp int;\n", glsl_version());
    if (is_embedded_gl()) preamble += "precision highp sampler2D;\n";
    for (const std::string& define : defines) preamble += fmt::format("#define {}\n", define);
    std::array<char, 2048> log{};
    std::string logs;
    for (const auto& [stage, file] :
         {std::pair{GL_VERTEX_SHADER, vertex_file}, std::pair{GL_FRAGMENT_SHADER, fragment_file}}) {
        const std::string source = preamble + source_of(file);
        const char* const text = source.c_str();
        const GLuint shader = glCreateShader(stage);
        glShaderSource(shader, 1, &text, nullptr);
        glCompileShader(shader);
        glGetShaderInfoLog(shader, log.size(), nullptr, log.data());
        logs += log.data();
        glAttachShader(name_, shader);
        glDeleteShader(shader);
    }
    glLinkProgram(name_);
    GLint linked = GL_FALSE;
    glGetProgramiv(name_, GL_LINK_STATUS, &linked);
    if (linked == GL_TRUE) return;
    glGetProgramInfoLog(name_, log.size(), nullptr, log.data());
    glDeleteProgram(name_);
    throw Error(
        fmt::format("the graphics driver refused the shader {}: {}{}", fragment_file, logs, log.data()));
}

const Program& Programs::use(std::string_view vertex_file, std::string_view fragment_file,
                             const std::vector<std::string>& defines) {
    const std::string key = fmt::format("{} {} {}", vertex_file, fragment_file, fmt::join(defines, ","));
    const Program& program = compiled_.try_emplace(key, vertex_file, fragment_file, defines).first->second;
    program.use();
    return program;
}

}  // namespace texwrap
