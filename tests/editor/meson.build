core_tests += files(
  'editor_test.c',
  'random_edits_test.c',
  'turning_test.c',
)
