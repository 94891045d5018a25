core_tests += files(
  'library_test.c',
  'segment_test.c',
)
program_tests += files(
  'users_test.c',
)
