#include "io/read/draco.hpp"

#include <draco/compression/decode.h>

#include <texwrap/limits.hpp>

namespace texwrap::read {
namespace {

DracoMesh decode_stream(std::string_view stream) {
    draco::DecoderBuffer buffer;
    buffer.Init(stream.data(), stream.size());
    draco::Mesh decoded;
    const draco::Status status = draco::Decoder().DecodeBufferToGeometry(&buffer, &decoded);
    if (!status.ok()) throw Error(status.error_msg_string());

    DracoMesh mesh;
    for (draco::FaceIndex face(0); face < decoded.num_faces(); ++face) {
        for (const draco::PointIndex& point : decoded.face(face)) mesh.indices.push_back(point.value());
    }
    for (int index = 0; index < decoded.num_attributes(); ++index) {
        draco::PointAttribute& from = *decoded.attribute(index);
        from.set_normalized(false);
        DracoAttribute to{from.unique_id(), from.num_components(),
                          draco::IsDataTypeIntegral(from.data_type())};
        if (to.components < 2 || to.components > 4) continue;
        to.values.resize(std::size_t{decoded.num_points()} * to.components);
        for (draco::PointIndex point(0); point < decoded.num_points(); ++point) {
            from.ConvertValue(from.mapped_index(point),
                              &to.values[std::size_t{point.value()} * to.components]);
        }
        mesh.attributes.push_back(std::move(to));
    }
    return mesh;
}

}  // namespace

void serve_draco(Parcel& request, Parcel& answer) {
    std::size_t count = 0;
    request(count);
    std::vector<DracoMesh> meshes;
    std::uint64_t triangles = 0;
    while (meshes.size() < count) {
        std::string_view stream;
        request(stream);
        triangles += meshes.emplace_back(decode_stream(stream)).indices.size() / 3;
        if (triangles > limits::triangles) throw Error("its triangles are past the limit");
    }
    answer(meshes);
}

std::vector<DracoMesh> decode_draco(std::span<const std::string_view> streams, Source& source) {
    std::vector<DracoMesh> meshes;
    if (streams.empty()) return meshes;
    std::uint64_t size = 0;
    for (const std::string_view stream : streams) size += stream.size();
    // Primitives may share a stream, and each gets a copy.
    source.check_limit(size, limits::unpacked_bytes, "bytes of Draco data");
    const auto pack = [&](Parcel& request) {
        std::size_t count = streams.size();
        request(count);
        for (std::string_view stream : streams) request(stream);
    };
    // Draco packs about ten times as tightly as the other formats.
    run_guarded(source, Guarded::draco, 10 * size, pack, [&](Parcel& answer) { answer(meshes); });
    return meshes;
}

}  // namespace texwrap::read
