// A regression for `compare` to catch. Linked into a copy of citymark with the linker's --wrap,
// it keeps the processor busy until each frame has taken 30% longer.
#include "base/clock.h"
#include "engine/engine.h"

static const double SLOWDOWN = 1.3;
static double frame_start_ms;

__typeof__(engine_step) real_step __asm__("__real_engine_step");
__typeof__(engine_step) slow_step __asm__("__wrap_engine_step");
__typeof__(renderer_finish) real_finish __asm__("__real_renderer_finish");
__typeof__(renderer_finish) slow_finish __asm__("__wrap_renderer_finish");

bool slow_step(Engine *engine, const Step *step, FrameStats *stats, Error *error) {
    frame_start_ms = clock_ms();
    return real_step(engine, step, stats, error);
}

void slow_finish(Renderer *renderer) {
    real_finish(renderer);
    double end_ms = frame_start_ms + (clock_ms() - frame_start_ms) * SLOWDOWN;
    while (clock_ms() < end_ms) {
    }
}
