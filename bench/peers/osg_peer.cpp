// Times the city in OpenSceneGraph, off screen through EGL.
//
//     osg-peer SIZE best|same FRAMES CAMERA...
//
// `best` has fully merged shells, levels of detail and small-feature culling. `same` draws the
// triangles of `--merge runs --detail shell --cull frustum`. It builds the scene once, and then
// answers each line "CAMERA PICTURE.png" on standard input with a line of JSON, so that a script
// can let it take turns with citymark.
#define GL_GLEXT_PROTOTYPES
#include "osg_scene.h"

#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <osgViewer/Viewer>

#include <chrono>
#include <cstring>
#include <deque>
#include <iostream>

namespace {

constexpr int WIDTH = 1280, HEIGHT = 720;
constexpr size_t FRAMES_IN_FLIGHT = 3;

// OpenSceneGraph needs the compatibility profile, which is the default.
bool open_context() {
    auto query =
        reinterpret_cast<PFNEGLQUERYDEVICESEXTPROC>(eglGetProcAddress("eglQueryDevicesEXT"));
    EGLDeviceEXT devices[16];
    EGLint count = 0;
    if (!query || !query(std::size(devices), devices, &count)) {
        return false;
    }
    for (EGLint i = 0; i < count; i++) {
        EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, devices[i], nullptr);
        if (eglInitialize(display, nullptr, nullptr) && eglBindAPI(EGL_OPENGL_API)) {
            EGLContext context = eglCreateContext(display, nullptr, EGL_NO_CONTEXT, nullptr);
            if (context && eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context)) {
                return true;
            }
        }
    }
    return false;
}

GLuint make_framebuffer() {
    GLuint framebuffer = 0;
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    for (auto [attachment, format] : {std::pair{GL_COLOR_ATTACHMENT0, GL_RGBA8},
                                      std::pair{GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT24}}) {
        GLuint target = 0;
        glGenRenderbuffers(1, &target);
        glBindRenderbuffer(GL_RENDERBUFFER, target);
        glRenderbufferStorage(GL_RENDERBUFFER, format, WIDTH, HEIGHT);
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, target);
    }
    return framebuffer;
}

struct Peer {
    osgViewer::Viewer viewer;
    PeerCity *city;
    int frames;
    double farthest; // metres
    const char *renderer;
    bool software;
    DrawCounts counts;
    std::deque<GLsync> fences;
};

void set_up_viewer(osgViewer::Viewer &viewer, bool culls_small_features) {
    viewer.setThreadingModel(osgViewer::Viewer::SingleThreaded);
    viewer.setLightingMode(osg::View::NO_LIGHT);
    viewer.setUpViewerAsEmbeddedInWindow(0, 0, WIDTH, HEIGHT)->setDefaultFboId(make_framebuffer());
    osg::Camera *camera = viewer.getCamera();
    camera->setDrawBuffer(GL_COLOR_ATTACHMENT0);
    camera->setReadBuffer(GL_COLOR_ATTACHMENT0);
    camera->setClearColor(SKY);
    camera->setComputeNearFarMode(osg::CullSettings::DO_NOT_COMPUTE_NEAR_FAR);
    camera->setCullingMode(osg::CullSettings::VIEW_FRUSTUM_SIDES_CULLING |
                           (culls_small_features ? osg::CullSettings::SMALL_FEATURE_CULLING : 0));
    camera->getGraphicsContext()->getState()->setCheckForGLErrors(
        osg::State::NEVER_CHECK_GL_ERRORS);
}

// As citymark's benchmark does: a software renderer finishes, and a GPU keeps frames in flight.
void end_frame(Peer &peer) {
    if (peer.software) {
        glFinish();
        return;
    }
    peer.fences.push_back(glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0));
    glFlush();
    if (peer.fences.size() == FRAMES_IN_FLIGHT) {
        glClientWaitSync(peer.fences.front(), GL_SYNC_FLUSH_COMMANDS_BIT, GL_TIMEOUT_IGNORED);
        glDeleteSync(peer.fences.front());
        peer.fences.pop_front();
    }
}

osg::Vec3d vector_of(const double xyz[3]) {
    return {xyz[0], xyz[1], xyz[2]};
}

double draw_frame(Peer &peer, const std::string &name, int frame) {
    PeerPose pose = peer_city_pose(peer.city, name.c_str(), frame, peer.frames);
    auto start = std::chrono::steady_clock::now();
    osg::Camera *camera = peer.viewer.getCamera();
    camera->setProjectionMatrixAsPerspective(pose.fov, double(WIDTH) / HEIGHT, 1, peer.farthest);
    camera->setViewMatrixAsLookAt(vector_of(pose.eye), vector_of(pose.target), {0, 1, 0});
    peer.counts = {};
    peer.viewer.frame();
    end_frame(peer);
    std::chrono::duration<double, std::milli> taken = std::chrono::steady_clock::now() - start;
    return taken.count();
}

void save_picture(const std::string &path) {
    osg::ref_ptr<osg::Image> image = new osg::Image;
    image->readPixels(0, 0, WIDTH, HEIGHT, GL_RGB, GL_UNSIGNED_BYTE);
    image->flipVertical();
    peer_save_png(path.c_str(), image->data(), WIDTH, HEIGHT);
}

void serve(Peer &peer) {
    for (std::string camera, picture; std::getline(std::cin >> camera >> std::ws, picture);) {
        draw_frame(peer, camera, 0);
        save_picture(picture);
        std::cout << R"({"renderer": ")" << peer.renderer << R"(", "frames": [)";
        for (int frame = 0; frame < peer.frames; frame++) {
            double ms = draw_frame(peer, camera, frame);
            std::cout << (frame ? ", " : "") << R"({"ms": )" << ms << R"(, "draws": )"
                      << peer.counts.draws << R"(, "triangles": )" << peer.counts.triangles << '}';
        }
        std::cout << "]}" << std::endl;
    }
}

} // namespace

int main(int argc, char **argv) {
    bool best = argc > 2 && std::strcmp(argv[2], "best") == 0;
    if (argc < 5 || (!best && std::strcmp(argv[2], "same") != 0) || std::atoi(argv[3]) < 1) {
        std::cerr << "usage: osg-peer SIZE best|same FRAMES CAMERA...\n";
        return 2;
    }
    if (!open_context()) {
        std::cerr << "osg-peer: no OpenGL driver was found through EGL\n";
        return 1;
    }
    Peer peer;
    peer.city = peer_city_open(std::atoi(argv[1]), best ? "full" : "runs");
    peer.frames = std::atoi(argv[3]);
    peer.renderer = reinterpret_cast<const char *>(glGetString(GL_RENDERER));
    peer.software = std::strstr(peer.renderer, "llvmpipe");
    SceneDesc desc = {best, {}, peer.software, &peer.counts};
    for (int i = 4; i < argc; i++) {
        for (int frame = 0; frame < peer.frames; frame++) {
            desc.eyes.push_back(
                vector_of(peer_city_pose(peer.city, argv[i], frame, peer.frames).eye));
        }
    }
    osg::ref_ptr<osg::Group> scene = make_scene(peer.city, desc);
    peer.farthest = 2 * scene->getBound().radius();
    set_up_viewer(peer.viewer, best);
    peer.viewer.setSceneData(scene);
    peer.viewer.realize();
    serve(peer);
    std::_Exit(0); // taking a large scene apart would last longer than timing it
}
