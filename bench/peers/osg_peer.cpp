// The city in OpenSceneGraph, set up to draw as fast as that engine can: static VBOs, one node and
// one draw a building, one state set for all, culling by tile and by building, front to back.
//
//     osg-peer SIZE MERGE FRAMES
//
// It builds the scene once and then answers each line "CAMERA PICTURE.png" on standard input with
// a line of frame times in milliseconds, so that a script can interleave it with citymark.
#include "peer_city.h"

#include <osg/Geometry>
#include <osg/Texture2DArray>
#include <osgViewer/Viewer>

#include <chrono>
#include <iostream>
#include <map>

namespace {

constexpr int WIDTH = 1280, HEIGHT = 720;
const osg::Vec4 SKY(0.70F, 0.79F, 0.89F, 1);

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

osg::ref_ptr<osg::Geometry> make_geometry(const PeerMesh &mesh) {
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
    osg::ref_ptr<osg::Geometry> geometry = new osg::Geometry;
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

osg::ref_ptr<osg::Group> make_scene(PeerCity *city) {
    using Tiles = std::map<int, osg::ref_ptr<osg::Group>>;
    Tiles tiles;
    auto add_mesh = [](void *context, const PeerMesh *mesh) {
        osg::ref_ptr<osg::Group> &tile = (*static_cast<Tiles *>(context))[mesh->tile];
        tile = tile ? tile.get() : new osg::Group;
        tile->addChild(make_geometry(*mesh));
    };
    peer_city_meshes(city, add_mesh, &tiles);
    osg::ref_ptr<osg::Group> scene = new osg::Group;
    for (const auto &tile : tiles) {
        scene->addChild(tile.second);
    }
    set_state(scene->getOrCreateStateSet(), peer_city_textures(city));
    // The roads lie under everything, so they go last, when most of their pixels are hidden.
    tiles.begin()->second->getOrCreateStateSet()->setRenderBinDetails(2, "RenderBin");
    return scene;
}

// Ends each frame as citymark does on a software renderer, and saves it when asked.
struct Finish : osg::Camera::DrawCallback {
    std::string picture;

    void operator()(osg::RenderInfo &) const override {
        glFinish();
        if (!picture.empty()) {
            osg::ref_ptr<osg::Image> image = new osg::Image;
            image->readPixels(0, 0, WIDTH, HEIGHT, GL_RGB, GL_UNSIGNED_BYTE);
            image->flipVertical();
            peer_save_png(picture.c_str(), image->data(), WIDTH, HEIGHT);
        }
    }
};

bool open_pbuffer(osg::Camera *camera) {
    osg::ref_ptr<osg::GraphicsContext::Traits> traits = new osg::GraphicsContext::Traits;
    traits->readDISPLAY();
    traits->setUndefinedScreenDetailsToDefaultScreen();
    traits->width = WIDTH;
    traits->height = HEIGHT;
    traits->pbuffer = true;
    traits->vsync = false;
    camera->setGraphicsContext(osg::GraphicsContext::createGraphicsContext(traits));
    camera->setViewport(0, 0, WIDTH, HEIGHT);
    camera->setDrawBuffer(GL_FRONT);
    camera->setReadBuffer(GL_FRONT);
    camera->setClearColor(SKY);
    camera->setCullingMode(osg::CullSettings::VIEW_FRUSTUM_SIDES_CULLING);
    return camera->getGraphicsContext() != nullptr;
}

double draw_frame(osgViewer::Viewer &viewer, const PeerPose &pose) {
    auto start = std::chrono::steady_clock::now();
    osg::Camera *camera = viewer.getCamera();
    camera->setProjectionMatrixAsPerspective(pose.fov, double(WIDTH) / HEIGHT, 1, 1e4);
    camera->setViewMatrixAsLookAt({pose.eye[0], pose.eye[1], pose.eye[2]},
                                  {pose.target[0], pose.target[1], pose.target[2]}, {0, 1, 0});
    viewer.frame();
    std::chrono::duration<double, std::milli> taken = std::chrono::steady_clock::now() - start;
    return taken.count();
}

void serve(osgViewer::Viewer &viewer, PeerCity *city, int frames) {
    osg::ref_ptr<Finish> finish = new Finish;
    viewer.getCamera()->setFinalDrawCallback(finish);
    viewer.realize();
    for (std::string camera; std::cin >> camera >> std::ws;) {
        // Untimed: the very first frame also uploads the whole scene.
        std::getline(std::cin, finish->picture);
        draw_frame(viewer, peer_city_pose(city, camera.c_str(), 0, frames));
        finish->picture.clear();
        for (int frame = 0; frame < frames; frame++) {
            std::cout << draw_frame(viewer, peer_city_pose(city, camera.c_str(), frame, frames))
                      << ' ';
        }
        std::cout << std::endl;
    }
}

} // namespace

int main(int argc, char **argv) {
    if (argc != 4 || std::atoi(argv[3]) < 1) {
        std::cerr << "usage: osg-peer SIZE MERGE FRAMES\n";
        return 2;
    }
    osgViewer::Viewer viewer;
    viewer.setThreadingModel(osgViewer::Viewer::SingleThreaded);
    viewer.setReleaseContextAtEndOfFrameHint(false);
    viewer.setLightingMode(osg::View::NO_LIGHT);
    if (!open_pbuffer(viewer.getCamera())) {
        std::cerr << "osg-peer: no pbuffer; it needs an X display, such as xvfb-run gives\n";
        return 1;
    }
    PeerCity *city = peer_city_open(std::atoi(argv[1]), argv[2]);
    viewer.setSceneData(make_scene(city));
    serve(viewer, city, std::atoi(argv[3]));
    peer_city_close(city);
}
