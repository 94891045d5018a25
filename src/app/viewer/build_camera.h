// How the orbit follows the editor. It moves only when it must, so that the pointer stays on
// target.
#pragma once

#include "app/viewer/rig.h"
#include "editor/editor.h"

// Rises to a view from above, unless the camera has one already.
void build_camera_begin(CameraRig *rig);

// With the keys, the camera rises and falls with the storey. After a click the eye stays put.
void build_camera_follow_storey(CameraRig *rig, const Editor *editor, bool clicked);

// Glides to the selected storey if part of it is out of the picture, or it is too small to work on.
void build_camera_frame(CameraRig *rig, const Editor *editor, const Lens *lens);

// Zooms about the point of the storey under the pointer.
void build_camera_zoom(CameraRig *rig, const Input *scroll, const Lens *lens);
