// The ground track of a sightseeing tour, as one stop for each beat of its time.
#pragma once

#include "camera/track.h"
#include "layout/sights.h"

#define SIGHTSEEING_BEAT 1.5 // seconds

// A run along a way, and the flight round a landmark to the start of the next.
typedef struct Excursion {
    const Way *way;
    Attraction landmark;
    const Way *next;
    Attraction next_landmark;
    Track flight;
    int run_beats, flight_beats;
} Excursion;

typedef struct Itinerary {
    Excursion excursions[MAX_WAYS];
    Attraction heart;
    int count, beats;
} Itinerary;

// It points into the sights.
Itinerary itinerary_of(const Sights *sights);

typedef struct Stop {
    Vec3 eye;        // at the height that is wished for, if nothing is in the way
    double bearing;  // of the gaze
    Vec3 subject;    // what it looks at,
    double interest; // and how far it tilts to that, from 0 to 1
} Stop;

// Beats go round and round, before the first too.
Stop itinerary_stop(const Itinerary *itinerary, int beat);
