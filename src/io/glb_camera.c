#include "io/glb_camera.h"

#include <inttypes.h>

typedef enum FlightTrack { TRACK_TIME, TRACK_EYE, TRACK_TURN, TRACK_LENS, TRACK_COUNT } FlightTrack;

// By track: its type, and the floats of each pose in the tracks before it.
static const char *const TRACK_TYPES[TRACK_COUNT] = {"SCALAR", "VEC3", "VEC4", "SCALAR"};
static const size_t TRACK_STARTS[TRACK_COUNT + 1] = {0, 1, 4, 8, 9};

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

void glb_print_camera(JsonPrinter *out, const ExportDesc *desc, const Bounds *scene) {
    ExportCamera camera = chosen_camera(desc->camera, scene);
    Quaternion turn = camera_turn(camera);
    print(out,
          "{\"name\":\"camera\",\"camera\":0,\"translation\":[%.9g,%.9g,%.9g],"
          "\"rotation\":[%.9f,%.9f,%.9f,%.9f]}",
          camera.eye.x, camera.eye.y, camera.eye.z, turn.x, turn.y, turn.z, turn.w);
    double away = vec3_length(vec3_sub(camera.eye, scene->min));
    for (size_t i = 0; i < desc->flight.count; i++) {
        away = max_real(away, vec3_length(vec3_sub(desc->flight.poses[i].eye, scene->min)));
    }
    print(out,
          "],\"cameras\":[{\"name\":\"camera\",\"type\":\"perspective\",\"perspective\":{"
          "\"yfov\":%.9g,\"znear\":0.1,\"zfar\":%.9g}}]",
          radians(camera.fov), away + vec3_length(vec3_sub(scene->max, scene->min)) + 1000);
}

static int track_count(const PackedFlight *flight) {
    return flight->count == 0 ? 0 : flight->zooms ? TRACK_COUNT : TRACK_LENS;
}

size_t flight_bytes(const PackedFlight *flight) {
    return flight->count * TRACK_STARTS[track_count(flight)] * sizeof(float);
}

static void put_values(PackedFlight *flight, FlightTrack track, size_t pose, const double *values) {
    size_t width = TRACK_STARTS[track + 1] - TRACK_STARTS[track];
    for (size_t i = 0; i < width; i++) {
        flight->values[flight->count * TRACK_STARTS[track] + pose * width + i] = (float)values[i];
    }
}

bool flight_pack(PackedFlight *packed, const ExportFlight *flight) {
    *packed = (PackedFlight){0};
    if (flight->count < 2) {
        return true;
    }
    packed->values = malloc(flight->count * TRACK_STARTS[TRACK_COUNT] * sizeof(float));
    packed->count = packed->values ? flight->count : 0;
    Quaternion last = {0, 0, 0, 0};
    for (size_t i = 0; i < packed->count; i++) {
        ExportCamera pose = flight->poses[i];
        Quaternion turn = camera_turn(pose);
        // A turn has two signs. Importers that blend each number on its own need the nearer.
        if (turn.x * last.x + turn.y * last.y + turn.z * last.z + turn.w * last.w < 0) {
            turn = (Quaternion){-turn.x, -turn.y, -turn.z, -turn.w};
        }
        last = turn;
        double time = flight->seconds * (double)i / (double)(flight->count - 1);
        put_values(packed, TRACK_TIME, i, &time);
        put_values(packed, TRACK_EYE, i, (double[]){pose.eye.x, pose.eye.y, pose.eye.z});
        put_values(packed, TRACK_TURN, i, (double[]){turn.x, turn.y, turn.z, turn.w});
        put_values(packed, TRACK_LENS, i, (double[]){radians(pose.fov)});
        packed->zooms |= pose.fov != flight->poses[0].fov;
    }
    return packed->values != NULL;
}

void flight_print_accessors(JsonPrinter *out, const PackedFlight *flight, uint64_t view) {
    for (int track = 0; track < track_count(flight); track++) {
        print(out,
              "%s{\"bufferView\":%" PRIu64 ",\"byteOffset\":%zu,\"componentType\":%d,\"count\":%zu,"
              "\"type\":\"%s\"",
              comma((uint64_t)track), view, flight->count * TRACK_STARTS[track] * sizeof(float),
              GL_FLOAT, flight->count, TRACK_TYPES[track]);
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
    print(out, ",\"animations\":[{\"name\":\"path\",\"samplers\":[");
    for (int track = TRACK_EYE; track < track_count(flight); track++) {
        print(out, "%s{\"input\":%" PRIu64 ",\"output\":%" PRIu64 "}", comma(track > TRACK_EYE),
              first_accessor, first_accessor + (uint64_t)track);
    }
    print(out,
          "],\"channels\":[{\"sampler\":0,\"target\":{\"node\":%" PRIu64
          ",\"path\":\"translation\"}},"
          "{\"sampler\":1,\"target\":{\"node\":%" PRIu64 ",\"path\":\"rotation\"}}",
          node, node);
    if (flight->zooms) {
        print(out, ",{\"sampler\":2,\"target\":{\"path\":\"pointer\",\"extensions\":{"
                   "\"KHR_animation_pointer\":{\"pointer\":\"/cameras/0/perspective/yfov\"}}}}");
    }
    print(out, "]}]%s", flight->zooms ? ",\"extensionsUsed\":[\"KHR_animation_pointer\"]" : "");
}
