#include "ui/overlay.h"

#include "base/hash.h"

#include <criterion/criterion.h>
#include <string.h>

static Overlay begin(double scale) {
    Overlay overlay = {0};
    Lens lens = lens_from(&(Camera){{0, 2, 0}, {0, 2, 10}, 60}, 400, 300);
    cr_assert(overlay_begin(&overlay, &lens, scale));
    return overlay;
}

static uint64_t glyph_digest(const Font *font, int glyph) {
    const uint8_t *cell = font->coverage.items + glyph % FONT_COLUMNS * font->cell_width +
                          glyph / FONT_COLUMNS * font->cell_height * font->width;
    uint64_t digest = 0;
    for (int y = 0; y < font->cell_height; y++) {
        digest = hash_bytes(digest, cell + y * font->width, (size_t)font->cell_width);
    }
    return digest;
}

static void expect_all_different(const Font *font, const char *text) {
    uint64_t digests[MAX_GLYPHS];
    for (int count = 0; *text; count++) {
        const char *character = text;
        digests[count] = glyph_digest(font, font_next_glyph(font, &text));
        for (int other = 0; other < count; other++) {
            cr_assert(digests[count] != digests[other], "character %d looks like the first of %s",
                      other, character);
        }
    }
}

Test(overlay, no_two_characters_of_a_script_look_alike_at_any_scale) {
    char latin[512] = "©°ÀÁÂÃÄÅÆÇÈÉÊËÌÍÎÏÐÑÒÓÔÕÖØÙÚÛÜÝÞßàáâãäåæçèéêëìíîïðñòóôõöøùúûüýþÿ"
                      "ĄČĘĞİŁŐŒŘŚŠŞŻŽąčęğıłőœřśšşżž";
    char *end = latin + strlen(latin);
    for (int ascii = ' '; ascii <= '~'; ascii++) {
        *end++ = (char)ascii;
    }
    for (int quarters = 4; quarters <= 12; quarters++) {
        Overlay overlay = begin(quarters / 4.0);
        expect_all_different(&overlay.font, latin);
        expect_all_different(&overlay.font, "?АБВГДЕЁЖЗИЙКЛМНОПРСТУФХЦЧШЩЪЫЬЭЮЯ"
                                            "абвгдеёжзийклмнопрстуфхцчшщъыьэюя");
        overlay_free(&overlay);
    }
}

Test(overlay, digits_are_equally_wide_and_other_scripts_show_one_mark_a_letter) {
    Overlay overlay = begin(1);
    for (char digit[] = "1"; digit[0] <= '9'; digit[0]++) {
        cr_assert_eq(overlay_text_width(&overlay, digit), overlay_text_width(&overlay, "0"));
    }
    cr_assert_eq(overlay_text_width(&overlay, "町\n\xC3 \x80🏠"),
                 overlay_text_width(&overlay, "??? ??"));
    cr_assert_eq(overlay_text_width(&overlay, "e\u0301"), overlay_text_width(&overlay, "é"));
    overlay_free(&overlay);
}

Test(overlay, marks_that_pass_behind_the_eye_are_clipped_to_the_picture) {
    Overlay overlay = begin(2);
    overlay_world_line(&overlay, (Vec3){1, 0, -5}, (Vec3){-1, 0, -1}, 1, 0xFFFFFFFF);
    cr_assert_eq(overlay.vertices.count, 0);
    overlay_world_line(&overlay, (Vec3){1, 0, -50}, (Vec3){1, 0, 50}, 1, 0xFFFFFFFF);
    const Vec3 ground[] = {{-900, 0, -900}, {900, 0, -900}, {900, 0, 900}, {-900, 0, 900}};
    overlay_world_quad(&overlay, ground, 0xFFFFFFFF);
    cr_assert_geq(overlay.vertices.count, 18 + 6);
    for (size_t i = 0; i < overlay.vertices.count; i++) {
        OverlayVertex vertex = overlay.vertices.items[i];
        cr_assert(vertex.x > -2 && vertex.x < 402 && vertex.y > 149 && vertex.y < 302,
                  "%g,%g is not in the lower half", vertex.x, vertex.y);
    }
    overlay_free(&overlay);
}
