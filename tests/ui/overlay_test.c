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

static uint64_t glyph_digest(Font *font, int glyph) {
    const GlyphImage *image = font_glyph_image(font, glyph, 0);
    uint64_t digest = (uint64_t)image->top;
    for (int y = image->v; y < image->v + image->height; y++) {
        digest =
            hash_bytes(digest, font->atlas.items + y * FONT_ATLAS_WIDTH + image->u, image->width);
    }
    return digest;
}

static void expect_all_different(Font *font, const char *text) {
    TextLine line;
    font_lay_out(font, text, &line);
    uint64_t digests[MAX_LINE_GLYPHS];
    for (int i = 0; i < line.count; i++) {
        cr_assert_neq(line.glyphs[i], 0, "character %d of %s is missing", i, text);
        digests[i] = glyph_digest(font, line.glyphs[i]);
        for (int other = 0; other < i; other++) {
            cr_assert(digests[i] != digests[other], "characters %d and %d of %s look alike", other,
                      i, text);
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
        expect_all_different(&overlay.font, "АБВГДЕЁЖЗИЙКЛМНОПРСТУФХЦЧШЩЪЫЬЭЮЯ"
                                            "абвгдеёжзийклмнопрстуфхцчшщъыьэюя");
        expect_all_different(&overlay.font, "ΑΒΓΔΕΖΗΘΙΚΛΜΝΞΟΠΡΣΤΥΦΧΨΩαβγδεζηθικλμνξοπρςστυφχψωάή");
        expect_all_different(&overlay.font, "Երևան თბლის");
        overlay_free(&overlay);
    }
}

Test(overlay, digits_are_equally_wide_and_what_is_missing_shows_one_mark_a_letter) {
    Overlay overlay = begin(1);
    for (char digit[] = "1"; digit[0] <= '9'; digit[0]++) {
        cr_assert_eq(overlay_text_width(&overlay, digit), overlay_text_width(&overlay, "0"));
    }
    cr_assert_gt(overlay_text_width(&overlay, "町"), 0);
    cr_assert_eq(overlay_text_width(&overlay, "町\n\xC3 \x80🏠"),
                 overlay_text_width(&overlay, "町町\uFFFD \uFFFD町"));
    cr_assert_eq(overlay_text_width(&overlay, "e\u0301"), overlay_text_width(&overlay, "é"));
    overlay_free(&overlay);
}

Test(overlay, hebrew_and_arabic_run_from_the_right_and_arabic_joins) {
    // After "1 ": alef and bet; and two behs, which take their final and initial forms.
    static const int EXPECTED[] = {'1', ' ', 0xFE90, 0xFE91, ' ', 0x5D1, 0x5D0};
    Overlay overlay = begin(1);
    TextLine line;
    font_lay_out(&overlay.font, "1 \u05D0\u05D1 \u0628\u0628", &line);
    cr_assert_eq(line.count, COUNT_OF(EXPECTED));
    for (int i = 0; i < line.count; i++) {
        cr_expect_eq(line.glyphs[i], stbtt_FindGlyphIndex(&overlay.font.face, EXPECTED[i]), "%d",
                     i);
    }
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
