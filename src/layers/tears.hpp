#pragma once

#include <texwrap/findings.hpp>

namespace texwrap {

/// Finds where a smooth surface changes from one side of a projector to another, so that its picture jumps.
/// At a sharp edge that is no fault. It counts each layer's tears, and marks the triangles along them.
void find_tears(const WrappedMesh& wrapped, Findings& findings, Progress* progress);

}  // namespace texwrap
