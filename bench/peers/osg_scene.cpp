#include "osg_scene.h"

#include "frame/flushing.h"

#include <osg/Geometry>
#include <osg/LOD>
#include <osg/Program>
#include <osg/Texture2DArray>
#include <osgUtil/RenderBin>

#include <algorithm>
#include <cfloat>

namespace {

constexpr float SHELL_METRES = 190, GROUND_METRES = 1200;

const char *const VERTEX_SHADER = R"(#version 130
out vec3 place;
out vec4 light; // and haze, in alpha
void main() {
    const vec3 SUN = vec3(-0.62, 0.66, 0.42);
    gl_Position = gl_ModelViewProjectionMatrix * gl_Vertex;
    place = gl_MultiTexCoord0.xyz;
    light = vec4(gl_Color.rgb * (0.62 + 0.5 * max(dot(gl_Normal, SUN), 0.0)),
                 max(gl_Position.w, 0.0) / 12000.0);
})";

const char *const FRAGMENT_SHADER = R"(#version 130
uniform sampler2DArray materials;
uniform vec4 sky;
in vec3 place;
in vec4 light;
void main() {
    gl_FragColor = vec4(mix(texture(materials, place).rgb * light.rgb, sky.rgb, light.a), 1.0);
})";

osg::ref_ptr<osg::Texture2DArray> make_textures(PeerTextures source) {
    osg::ref_ptr<osg::Texture2DArray> textures = new osg::Texture2DArray;
    textures->setTextureSize(source.size, source.size, source.layers);
    for (int layer = 0; layer < source.layers; layer++) {
        auto *rgba = const_cast<uint8_t *>(source.rgba) + layer * source.size * source.size * 4;
        osg::ref_ptr<osg::Image> image = new osg::Image;
        image->setImage(source.size, source.size, 1, GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE, rgba,
                        osg::Image::NO_DELETE);
        textures->setImage(layer, image);
    }
    textures->setFilter(osg::Texture::MIN_FILTER, osg::Texture::LINEAR_MIPMAP_LINEAR);
    textures->setFilter(osg::Texture::MAG_FILTER, osg::Texture::LINEAR);
    textures->setWrap(osg::Texture::WRAP_S, osg::Texture::REPEAT);
    textures->setWrap(osg::Texture::WRAP_T, osg::Texture::REPEAT);
    return textures;
}

void set_state(osg::StateSet *state, PeerTextures textures) {
    osg::ref_ptr<osg::Program> program = new osg::Program;
    program->addShader(new osg::Shader(osg::Shader::VERTEX, VERTEX_SHADER));
    program->addShader(new osg::Shader(osg::Shader::FRAGMENT, FRAGMENT_SHADER));
    state->setAttribute(program);
    state->setTextureAttribute(0, make_textures(textures));
    state->addUniform(new osg::Uniform("materials", 0));
    state->addUniform(new osg::Uniform("sky", SKY));
    state->setMode(GL_CULL_FACE, osg::StateAttribute::ON);
    state->setMode(GL_DEPTH_TEST, osg::StateAttribute::ON);
    osgUtil::RenderBin::addRenderBinPrototype(
        "NearFirst", new osgUtil::RenderBin(osgUtil::RenderBin::SORT_FRONT_TO_BACK));
    state->setRenderBinDetails(1, "NearFirst");
}

struct CountedGeometry : osg::Geometry {
    DrawCounts *counts;
    unsigned long triangles;
    bool flushes;

    void drawImplementation(osg::RenderInfo &info) const override {
        if (flushes && flush_is_due(counts->triangles, triangles)) {
            glFlush();
        }
        counts->draws++;
        counts->triangles += triangles;
        osg::Geometry::drawImplementation(info);
    }
};

osg::ref_ptr<osg::Geometry> make_geometry(const PeerMesh &mesh, const SceneDesc &desc) {
    osg::ref_ptr<osg::Vec3Array> positions = new osg::Vec3Array(mesh.vertex_count);
    osg::ref_ptr<osg::Vec3Array> places = new osg::Vec3Array(mesh.vertex_count);
    osg::ref_ptr<osg::Vec3bArray> normals = new osg::Vec3bArray(mesh.vertex_count);
    osg::ref_ptr<osg::Vec4ubArray> tints = new osg::Vec4ubArray(mesh.vertex_count);
    for (size_t i = 0; i < mesh.vertex_count; i++) {
        const PeerVertex &vertex = mesh.vertices[i];
        (*positions)[i].set(vertex.position[0], vertex.position[1], vertex.position[2]);
        (*places)[i].set(vertex.texture[0], vertex.texture[1], vertex.texture[2]);
        (*normals)[i].set(vertex.normal[0], vertex.normal[1], vertex.normal[2]);
        (*tints)[i].set(vertex.tint[0], vertex.tint[1], vertex.tint[2], 255);
    }
    osg::ref_ptr<CountedGeometry> geometry = new CountedGeometry;
    geometry->counts = desc.counts;
    geometry->triangles = mesh.index_count / 3;
    geometry->flushes = desc.flushes;
    geometry->setDataVariance(osg::Object::STATIC);
    geometry->setUseDisplayList(false);
    geometry->setUseVertexBufferObjects(true);
    geometry->setUseVertexArrayObject(true);
    geometry->setVertexArray(positions);
    geometry->setTexCoordArray(0, places, osg::Array::BIND_PER_VERTEX);
    geometry->setNormalArray(normals, osg::Array::BIND_PER_VERTEX);
    geometry->setColorArray(tints, osg::Array::BIND_PER_VERTEX);
    const uint32_t *end = mesh.indices + mesh.index_count;
    if (mesh.vertex_count <= UINT16_MAX) {
        geometry->addPrimitiveSet(new osg::DrawElementsUShort(GL_TRIANGLES, mesh.indices, end));
    } else {
        geometry->addPrimitiveSet(new osg::DrawElementsUInt(GL_TRIANGLES, mesh.indices, end));
    }
    return geometry;
}

bool any_eye_within(const SceneDesc &desc, osg::Vec3 point, float metres) {
    return std::any_of(desc.eyes.begin(), desc.eyes.end(),
                       [&](osg::Vec3 eye) { return (eye - point).length() <= metres; });
}

osg::ref_ptr<osg::Node> make_building(PeerCity *city, const SceneDesc &desc, int x, int z,
                                      int building) {
    auto make = [&](PeerForm form) {
        return make_geometry(peer_city_mesh(city, form, x, z, building), desc);
    };
    if (!desc.levels_of_detail) {
        return make(PEER_SHELL);
    }
    osg::ref_ptr<osg::Geometry> boxes = make(PEER_BOXES);
    osg::ref_ptr<osg::LOD> levels = new osg::LOD;
    levels->setCenter(boxes->getBound().center());
    levels->addChild(boxes, SHELL_METRES, FLT_MAX);
    if (any_eye_within(desc, levels->getCenter(), SHELL_METRES)) {
        levels->addChild(make(PEER_SHELL), 0, SHELL_METRES);
    }
    return levels;
}

osg::ref_ptr<osg::Group> make_tile(PeerCity *city, const SceneDesc &desc, int x, int z) {
    osg::ref_ptr<osg::Group> tile = new osg::Group;
    for (int building = 0; building < peer_city_buildings(city, x, z); building++) {
        tile->addChild(make_building(city, desc, x, z, building));
    }
    osg::ref_ptr<osg::Geometry> ground =
        make_geometry(peer_city_mesh(city, PEER_GROUND, x, z, 0), desc);
    if (!desc.levels_of_detail) {
        tile->addChild(ground);
    } else if (any_eye_within(desc, ground->getBound().center(), GROUND_METRES)) {
        osg::ref_ptr<osg::LOD> levels = new osg::LOD;
        levels->addChild(ground, 0, GROUND_METRES);
        tile->addChild(levels);
    }
    return tile;
}

// A quadtree over a square of tiles.
osg::ref_ptr<osg::Group> make_square(PeerCity *city, const SceneDesc &desc, int x, int z,
                                     int side) {
    if (side == 1) {
        return make_tile(city, desc, x, z);
    }
    osg::ref_ptr<osg::Group> square = new osg::Group;
    for (int quarter = 0; quarter < 4; quarter++) {
        int corner_x = x + quarter % 2 * side / 2;
        int corner_z = z + quarter / 2 * side / 2;
        if (std::max(corner_x, corner_z) < peer_city_tiles_across(city)) {
            square->addChild(make_square(city, desc, corner_x, corner_z, side / 2));
        }
    }
    return square;
}

} // namespace

osg::ref_ptr<osg::Group> make_scene(PeerCity *city, const SceneDesc &desc) {
    int side = 1;
    while (side < peer_city_tiles_across(city)) {
        side *= 2;
    }
    osg::ref_ptr<osg::Group> scene = make_square(city, desc, 0, 0, side);
    set_state(scene->getOrCreateStateSet(), peer_city_textures(city));
    // The roads lie under everything, so they go last, when most of their pixels are hidden.
    osg::ref_ptr<osg::Geometry> roads = make_geometry(peer_city_roads(city), desc);
    roads->getOrCreateStateSet()->setRenderBinDetails(2, "RenderBin");
    scene->addChild(roads);
    return scene;
}
