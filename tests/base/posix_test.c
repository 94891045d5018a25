// What needs links, named pipes, modes, limits or the tz database.
#include "base/date.h"
#include "base/saving.h"
#include "base/scratch.h"
#include "io/textures.h"

#include <criterion/criterion.h>
#include <fcntl.h>
#include <signal.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

TestSuite(posix, .init = scratch_enter, .fini = scratch_leave);

Test(posix, output_keeps_the_earlier_file_when_the_disk_fills) {
    write_file("a.txt", "old");
    struct rlimit before;
    getrlimit(RLIMIT_FSIZE, &before);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){4, before.rlim_max});
    Error error;
    bool saved = save("a.txt", "longer than four bytes", &error);
    setrlimit(RLIMIT_FSIZE, &before);
    cr_assert_not(saved);
    cr_assert_eq(error.status, STATUS_FAILED);
    cr_assert(strstr(error.message, "a.txt: File too large"), "%s", error.message);
    cr_assert_str_eq(read_file("a.txt").text, "old");
    cr_assert_eq(count_files("."), 1);
}

Test(posix, output_keeps_a_link_and_the_permissions) {
    write_file("real.txt", "old");
    cr_assert(chmod("real.txt", 0600) == 0 && symlink("real.txt", "link.txt") == 0);
    cr_assert(save("link.txt", "new", NULL));
    struct stat status;
    cr_assert(lstat("link.txt", &status) == 0 && S_ISLNK(status.st_mode));
    cr_assert(stat("real.txt", &status) == 0 && (status.st_mode & 0777) == 0600);
    cr_assert_str_eq(read_file("real.txt").text, "new");
}

Test(posix, output_writes_where_a_chain_of_dangling_links_leads) {
    cr_assert(mkdir("sub", 0700) == 0 && symlink("sub/second", "first") == 0 &&
              symlink("real.txt", "sub/second") == 0 && symlink("loop", "loop") == 0 &&
              symlink("missing/a.txt", "astray") == 0);
    cr_assert(save("first", "new", NULL));
    cr_assert_str_eq(read_file("sub/real.txt").text, "new");
    cr_assert_not(save("loop", "new", NULL));
    cr_assert_not(save("astray", "new", NULL));
    static const char *const LINKS[] = {"first", "sub/second", "loop", "astray"};
    for (size_t i = 0; i < sizeof LINKS / sizeof LINKS[0]; i++) {
        struct stat status;
        cr_assert(lstat(LINKS[i], &status) == 0 && S_ISLNK(status.st_mode), "%s", LINKS[i]);
    }
}

Test(posix, output_writes_a_named_pipe_in_place) {
    cr_assert_eq(mkfifo("pipe", 0600), 0);
    int reader = open("pipe", O_RDONLY | O_NONBLOCK);
    cr_assert(save("pipe", "text", NULL));
    char got[8] = "";
    cr_assert_eq(read(reader, got, sizeof got), 4);
    close(reader);
}

Test(posix, a_named_pipe_among_the_textures_is_refused_unread) {
    cr_assert_eq(mkfifo("stone.png", 0600), 0);
    Error error;
    cr_assert_null(textures_load(&(TextureSource){.folder = "."}, &error));
    cr_assert(strstr(error.message, "stone.png is not a file"));
}

Test(posix, a_named_zone_follows_summer_time_to_the_hour) {
    TimeZone zone;
    cr_assert(read_time_zone("Europe/Helsinki\r", &zone));
    cr_expect_eq(zone_hours_ahead(&zone, (Date){2025, 3, 30}, 2.5), 2);
    cr_expect_eq(zone_hours_ahead(&zone, (Date){2025, 3, 30}, 4), 3);
    cr_assert(read_time_zone("Australia/Adelaide", &zone));
    cr_expect_eq(zone_hours_ahead(&zone, (Date){2060, 1, 1}, 12), 10.5);
}
