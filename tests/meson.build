core_tests = [] # link without GL
program_tests = []
subdir('base')
subdir('city')
subdir('mesh')
subdir('io')
subdir('view')
subdir('editor')
subdir('engine')
subdir('bench')
subdir('app')

criterion = dependency('criterion', include_type: 'system')
test_args = [
  '-DSOURCE_FOLDER="@0@"'.format(meson.project_source_root()),
  '-DBUILD_FOLDER="@0@"'.format(meson.project_build_root()),
]
test(
  'core',
  executable('core-tests', core_tests, c_args: test_args, dependencies: [scene_dep, criterion]),
  timeout: 1800,
)
test(
  'program',
  executable('program-tests', program_tests + files('base/pool_test.c'), c_args: test_args, dependencies: [gl_dep, criterion]),
  timeout: 1800,
)
