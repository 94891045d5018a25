#include "io/y4m.h"

#include <criterion/criterion.h>

Test(y4m, gives_the_standard_values_at_an_odd_size) {
    static const uint8_t WHITE_BLACK_RED[] = {255, 255, 255, 1, 0, 0, 0, 2, 255, 0, 0, 3};
    static const uint8_t EXPECTED[] = {'F', 'R', 'A', 'M', 'E', '\n', 235,
                                       16,  81,  128, 90,  128, 240};
    uint8_t frame[sizeof EXPECTED];
    cr_assert_eq(y4m_frame_size(3, 1), sizeof frame);
    y4m_encode_frame(WHITE_BLACK_RED, 3, 1, frame);
    cr_assert_arr_eq(frame, EXPECTED, sizeof frame);
}
