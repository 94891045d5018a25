libcitymark = shared_library(
  'citymark',
  files('buildings.c', 'cities.c', 'furniture.c', 'library.c', 'loading.c', 'meshes.c', 'plans.c', 'props.c', 'rays.c', 'rooms.c'),
  c_args: strict,
  dependencies: core_dep,
  link_depends: modules,
  gnu_symbol_visibility: 'hidden',
  version: meson.project_version(),
  install: true,
)
install_headers('../include/citymark.h')
import('pkgconfig').generate(
  name: 'citymark',
  description: 'Procedural cities, their plans and their meshes',
  libraries: ['-L${libdir}', '-lcitymark'],
)

citymark_dep = declare_dependency(link_with: libcitymark, include_directories: '../include')
meson.override_dependency('citymark', citymark_dep)
