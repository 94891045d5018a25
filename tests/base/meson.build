core_tests += files(
  'cgroup_test.c',
  'output_test.c',
  'pool_test.c',
  'suggest_test.c',
  'work_queue_test.c',
  'triangulate_test.c',
  'sample_polygons.c',
)
