#include "base/rotation.h"

#include "base/numbers.h"

#include <math.h>

double degrees_wrapped(double degrees) {
    double wrapped = fmod(degrees, 360);
    wrapped += wrapped < 0 ? 360 : 0;
    return wrapped < 360 ? wrapped : 0;
}

// Taylor's series, which is exact to the last bit or so within an eighth of a turn.
static Rotation small_rotation(double angle) {
    double square = angle * angle, cosine = 1, sine = 1;
    for (int n = 18; n > 0; n -= 2) {
        cosine = 1 - cosine * square / (n * (n - 1));
        sine = 1 - sine * square / (n * (n + 1));
    }
    return (Rotation){cosine, sine * angle};
}

Rotation rotation_of(double degrees) {
    double wrapped = degrees_wrapped(degrees);
    int quarters = (int)(wrapped / 90 + 0.5);
    Rotation rotation = small_rotation(radians(wrapped - 90 * quarters));
    for (int i = 0; i < quarters; i++) {
        rotation = (Rotation){0 - rotation.sin, rotation.cos};
    }
    return rotation;
}
