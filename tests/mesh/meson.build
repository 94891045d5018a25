core_tests += files(
  'ground_test.c',
  'pieces_test.c',
  'specimen.c',
)
