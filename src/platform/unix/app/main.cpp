#include "app/command_line.hpp"

int main(int argc, char** argv) {
    return texwrap::run_program({argv + 1, argv + argc});
}
