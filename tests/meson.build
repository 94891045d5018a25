core_tests = [] # link without GL
program_tests = []
subdir('base')
subdir('ground')
subdir('terrain')
subdir('city')
subdir('furniture')
subdir('map')
subdir('mesh')
subdir('io')
subdir('library')
subdir('frame')
subdir('ui')
subdir('camera')
subdir('view')
subdir('traffic')
subdir('stream')
subdir('editor')
subdir('engine')
subdir('bench')
subdir('app')
subdir('fuzz')

if on_windows and not get_option('tests').disabled()
  criterion = declare_dependency(include_directories: 'windows', sources: files('windows/runner.c'))
else
  criterion = dependency('criterion', include_type: 'system', required: get_option('tests'))
endif
if not criterion.found()
  subdir_done()
endif
test_args = [
  '-DSOURCE_FOLDER="@0@"'.format(meson.project_source_root()),
  '-DBUILD_FOLDER="@0@"'.format(meson.project_build_root()),
]
if with_maps
  test_args += '-DWITH_MAPS'
endif
if with_models
  test_args += '-DWITH_MODELS'
endif
if get_option('b_sanitize') != 'none'
  test_args += '-DSANITIZED'
endif
test_base = declare_dependency(
  compile_args: test_args,
  include_directories: '.',
  sources: files('base/scratch.c'),
  dependencies: criterion,
)

core_program = executable(
  'core-tests',
  core_tests,
  program_resources,
  dependencies: [scene_dep, citymark_dep, test_base],
)
test('core', core_program, depends: parrot, timeout: 1800)
if on_windows
  subdir_done()
endif

preloads = []
foreach name : ['failing_malloc', 'keep_libraries']
  preloads += shared_module(name, 'app' / name + '.c', override_options: 'b_sanitize=none')
endforeach
test(
  'program',
  executable('program-tests', program_tests, dependencies: [app_dep, test_base]),
  depends: [citymark, manuals, preloads],
  timeout: 1800,
)
