#include "io/glb_camera.h"

#include <inttypes.h>

typedef enum FlightTrack {
    TRACK_TIME,
    TRACK_EYE,
    TRACK_TURN,
    TRACK_LENS,
    TRACK_SUN_TURN,
    TRACK_SUN_COLOUR,
    TRACK_COUNT
} FlightTrack;

typedef struct TrackForm {
    size_t width;
    const char *type;
    uint64_t node;    // counted from the camera's,
    const char *path; // or else a pointer, which starts with a slash
} TrackForm;

static const TrackForm TRACKS[TRACK_COUNT] = {
    {1, "SCALAR", 0, ""},       {3, "VEC3", 0, "translation"},
    {4, "VEC4", 0, "rotation"}, {1, "SCALAR", 0, "/cameras/0/perspective/yfov"},
    {4, "VEC4", 1, "rotation"}, {3, "VEC3", 0, "/extensions/KHR_lights_punctual/lights/0/color"},
};

// The sun has one intensity, that of its brightest light, and its colour dims it. In lux, so that
// Blender, which takes 683 lumens to the watt, lights the city as citymark does.
static const double BRIGHTEST_LIGHT = 2.1, LUMENS_A_WATT = 683;

typedef struct Quaternion {
    double x, y, z, w;
} Quaternion;

// A glTF camera looks along its own -z. It is pitched about x, then turned about y.
static Quaternion camera_turn(ExportCamera camera) {
    Vec3 back = vec3_sub(camera.eye, camera.target);
    double level = hypot(back.x, back.z);
    double yaw = level > 1e-9 * fabs(back.y) ? atan2(back.x, back.z) / 2 : back.y < 0 ? PI / 2 : 0;
    double pitch = -atan2(back.y, level) / 2;
    return (Quaternion){cos(yaw) * sin(pitch), sin(yaw) * cos(pitch), -sin(yaw) * sin(pitch),
                        cos(yaw) * cos(pitch)};
}

static ExportCamera chosen_camera(ExportCamera camera, const Bounds *scene) {
    camera.fov = camera.fov > 0 ? camera.fov : DEFAULT_FOV;
    if (vec3_length(vec3_sub(camera.target, camera.eye)) == 0) {
        double size = max_real(vec3_length(vec3_sub(scene->max, scene->min)), CELL_METRES);
        camera.target = vec3_lerp(scene->min, scene->max, 0.5);
        camera.eye = vec3_add(camera.target, vec3_scale((Vec3){-0.7, 0.55, -0.45}, size));
    }
    return camera;
}

// A light shines along its own -z too.
static Quaternion sun_turn(ExportSun sun) {
    return camera_turn((ExportCamera){.eye = sun.towards});
}

static Vec3 sun_colour(ExportSun sun) {
    Vec3 share = vec3_scale(sun.light, 1 / BRIGHTEST_LIGHT);
    return (Vec3){min_real(share.x, 1), min_real(share.y, 1), min_real(share.z, 1)};
}

static bool has_track(const PackedFlight *flight, int track) {
    return flight->tracks >> track & 1;
}

static void print_sun(JsonPrinter *out, ExportSun sun) {
    Vec3 colour = sun_colour(sun);
    print(out,
          ",\"extensions\":{\"KHR_lights_punctual\":{\"lights\":[{\"name\":\"sun\","
          "\"type\":\"directional\",\"color\":[%.6f,%.6f,%.6f],\"intensity\":%.0f}]}}",
          colour.x, colour.y, colour.z, BRIGHTEST_LIGHT * PI * LUMENS_A_WATT);
}

void glb_print_camera(JsonPrinter *out, const ExportDesc *desc, const Bounds *scene,
                      const PackedFlight *flight) {
    ExportCamera camera = chosen_camera(desc->camera, scene);
    Quaternion turn = camera_turn(camera);
    print(out,
          "{\"name\":\"camera\",\"camera\":0,\"translation\":[%.9g,%.9g,%.9g],"
          "\"rotation\":[%.9f,%.9f,%.9f,%.9f]}",
          camera.eye.x, camera.eye.y, camera.eye.z, turn.x, turn.y, turn.z, turn.w);
    bool sunny = glb_has_sun(desc);
    if (sunny) {
        turn = sun_turn(desc->sun);
        print(out,
              ",{\"name\":\"sun\",\"extensions\":{\"KHR_lights_punctual\":{\"light\":0}},"
              "\"rotation\":[%.9f,%.9f,%.9f,%.9f]}",
              turn.x, turn.y, turn.z, turn.w);
    }
    double away = vec3_length(vec3_sub(camera.eye, scene->min));
    for (size_t i = 0; i < desc->flight.count; i++) {
        away =
            max_real(away, vec3_length(vec3_sub(desc->flight.moments[i].camera.eye, scene->min)));
    }
    print(out,
          "],\"cameras\":[{\"name\":\"camera\",\"type\":\"perspective\",\"perspective\":{"
          "\"yfov\":%.9g,\"znear\":0.1,\"zfar\":%.9g}}]",
          radians(camera.fov), away + vec3_length(vec3_sub(scene->max, scene->min)) + 1000);
    if (sunny) {
        print_sun(out, desc->sun);
    }
    bool pointers = has_track(flight, TRACK_LENS) || has_track(flight, TRACK_SUN_COLOUR);
    if (sunny || pointers) {
        print(out, ",\"extensionsUsed\":[%s%s%s]", sunny ? "\"KHR_lights_punctual\"" : "",
              comma(sunny && pointers), pointers ? "\"KHR_animation_pointer\"" : "");
    }
}

// The floats before it.
static size_t track_start(const PackedFlight *flight, int track) {
    size_t start = 0;
    for (int before = 0; before < track; before++) {
        start += has_track(flight, before) * TRACKS[before].width * flight->count;
    }
    return start;
}

size_t flight_bytes(const PackedFlight *flight) {
    return track_start(flight, TRACK_COUNT) * sizeof(float);
}

typedef struct TrackValues {
    double of[TRACK_COUNT][4];
} TrackValues;

static TrackValues values_at(const ExportFlight *flight, size_t index) {
    ExportMoment moment = flight->moments[index];
    Quaternion turn = camera_turn(moment.camera), sun = sun_turn(moment.sun);
    Vec3 eye = moment.camera.eye, colour = sun_colour(moment.sun);
    return (TrackValues){{{flight->seconds * (double)index / (double)(flight->count - 1)},
                          {eye.x, eye.y, eye.z},
                          {turn.x, turn.y, turn.z, turn.w},
                          {radians(moment.camera.fov)},
                          {sun.x, sun.y, sun.z, sun.w},
                          {colour.x, colour.y, colour.z}}};
}

static unsigned changing_tracks(const ExportFlight *flight) {
    unsigned tracks = 0;
    TrackValues first = values_at(flight, 0);
    for (size_t i = 1; i < flight->count; i++) {
        TrackValues later = values_at(flight, i);
        for (int value = 0; value < 4 * TRACK_COUNT; value++) {
            int track = value / 4;
            tracks |= (unsigned)(later.of[track][value % 4] != first.of[track][value % 4]) << track;
        }
    }
    const unsigned pose = 1 << TRACK_EYE | 1 << TRACK_TURN; // which importers want together
    return tracks & pose ? tracks | pose : tracks;
}

static void put_values(PackedFlight *flight, int track, size_t index, const double *values) {
    size_t width = TRACKS[track].width;
    float *to = flight->values + track_start(flight, track) + index * width;
    // A turn has two signs. Importers that blend each number on its own need the nearer.
    double alike = 0;
    for (size_t i = 0; width == 4 && index > 0 && i < width; i++) {
        alike += values[i] * (to - width)[i];
    }
    for (size_t i = 0; i < width; i++) {
        to[i] = (float)(alike < 0 ? -values[i] : values[i]);
    }
}

bool flight_pack(PackedFlight *packed, const ExportFlight *flight) {
    *packed = (PackedFlight){0};
    if (flight->count < 2) {
        return true;
    }
    PackedFlight filled = {NULL, flight->count, changing_tracks(flight)};
    if (filled.tracks <= 1 << TRACK_TIME) {
        return true;
    }
    filled.values = calloc(flight_bytes(&filled) + 1, 1);
    if (!filled.values) {
        return false;
    }
    for (size_t i = 0; i < flight->count; i++) {
        TrackValues values = values_at(flight, i);
        for (int track = 0; track < TRACK_COUNT; track++) {
            if (has_track(&filled, track)) {
                put_values(&filled, track, i, values.of[track]);
            }
        }
    }
    *packed = filled;
    return true;
}

void flight_print_accessors(JsonPrinter *out, const PackedFlight *flight, uint64_t view) {
    for (int track = 0; track < TRACK_COUNT; track++) {
        if (!has_track(flight, track)) {
            continue;
        }
        print(out,
              "%s{\"bufferView\":%" PRIu64 ",\"byteOffset\":%zu,\"componentType\":%d,\"count\":%zu,"
              "\"type\":\"%s\"",
              comma((uint64_t)track), view, track_start(flight, track) * sizeof(float), GL_FLOAT,
              flight->count, TRACKS[track].type);
        if (track == TRACK_TIME) {
            print(out, ",\"min\":[0],\"max\":[%.9g]", flight->values[flight->count - 1]);
        }
        print(out, "}");
    }
}

void flight_print_animation(JsonPrinter *out, const PackedFlight *flight, uint64_t node,
                            uint64_t first_accessor) {
    if (flight->count == 0) {
        return;
    }
    print(out, ",\"animations\":[{\"name\":\"path\",\"channels\":[");
    uint64_t samplers = 0;
    for (int track = TRACK_EYE; track < TRACK_COUNT; track++) {
        const TrackForm *form = &TRACKS[track];
        if (!has_track(flight, track)) {
            continue;
        }
        print(out, "%s{\"sampler\":%" PRIu64 ",\"target\":", comma(samplers), samplers);
        samplers++;
        if (*form->path == '/') {
            print(out,
                  "{\"path\":\"pointer\",\"extensions\":{\"KHR_animation_pointer\":{"
                  "\"pointer\":\"%s\"}}}}",
                  form->path);
        } else {
            print(out, "{\"node\":%" PRIu64 ",\"path\":\"%s\"}}", node + form->node, form->path);
        }
    }
    print(out, "],\"samplers\":[");
    for (uint64_t i = 0; i < samplers; i++) {
        print(out, "%s{\"input\":%" PRIu64 ",\"output\":%" PRIu64 "}", comma(i), first_accessor,
              first_accessor + i + 1);
    }
    print(out, "]}]");
}
