core_tests += files(
  'level_test.c',
  'library_test.c',
  'maps_test.c',
  'region_test.c',
  'segment_test.c',
)
program_tests += files(
  'users_test.c',
)

executable(
  'old-header-user',
  'version1/user.c',
  include_directories: 'version1',
  link_with: libcitymark,
)
executable('new-header-user', 'version1/user.c', dependencies: citymark_dep)
executable(
  'header-1.1-user',
  'version1.1/user.c',
  include_directories: 'version1.1',
  link_with: libcitymark,
)
