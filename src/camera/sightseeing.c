// The camera follows the B-spline of a mark for each beat: the itinerary's stop, lifted over the
// buildings that lie under the curve shortly before and after it.
#include "camera/built_in.h"

#include "base/hash.h"
#include "camera/aim.h"
#include "camera/clearance.h"
#include "camera/itinerary.h"
#include "camera/spline.h"

enum { MOST_CLIMB_BEATS = 16, OPENING_BEAT = 2, REMEMBERED_SPANS = 64 };
static const double STREET_MARGIN = 2, AIR_MARGIN = 12, HEADROOM = 12, LAND_HEADROOM = 3; // metres

typedef struct Sightseeing {
    City *city;
    Itinerary itinerary;
    uint64_t version; // of the city
} Sightseeing;

// The highest obstacle under the curve that the stops from `first` to three later make.
static double survey_span(const Sightseeing *tour, int first) {
    enum { STRIPS = 3 };
    Vec3 eyes[4];
    for (int i = 0; i < 4; i++) {
        eyes[i] = itinerary_stop(&tour->itinerary, first + i).eye;
    }
    double margin =
        lerp(STREET_MARGIN, AIR_MARGIN, smoothstep(55, 90, min_real(eyes[1].y, eyes[2].y)));
    double top = -INFINITY;
    for (int i = 0; i < STRIPS; i++) {
        Vec3 from = b_spline(eyes, (double)i / STRIPS);
        Vec3 to = b_spline(eyes, (i + 1.0) / STRIPS);
        top = max_real(top, roofs_along(tour->city, from, to, margin));
        // A bridge needs less headroom than a building, and a hill less still.
        double deck = city_ground_at(tour->city, (PointXZ){from.x, from.z}).height - 3;
        top = deck > land_under(tour->city, from) ? max_real(top, deck) : top;
        HeightRange land = terrain_range_along(city_terrain(tour->city), (PointXZ){from.x, from.z},
                                               (PointXZ){to.x, to.z});
        top = max_real(top, land.high + LAND_HEADROOM - HEADROOM);
    }
    return top;
}

// A pose needs some forty spans, and the next pose the same ones.
static double span_top(const Sightseeing *tour, int first) {
    static _Thread_local struct {
        uint64_t key;
        double top;
    } remembered[REMEMBERED_SPANS];
    uint64_t key = mix(tour->version, (uint32_t)first) | 1;
    size_t slot = (uint32_t)first % REMEMBERED_SPANS;
    if (remembered[slot].key != key) {
        remembered[slot].top = survey_span(tour, first);
        remembered[slot].key = key;
    }
    return remembered[slot].top;
}

// All four marks of a span clear its obstacles, and so the curve does. Heights count from `land`.
static double safe_height(const Sightseeing *tour, int beat, double land, double wished) {
    double height = wished;
    for (int first = beat - 3 - MOST_CLIMB_BEATS; first <= beat + MOST_CLIMB_BEATS; first++) {
        double top = span_top(tour, first) - land;
        double climb_beats = min_real(2 + 0.8 * sqrt(max_real(top, 0)), MOST_CLIMB_BEATS);
        int away = max_int(first - beat, beat - 3 - first);
        height = max_real(height, (top + HEADROOM) * smoothstep(climb_beats, 0, away));
    }
    return height;
}

// Round a landmark on a hill, the camera stays above the hill.
static double land_of_stop(const Sightseeing *tour, int beat) {
    Stop stop = itinerary_stop(&tour->itinerary, beat);
    double own = land_under(tour->city, stop.eye);
    return lerp(own, max_real(own, land_under(tour->city, stop.subject)), stop.interest);
}

// In a street the camera follows the ground, and in flight only its trend.
static double eased_land(const Sightseeing *tour, int beat, double height) {
    enum { REACH = 4 };
    double own = land_under(tour->city, itinerary_stop(&tour->itinerary, beat).eye), sum = 0;
    if (!city_terrain(tour->city)->hilly) {
        return own;
    }
    for (int i = -REACH; i <= REACH; i++) {
        sum += land_of_stop(tour, beat + i) * (REACH + 1 - abs(i));
    }
    return lerp(own, sum / ((REACH + 1) * (REACH + 1)), smoothstep(20, 60, height));
}

// Up at the facades from the street, and down at the roofs from above them.
static double pitch_at(Stop stop) {
    double roaming = radians(lerp(7, -20, smoothstep(7, 130, stop.eye.y)));
    double at_subject = atan2(stop.subject.y - stop.eye.y, ground_distance(stop.eye, stop.subject));
    return lerp(roaming, max_real(at_subject, radians(-35)), stop.interest);
}

// Averaged over some beats, as an operator would ease into a pan and out of it.
static double eased_bearing(const Itinerary *itinerary, int beat) {
    enum { REACH = 2 };
    double bearing = itinerary_stop(itinerary, beat - REACH).bearing;
    double sum = 0;
    for (int i = -REACH; i <= REACH; i++) {
        bearing += remainder(itinerary_stop(itinerary, beat + i).bearing - bearing, 2 * PI);
        sum += bearing * (REACH + 1 - abs(i));
    }
    return sum / ((REACH + 1) * (REACH + 1));
}

Keyframe sightseeing_pose(City *city, const Sights *sights, double seconds) {
    Sightseeing tour = {city, itinerary_of(sights), city_version(city)};
    double beats = fmod(OPENING_BEAT + seconds / SIGHTSEEING_BEAT, tour.itinerary.beats);
    Vec3 eyes[4];
    Vec3 gazes[4];
    for (int i = 0; i < 4; i++) {
        int beat = (int)beats + i;
        Stop stop = itinerary_stop(&tour.itinerary, beat);
        double land = eased_land(&tour, beat, stop.eye.y);
        stop.eye.y = safe_height(&tour, beat, land, stop.eye.y);
        stop.subject.y += land_under(city, stop.subject) - land;
        eyes[i] = vec3_add(stop.eye, (Vec3){0, land, 0});
        gazes[i] = direction_of(eased_bearing(&tour.itinerary, beat), pitch_at(stop));
    }
    double share = beats - floor(beats);
    return looking_along(b_spline(eyes, share), b_spline(gazes, share));
}
