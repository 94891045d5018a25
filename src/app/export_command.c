#include "app/command.h"

#include "app/option_groups.h"
#include "app/progress.h"
#include "app/session.h"
#include "base/interrupt.h"
#include "base/numbers.h"
#include "base/text.h"
#include "frame/daylight.h"
#include "io/export.h"

#include <inttypes.h>

typedef struct ExportOptions {
    const char *output, *textures;
    Merge merge;
    Detail detail;
    Split split;
    bool ground, furniture;
    CellRect region; // empty when left out
} ExportOptions;

static bool parse_region(const Option *option, const char *text, void *field, Error *error) {
    int numbers[4];
    if (read_ints(option, text, ",", numbers, 4) != 4 || numbers[2] == 0 || numbers[3] == 0) {
        return fail_limits(option, "X,Z,W,H with W and H above 0, in cells", error);
    }
    *(CellRect *)field = (CellRect){numbers[0], numbers[1], numbers[2], numbers[3]};
    return true;
}

static bool show_progress(void *progress, double share) {
    progress_update(progress, share, 1);
    return !interrupted();
}

static bool pose_given(const Arguments *arguments) {
    return cameras_given(arguments) > 0;
}

// That of `render` at this time.
static ExportCamera camera_at(const Arguments *arguments, City *city, double seconds) {
    const Motion *motion = &arguments->draw.motion;
    if (!pose_given(arguments)) {
        return (ExportCamera){.fov = motion->fov};
    }
    Camera camera = motion_camera(motion, city, arguments->city.seed, seconds);
    return (ExportCamera){camera.eye, camera.target, camera.fov};
}

static ExportSun sun_of(const Arguments *arguments, const City *city, double seconds) {
    DrawSettings settings = arguments->draw.settings;
    settings.hour = motion_hour(&arguments->draw.motion, settings.hour, seconds);
    LonLat location;
    Daylight day =
        daylight_under(sun_at(&settings, city_location(city, &location) ? &location : NULL));
    return (ExportSun){day.to_light, day.light};
}

typedef ARRAY(ExportMoment) MomentList;

// glTF's curves are not a path's, so it is sampled: finely for up to an hour, and then more
// sparsely.
static bool sample_path(const Arguments *arguments, City *city, double seconds,
                        MomentList *moments) {
    enum { POSES_A_SECOND = 60, MOST_STEPS = 3600 * POSES_A_SECOND };
    int steps = (int)clamp_real(ceil(seconds * POSES_A_SECOND), 1, MOST_STEPS);
    for (int step = 0; step <= steps; step++) {
        double time = seconds * step / steps;
        ExportMoment moment = {camera_at(arguments, city, time), sun_of(arguments, city, time)};
        if (!array_push(moments, moment)) {
            return false;
        }
    }
    return true;
}

static const char *plural(uint64_t count) {
    return count == 1 ? "" : "s";
}

static void tell_totals(const ExportTotals *totals, const ExportOptions *options) {
    char props[96] = "", furniture[48] = "";
    if (options->furniture) {
        snprintf(furniture, sizeof furniture, "%" PRIu64 " piece%s of furniture, ",
                 totals->furniture, plural(totals->furniture));
    }
    if (options->ground) {
        snprintf(props, sizeof props, "the ground, %" PRIu64 " tree%s, %" PRIu64 " lamp%s, ",
                 totals->trees, plural(totals->trees), totals->lamps, plural(totals->lamps));
    }
    tell_user("exported %s%" PRIu64 " building%s, %s%" PRIu64 " triangles", props,
              totals->buildings, plural(totals->buildings), furniture, totals->triangles);
}

static bool write_city(const Session *session, const Arguments *arguments, ExportFlight flight,
                       Error *error) {
    const ExportOptions *options = arguments->own;
    TextureSet *textures = load_textures(options->textures, session->pool, error);
    if (!textures) {
        return false;
    }
    Progress progress = progress_start("exporting");
    ExportDesc desc = {
        .city = session->city,
        .city_to_itself = true,
        .path = options->output,
        .merge = options->merge,
        .detail = options->detail,
        .split = options->split,
        .ground = options->ground,
        .furniture = options->furniture,
        .region = options->region.width > 0 ? &options->region : NULL,
        .textures = textures,
        .camera = camera_at(arguments, session->city, 0),
        .sun = sun_of(arguments, session->city, 0),
        .flight = flight,
        .pool = session->pool,
        .progress = show_progress,
        .context = &progress,
    };
    ExportTotals totals;
    bool done = export_city(&desc, &totals, error);
    progress_clear(&progress);
    free(textures);
    if (done) {
        tell_totals(&totals, options);
    }
    return done;
}

static bool write_city_and_path(const Session *session, const Arguments *arguments, Error *error) {
    const DrawOptions *draw = &arguments->draw;
    double seconds = motion_duration(&draw->motion);
    bool moves = pose_given(arguments) || draw->motion.hours_passing > 0;
    MomentList moments = {0};
    bool done = (!moves || sample_path(arguments, session->city, seconds, &moments) ||
                 fail_memory(error)) &&
                write_city(session, arguments,
                           (ExportFlight){moments.items, moments.count, seconds}, error);
    array_free(&moments);
    return done;
}

static bool list_outputs(Arguments *arguments, RunFiles *files, Error *error) {
    const ExportOptions *options = arguments->own;
    if (!options->output) {
        return fail(error, STATUS_BAD_INPUT, "export needs -o F.glb or -o F.obj");
    }
    if (ends_with(options->output, ".obj") &&
        (pose_given(arguments) || arguments_given(arguments, "fov"))) {
        return fail(error, STATUS_BAD_INPUT,
                    "an .obj holds no camera: leave out the camera options, or use -o F.glb");
    }
    for (const Option *option = TIME_OPTIONS; option->name; option++) {
        if (ends_with(options->output, ".obj") && arguments_given(arguments, option->name)) {
            return fail(error, STATUS_BAD_INPUT,
                        "an .obj holds no sun or motion: leave out --%s, or use -o F.glb",
                        option->name);
        }
    }
    return export_list_files(options->output, files, error);
}

static bool run(Arguments *arguments, Error *error) {
    Session session;
    bool done =
        session_open(&session, arguments, error) && write_city_and_path(&session, arguments, error);
    session_close(&session);
    return done;
}

static void set_defaults(Arguments *arguments) {
    *(ExportOptions *)arguments->own = (ExportOptions){.merge = MERGE_RUNS, .detail = DETAIL_FULL};
}

static const Option OPTIONS[] = {
    {"output", "FILE", "F.glb, F.obj with its .mtl and images beside it, or - for glb", parse_file,
     FIELD(ExportOptions, output), .letter = 'o'},
    {"merge", "LEVEL", "full has overlapping faces, which path tracers show as black (runs)",
     parse_word, FIELD(ExportOptions, merge), WORDS(MERGE_NAMES)},
    {"detail", "LEVEL", "the massing, the outside, or the interior too (full)", parse_word,
     FIELD(ExportOptions, detail), .words = DETAIL_NAMES, .word_count = DETAIL_AUTO},
    {"ground", NULL, "add the streets, lawns, water, bridges, trees and lamps", parse_switch,
     FIELD(ExportOptions, ground)},
    {"furniture", NULL, "add the furniture, lamps and inner doors of furnished buildings",
     parse_switch, FIELD(ExportOptions, furniture)},
    {"split", "LEVEL", "storeys names each storey, roof and entrance door too (buildings)",
     parse_word, FIELD(ExportOptions, split), WORDS(SPLIT_NAMES)},
    {"region", "X,Z,W,H", "only the buildings whose corners are in these cells (the whole map)",
     parse_region, FIELD(ExportOptions, region), .max = MAX_CITY_CELLS},
    {"textures", "DIR", "your own images, named after the materials that they replace", parse_file,
     FIELD(ExportOptions, textures)},
    {0},
};

static const Example EXAMPLES[] = {
    {"export --size 100 -o city.glb", "a small city with its interiors, for Blender"},
    {"export --layout metro --size 100 --ground --split storeys -o level.glb",
     "a level: streets and trees too, and doors that can open"},
    {"export --size 5000 --region 0,0,200,200 --detail shell -o corner.obj",
     "the outsides of one corner of a large city"},
    {"export --size 200 --detail shell --camera street -o street.glb",
     "with a camera in an avenue"},
    {0},
};

const Command EXPORT_COMMAND = {
    .name = "export",
    .summary = "write the city as .glb or .obj",
    .usage = "[CITY.json|MAP] -o FILE [OPTIONS]",
    .description =
        "Writes the buildings, and with --ground all that lies between them, as textured meshes, "
        "in metres with y up, without GL and in "
        "bounded memory. A .glb that would pass 4 GiB is refused beforehand.\n"
        "A .glb also holds a camera: that of the first frame of render, or without --camera, --eye "
        "and --path one that looks down on all that is exported. "
        "Its motion over --duration is an animation, and the sun of --time a light.",
    .examples = EXAMPLES,
    .makes_city = true,
    .has_camera = true,
    .options = OPTIONS,
    .own_size = sizeof(ExportOptions),
    .set_defaults = set_defaults,
    .list_outputs = list_outputs,
    .run = run,
};
