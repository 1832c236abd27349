#pragma once

/// The whole library: loading, wrapping, checking and saving, with no OpenGL.

#include <texwrap/create_wrap.hpp>
#include <texwrap/findings.hpp>
#include <texwrap/fit.hpp>
#include <texwrap/layer.hpp>
#include <texwrap/limits.hpp>
#include <texwrap/load.hpp>
#include <texwrap/mesh_index.hpp>
#include <texwrap/placing.hpp>
#include <texwrap/save.hpp>
#include <texwrap/scene.hpp>
