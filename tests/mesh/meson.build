core_tests += files(
  'footprint_test.c',
  'ground_model_test.c',
  'ground_test.c',
  'levels_test.c',
  'model_test.c',
  'pieces_test.c',
  'roof_test.c',
  'sections_test.c',
  'specimen.c',
  'trim_test.c',
  'wall_placement_test.c',
)
