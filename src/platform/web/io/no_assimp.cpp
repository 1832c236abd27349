// The page does without Assimp to keep its download small, and refuses those formats by name.

#include "core/text.hpp"
#include "io/read/guard.hpp"
#include "io/read/mesh_formats.hpp"

namespace texwrap::read {

void serve_assimp(Parcel& /*request*/, Parcel& /*answer*/) {
    throw Error("it is not part of the web page");
}

Mesh read_with_assimp(Source& source) {
    const std::string extension = lower_extension(source.path());
    source.fail("{} files open only in the desktop program; save it as glTF or OBJ for this page",
                extension == ".fbx"   ? "FBX"
                : extension == ".dae" ? "COLLADA"
                                      : "3DS");
}

}  // namespace texwrap::read
