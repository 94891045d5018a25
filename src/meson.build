source_root = include_directories('.', 'include')

# The library: generation, meshing and files, with no GL.
core_sources += embedded_textures
subdir('base')
subdir('kit')
subdir('terrain')
subdir('ground')
subdir('building')
subdir('furniture')
subdir('layout')
subdir('city')
subdir('map')
subdir('mesh')
subdir('io')
subdir('io/stb')

# The readers of maps and models are modules. Here the core learns where they will be.
module_folder = get_option('libdir') / 'citymark'
from_program = []
foreach step : get_option('bindir').split('/')
  from_program += '..'
endforeach
with_modules = with_maps or with_models
module_finder = static_library(
  'module_finder',
  ['io/model_module.c', 'map/module.c'] + (with_modules ? ['base/module.c', module_loader] : []),
  c_args: [
    strict,
    with_maps ? '-DWITH_MAPS' : [],
    with_models ? '-DWITH_MODELS' : [],
    '-DBUILD_ROOT="@0@"'.format(meson.global_build_root()),
    '-DPROJECT_BUILD_FOLDER="@0@"'.format(meson.project_build_root()),
    '-DMODULES_FROM_PROGRAM="@0@"'.format('/'.join(from_program) / module_folder),
    '-DMODULE_ENDING="@0@"'.format(module_ending),
    # On Windows anybody may make that folder, and put a module there.
    on_windows ? [] : '-DINSTALLED_MODULES="@0@"'.format(get_option('prefix') / module_folder),
  ],
  include_directories: source_root,
  dependencies: with_modules and not on_windows ? dependency('dl') : [],
  gnu_symbol_visibility: 'hidden',
)

core_needs = [
  cc.find_library('m', required: false),
  dependency('threads'),
  dependency('jansson'),
  dependency('libdeflate'),
  dependency('libexif'),
  stb_dep,
  system_needs,
]
core = static_library(
  'core',
  core_sources,
  c_args: strict,
  include_directories: source_root,
  link_whole: module_finder,
  dependencies: core_needs,
  gnu_symbol_visibility: 'hidden',
)
core_dep = declare_dependency(
  link_with: core,
  include_directories: source_root,
  dependencies: core_needs,
)

modules = []
subdir('map/reader')
subdir('io/model_reader')
subdir('library')
if not with_program
  subdir_done()
endif

# What a frame shows, still with no GL.
scene_sources = []
subdir('frame')
subdir('ui')
subdir('camera')
subdir('view')
subdir('far')
subdir('traffic')
subdir('stream')
subdir('editor')
scene_needs = [core_dep, dependency('fribidi', include_type: 'system')]
scene = static_library('scene', scene_sources, c_args: strict, dependencies: scene_needs)
scene_dep = declare_dependency(link_with: scene, dependencies: scene_needs)

subdir('render/glad')
gl_sources = [embedded_shaders]
subdir('render')
subdir('platform')
subdir('engine')
gl_needs = [scene_dep, glad_dep, dependency('glfw3'), dependency('cglm', include_type: 'system')]
gl = static_library('gl', gl_sources, c_args: strict, dependencies: gl_needs)
gl_dep = declare_dependency(link_with: gl, dependencies: gl_needs)
