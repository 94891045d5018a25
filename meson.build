project(
  'citymark',
  'c',
  version: '1.2.0',
  license: 'MIT',
  meson_version: '>=1.0.0',
  default_options: ['c_std=c11', 'buildtype=release', 'warning_level=3'],
)

cc = meson.get_compiler('c')
add_project_arguments(
  '-D_GNU_SOURCE',
  '-DCITYMARK_VERSION="@0@"'.format(meson.project_version()),
  '-ffp-contract=off', # the same pictures with and without fused multiply-add
  language: 'c',
)
strict = cc.get_supported_arguments(
  '-Wconversion',
  '-Wshadow',
  '-Wstrict-prototypes',
  '-Wmissing-prototypes',
  '-Wformat=2',
  '-Wundef',
  '-Wvla',
)
core_sources = []
subdir('src/base/system')
embed = find_program('scripts/embed')

with_program = get_option('program') and not meson.is_subproject()

subdir('textures')
subdir('shaders')
subdir('src')
if not with_program
  subdir_done()
endif
subdir('docs/examples')
subdir('bench')
subdir('src/app')
citymark = executable(
  'citymark',
  'src/app/main.c',
  program_resources,
  c_args: strict,
  dependencies: app_dep,
  link_depends: modules,
  install: true,
)
subdir('src/app/manual')
subdir('src/app/desktop')
subdir('bench/measure')
subdir('tests')
