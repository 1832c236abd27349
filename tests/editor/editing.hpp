#pragma once

#include <thread>

#include <gtest/gtest.h>

#include "editor/commands.hpp"
#include "editor/editor.hpp"
#include "support/scratch.hpp"

namespace texwrap::test {

/// An editor without a window, and a folder for its files.
class Editing : public testing::Test {
protected:
    void finish(bool inspects = false) {
        do {
            std::this_thread::yield();
            editor.advance(0);
            editor.rewrap(inspects);
        } while (editor.is_busy());
    }
    void open(const Names& sources) {
        editor.open(sources);
        finish();
    }
    void set(std::string_view key, const Setting& setting) {
        editor.edit([&](Scene& scene) { set_value(scene, *find_parameter(key), setting); });
        editor.end_gesture();
    }
    void choose(std::string_view key, const std::string& choice) { set(key, choice); }
    const Wrap& wrap() const { return editor.scene().current().wrap; }

    Editor editor;
    Scratch scratch;
};

}  // namespace texwrap::test
