core_tests += files(
  'stream_test.c',
)
