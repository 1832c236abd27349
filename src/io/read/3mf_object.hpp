#pragma once

#include "io/read/3mf_looks.hpp"
#include "io/read/3mf_model.hpp"

namespace texwrap::three_mf {

/// The object's own triangles with their looks and names, ready for build_mesh. Takes its geometry.
read::Faces faces_of(Object& object, const Model& model, Looks& looks, read::Source& source);

}  // namespace texwrap::three_mf
