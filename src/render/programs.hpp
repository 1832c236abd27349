#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include <glm/glm.hpp>

#include "render/gl_handle.hpp"

namespace texwrap {

/// A shader's first line.
inline const char* glsl_version() {
    return is_embedded_gl() ? "#version 300 es" : "#version 330 core";
}

/// A linked pair of shaders from shaders/. Setting a uniform that it lacks does nothing.
class Program {
public:
    /// Each of `defines` is "NAME" or "NAME VALUE". Throws Error with the driver's log.
    Program(std::string_view vertex_file, std::string_view fragment_file,
            const std::vector<std::string>& defines);
    Program(const Program&) = delete;
    Program& operator=(const Program&) = delete;
    ~Program() { glDeleteProgram(name_); }

    void use() const { glUseProgram(name_); }
    void set(const char* uniform, int value) const { glUniform1i(find(uniform), value); }
    void set(const char* uniform, float value) const { glUniform1f(find(uniform), value); }
    void set(const char* uniform, glm::ivec2 value) const { glUniform2iv(find(uniform), 1, &value.x); }
    void set(const char* uniform, glm::vec2 value) const { glUniform2fv(find(uniform), 1, &value.x); }
    void set(const char* uniform, glm::vec3 value) const { glUniform3fv(find(uniform), 1, &value.x); }
    void set(const char* uniform, glm::vec4 value) const { glUniform4fv(find(uniform), 1, &value.x); }
    void set(const char* uniform, const glm::mat3& value) const {
        glUniformMatrix3fv(find(uniform), 1, GL_FALSE, &value[0].x);
    }
    void set(const char* uniform, const glm::mat4& value) const {
        glUniformMatrix4fv(find(uniform), 1, GL_FALSE, &value[0].x);
    }

private:
    GLint find(const char* uniform) const { return glGetUniformLocation(name_, uniform); }

    GLuint name_;
};

/// Compiles each variant of a program when it is first used.
class Programs {
public:
    /// Makes the variant the current program.
    const Program& use(std::string_view vertex_file, std::string_view fragment_file,
                       const std::vector<std::string>& defines = {});

private:
    std::map<std::string, Program> compiled_;
};

}  // namespace texwrap
