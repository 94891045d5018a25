// --title, --caption and --font, and a map's credit.
#include "app/picture_files.h"
#include "app/program.h"
#include "base/array.h"

#include <criterion/criterion.h>
#include <unistd.h>

TestSuite(titles, .init = scratch_enter, .fini = scratch_leave);

enum { WIDTH = 240, HEIGHT = 136 };
#define STILL "render", "--size", "30", "--camera", "overview", "--resolution", "240x136"
#define SERIF "/usr/share/fonts/truetype/dejavu/DejaVuSerif.ttf"

Test(titles, a_title_opens_the_film_and_a_caption_stays) {
#define FILM STILL, "--duration", "20", "--fps", "0.2"
    expect_success(citymark(FILM, "-o", "plain/"));
    expect_success(citymark(FILM, "--title", "A town", "--caption", "Late", "-o", "titled/"));
    Area first = changed_area("plain/000000.png", "titled/000000.png");
    Area last = changed_area("plain/000003.png", "titled/000003.png");
    cr_expect(first.top < HEIGHT / 2 && first.right > WIDTH / 2 + 10);
    cr_expect(last.top > HEIGHT * 2 / 3 && last.right < WIDTH / 4 && last.right > 0);
}

Test(titles, a_caption_tells_each_frame_s_day_and_time) {
#define EVENING STILL, "--date", "2024-02-29", "--time", "18:00-20:00", "--fps", "1"
    expect_success(citymark(EVENING, "--caption", "{date} {time}", "--frames", "4:6", "-o", "a/"));
    expect_success(
        citymark(EVENING, "--caption", "2024-02-29 19:00", "--frames", "4:6", "-o", "b/"));
    cr_expect(files_equal("a/000005.png", "b/000005.png"));
    cr_expect(!files_equal("a/000004.png", "b/000004.png"));
    expect_refusal(citymark(STILL, "--caption", "{date}", "-o", "a.png"), 2, "add --date");
}

Test(titles, any_text_stays_text_and_inside_the_picture) {
    char word[241] = "", lines[241] = "";
    memset(word, 'W', sizeof word - 1);
    memset(lines, '\n', sizeof lines - 1);
    lines[0] = 'I';
    const char *const texts[] = {"%s%n $(touch a) `touch a` {x} \\", word, lines, "שלום مدينة"};
    expect_success(citymark(STILL, "-o", "plain.png"));
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        expect_success(citymark(STILL, "--title", texts[i], "-o", "titled.png"));
        Area area = changed_area("plain.png", "titled.png");
        cr_expect(area.left > 0 && area.right < WIDTH && area.top > 0 && area.bottom < HEIGHT, "%s",
                  texts[i]);
        cr_expect_eq(count_files("."), 2);
    }
}

Test(titles, text_that_cannot_be_shown_is_refused) {
    char long_text[242] = "";
    memset(long_text, 'a', sizeof long_text - 1);
    expect_refusal(citymark(STILL, "--title", long_text, "-o", "a.png"), 2, "240 characters");
    expect_refusal(citymark(STILL, "--title", "Gen\xE8ve", "-o", "a.png"), 2, "not UTF-8");
    expect_refusal(citymark(STILL, "--caption", "부산", "-o", "a.png"), 2, "U+BD80");
    cr_expect_eq(count_files("."), 0);
}

Test(titles, a_font_is_used_unless_it_is_damaged) {
    if (!file_exists(SERIF)) {
        cr_skip_test("no " SERIF);
    }
    expect_success(citymark(STILL, "--title", "Town", "-o", "sans.png"));
    expect_success(citymark(STILL, "--title", "Town", "--font", SERIF, "-o", "serif.png"));
    cr_expect(!files_equal("sans.png", "serif.png"));
    expect_success(program_run(&(Launch){.argv = ARGV("cp", SERIF, "cut.ttf")}));
    cr_assert_eq(truncate("cut.ttf", 100000), 0);
    expect_refusal(citymark(STILL, "--font", "cut.ttf", "-o", "a.png"), 2, "cut short");
    expect_refusal(citymark(STILL, "--font", "sans.png", "-o", "a.png"), 2, "is no .ttf");
    expect_refusal(citymark(STILL, "--font", "none.ttf", "-o", "a.png"), 2, "none.ttf");
}
