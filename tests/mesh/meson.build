core_tests += files(
  'ground_test.c',
  'levels_test.c',
  'model_test.c',
  'outlined_test.c',
  'pieces_test.c',
  'roof_test.c',
  'sections_test.c',
  'specimen.c',
  'ground_model_test.c',
  'trim_test.c',
  'wall_placement_test.c',
)
