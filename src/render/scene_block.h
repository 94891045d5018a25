// The uniform block that shaders/scene.glsl declares.
#pragma once

#include "frame/frame.h"
#include "render/materials.h"

// Fills the buffer for this frame and binds it.
void scene_block_upload(GLuint buffer, const Frame *frame, const Materials *materials,
                        bool reversed_depth);
