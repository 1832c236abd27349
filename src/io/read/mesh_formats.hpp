#pragma once

#include "io/read/source.hpp"

/// Each reader gives a mesh that still needs finish_mesh.
namespace texwrap::read {

Mesh read_obj(Source& source);
Mesh read_x(Source& source);
Mesh read_stl(Source& source);
Mesh read_ply(Source& source);
/// Text or binary.
Mesh read_gltf(Source& source);
Mesh read_3mf(Source& source);
Mesh read_with_assimp(Source& source);

void check_ply_start(Source& start, std::uint64_t size);
void check_stl_start(Source& start, std::uint64_t size);

}  // namespace texwrap::read
