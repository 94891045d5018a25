#include "camera/itinerary.h"

#include "camera/aim.h"

// Metres, and metres a second.
enum { STREET_HEIGHT = 7, RIVER_HEIGHT = 22, LEAST_FLIGHT_HEIGHT = 55, USUAL_RADIUS = 130 };
enum { STREET_SPEED = 19, RIVER_SPEED = 28, FLIGHT_SPEED = 36 };

static TrackPose course_on(const Way *way, double metres) {
    return (TrackPose){on_ground(way_point(way, metres)),
                       bearing_between(on_ground(way_point(way, metres - 10)),
                                       on_ground(way_point(way, metres + 40)))};
}

static int beats_for(double metres, double speed) {
    return max_int((int)lround(metres / speed / SIGHTSEEING_BEAT), 2);
}

Itinerary itinerary_of(const Sights *sights) {
    Itinerary itinerary = {.heart = sights->heart, .count = sights->way_count};
    for (int i = 0; i < itinerary.count; i++) {
        const Way *way = &sights->ways[i];
        Attraction landmark = sights->landmarks[i % sights->landmark_count];
        const Way *next = &sights->ways[(i + 1) % itinerary.count];
        double radius = circling_radius(landmark);
        // From the air it has been seen already.
        TrackShape shape = way->altitude > 0 ? (TrackShape){radius, PI / 3, USUAL_RADIUS}
                                             : (TrackShape){radius, PI, radius};
        Track flight = track_round(course_on(way, way->length), on_ground(landmark.at),
                                   course_on(next, 0), shape);
        Excursion excursion = {
            way,
            landmark,
            next,
            sights->landmarks[(i + 1) % itinerary.count % sights->landmark_count],
            flight,
            beats_for(way->length, way->on_water || way->altitude > 0 ? RIVER_SPEED : STREET_SPEED),
            beats_for(track_time(&flight), FLIGHT_SPEED * sqrt(radius / USUAL_RADIUS))};
        itinerary.excursions[i] = excursion;
        itinerary.beats += excursion.run_beats + excursion.flight_beats;
    }
    return itinerary;
}

// Where a flight meets a way.
static double meeting_height(const Way *way) {
    return way->altitude > 0 ? way->altitude : LEAST_FLIGHT_HEIGHT;
}

// A way through the air leads to its landmark, and the gaze tilts to that.
static double interest_along(const Way *way) {
    return way->altitude > 0 ? 0.7 : 0;
}

static Vec3 subject_of(Attraction landmark) {
    return (Vec3){landmark.at.x, 0.6 * landmark.height, landmark.at.z};
}

static Stop run_stop(const Excursion *excursion, Attraction heart, int beat) {
    const Way *way = excursion->way;
    double share = (double)beat / excursion->run_beats;
    if (way->altitude > 0) {
        TrackPose course = course_on(way, share * way->length);
        return (Stop){{course.at.x, way->altitude, course.at.z},
                      course.bearing,
                      subject_of(excursion->landmark),
                      interest_along(way)};
    }
    // Slowest in the middle, where it is lowest.
    double along = share + (way->on_water ? 0.1 : 0.4) * sin(2 * PI * share) / (2 * PI);
    TrackPose course = course_on(way, along * way->length);
    double from_end = min_real(along, 1 - along) * way->length;
    Stop stop = {course.at, course.bearing, on_ground(heart.at), 0};
    stop.eye.y = lerp(LEAST_FLIGHT_HEIGHT, way->on_water ? RIVER_HEIGHT : STREET_HEIGHT,
                      smoothstep(0, 180, from_end));
    if (way->on_water) {
        // It looks half at the skyline, while that lies ahead.
        double aside = remainder(bearing_between(course.at, stop.subject) - course.bearing, 2 * PI);
        stop.bearing +=
            0.55 * sin(aside) * smoothstep(2.4, 1.2, fabs(aside)) * smoothstep(0, 180, from_end);
    }
    return stop;
}

// The landmark, and after the orbit the next one or the middle of the next street: so the camera
// faces the city even where it turns outside it.
static Vec3 flight_subject(const Excursion *excursion, TrackPoint point) {
    Attraction middle = {excursion->next->points[WAY_POINTS / 2], excursion->landmark.height};
    return vec3_lerp(subject_of(excursion->landmark),
                     subject_of(excursion->next->altitude > 0 ? excursion->next_landmark : middle),
                     smoothstep(TRACK_ORBIT + 0.8, TRACK_PARTS - 0.5, point.progress));
}

// What is left, some beats from an end of the flight, of the turn between the course and the
// subject.
static double turn_left(const Excursion *excursion, double end, int beats) {
    TrackPoint point = track_point(&excursion->flight, end);
    double to_subject = bearing_between(point.heading.at, flight_subject(excursion, point));
    double turn = remainder(point.heading.bearing - to_subject, 2 * PI);
    double turn_beats = min_real(2 + fabs(turn) / radians(20), excursion->flight_beats);
    return turn * smoothstep(turn_beats, 0, beats);
}

static Stop flight_stop(const Excursion *excursion, int beat) {
    int beats_left = excursion->flight_beats - beat;
    TrackPoint point = track_point(&excursion->flight, (double)beat / excursion->flight_beats);
    double behind = smoothstep(0, excursion->flight_beats, beat);
    double interest = lerp(interest_along(excursion->way), interest_along(excursion->next), behind);
    Stop stop = {point.heading.at, 0, flight_subject(excursion, point),
                 max_real(track_interest(point), interest)};
    double cruising = 0.85 * excursion->landmark.height + 45;
    double end = lerp(meeting_height(excursion->way), meeting_height(excursion->next), behind);
    double climb_beats = sqrt(max_real(cruising, end));
    stop.eye.y = lerp(end, cruising, smoothstep(0, climb_beats, min_int(beat, beats_left)));
    stop.bearing = bearing_between(stop.eye, stop.subject) + turn_left(excursion, 0, beat) +
                   turn_left(excursion, 1, beats_left);
    return stop;
}

Stop itinerary_stop(const Itinerary *itinerary, int beat) {
    beat = (beat % itinerary->beats + itinerary->beats) % itinerary->beats;
    const Excursion *excursion = itinerary->excursions;
    while (beat >= excursion->run_beats + excursion->flight_beats) {
        beat -= excursion->run_beats + excursion->flight_beats;
        excursion++;
    }
    return beat < excursion->run_beats ? run_stop(excursion, itinerary->heart, beat)
                                       : flight_stop(excursion, beat - excursion->run_beats);
}
