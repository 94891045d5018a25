foreach example : ['custom_building', 'level', 'own_engine']
  executable(example, example + '.c', c_args: strict, dependencies: citymark_dep)
endforeach

libgl = dependency('gl', method: 'pkg-config', required: false)
if libgl.found() and not on_windows
  executable(
    'draw_city',
    'draw_city.c',
    c_args: strict,
    dependencies: [citymark_dep, dependency('glfw3'), libgl],
  )
endif
