# The programs that only scripts/measure builds.
foreach name : ['edit', 'poses']
  executable(
    name + '-bench',
    ['../micro' / name + '.c', '../micro/rig.c'],
    c_args: strict,
    dependencies: bench_dep,
    build_by_default: false,
  )
endforeach

executable(
  'rooms-bench',
  ['../micro/rooms.c', '../micro/reach.c'],
  c_args: strict,
  dependencies: scene_dep,
  build_by_default: false,
)

executable(
  'citymark-slowed',
  ['../../src/app/main.c', '../micro/slowdown.c'],
  c_args: strict,
  link_args: '-Wl,--wrap=engine_step,--wrap=renderer_finish',
  dependencies: app_dep,
  build_by_default: false,
)

peer_city = static_library(
  'peer-city',
  '../peers/peer_city.c',
  c_args: strict,
  dependencies: bench_dep,
  build_by_default: false,
)
if get_option('peers')
  add_languages('cpp', native: false)
  executable(
    'osg-peer',
    ['../peers/osg_peer.cpp', '../peers/osg_scene.cpp'],
    include_directories: '../../src',
    override_options: 'cpp_std=c++17',
    link_with: peer_city,
    dependencies: [dependency('openscenegraph-osgViewer'), dependency('gl'), dependency('egl')],
    build_by_default: false,
  )
endif
