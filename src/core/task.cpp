#include "core/task.hpp"

#include <stdexcept>

namespace texwrap {

std::string failure_of(const std::function<void()>& work) {
    try {
        work();
    } catch (const Cancelled&) {
        return {};
    } catch (const std::bad_alloc&) {
        return "there is not enough memory";
    } catch (const std::length_error&) {
        // More than a 32-bit program can address.
        return "there is not enough memory";
    } catch (const std::exception& error) {
        return error.what();
    }
    return {};
}

}  // namespace texwrap
