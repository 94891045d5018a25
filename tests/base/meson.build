core_tests += files(
  'output_test.c',
  'pool_test.c',
  'suggest_test.c',
  'system_test.c',
  'work_queue_test.c',
  'triangulate_test.c',
  'sample_polygons.c',
)
core_tests += on_windows ? files('windows_test.c') : files('cgroup_test.c', 'posix_test.c')
parrot = executable('parrot', 'parrot.c', program_resources, dependencies: core_dep)
