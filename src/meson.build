source_root = include_directories('.', 'include')

# The library: generation, meshing and files, with no GL.
core_sources += embedded_textures
subdir('base')
subdir('kit')
subdir('terrain')
subdir('ground')
subdir('building')
subdir('layout')
subdir('city')
subdir('map')
subdir('mesh')
subdir('io')
subdir('io/stb')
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
  link_whole: map_finder,
  dependencies: core_needs,
  gnu_symbol_visibility: 'hidden',
)
core_dep = declare_dependency(
  link_with: core,
  include_directories: source_root,
  dependencies: core_needs,
)

subdir('map/reader')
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
