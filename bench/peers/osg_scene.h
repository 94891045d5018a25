// The city as a scene graph, set up to draw as fast as OpenSceneGraph can: static VBOs, one draw a
// building, one state set for all, a hierarchy to cull by, and front to back.
#pragma once

#include "peer_city.h"

#include <osg/Group>

#include <vector>

inline const osg::Vec4 SKY(0.70F, 0.79F, 0.89F, 1);

// What the scene's meshes have drawn since it was last cleared.
struct DrawCounts {
    unsigned long draws, triangles;
};

struct SceneDesc {
    bool levels_of_detail;       // boxes for distant buildings, and no distant ground
    std::vector<osg::Vec3> eyes; // all that will be used: what none of them can need is not built
    bool flushes;                // in instalments, as citymark does on a software renderer
    DrawCounts *counts;
};

osg::ref_ptr<osg::Group> make_scene(PeerCity *city, const SceneDesc &desc);
