#include "frame/regen.h"

#include "base/numbers.h"

#include <math.h>

Generation regen_at(Regen regen, uint64_t frame, double seconds) {
    if (regen.kind == REGEN_OFF) {
        return (Generation){0, seconds};
    }
    if (regen.kind == REGEN_FRAME) {
        return (Generation){(uint32_t)frame, STILL_CITY_AGE};
    }
    // The nudge makes 0.3 s three whole periods of 0.1 s, which in binary it falls just short of.
    double periods = floor(seconds / regen.period * (1 + 1e-14));
    return (Generation){(uint32_t)fmod(periods, 0x1p32),
                        max_real(seconds - periods * regen.period, 0)};
}
