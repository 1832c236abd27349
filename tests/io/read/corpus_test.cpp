#include "support/mesh_promises.hpp"
