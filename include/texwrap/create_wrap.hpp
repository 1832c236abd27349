#pragma once

#include <string>
#include <string_view>

#include <texwrap/wrap.hpp>

namespace texwrap {

/// IDirect3DRM::CreateWrap, with its arguments in their order. `reference` stands for its frame argument:
/// Frame::object where the old code passed NULL and called Apply. Throws Error where validate() would.
Wrap create_wrap(WrapType type, Frame reference, float ox, float oy, float oz, float dx, float dy, float dz,
                 float ux, float uy, float uz, float ou, float ov, float su, float sv);

/// Reads a call as C, C++, Visual Basic or Delphi write it. Throws Error, naming the argument at fault.
Wrap parse_create_wrap(std::string_view text, Notices* notices = nullptr);

/// The wrap as a C++ call, which parse_create_wrap reads back exactly. Settings that the call cannot hold
/// become notices. Throws Error for a type that Direct3D did not have.
std::string format_create_wrap(const Wrap& wrap, Notices* notices = nullptr);

}  // namespace texwrap
