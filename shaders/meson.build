shader_files = files(
  'surface.vert',
  'surface.frag',
  'streets.glsl',
  'sky.frag',
  'scene.glsl',
  'plain.frag',
  'light.glsl',
  'land.frag',
  'glass.glsl',
  'far.frag',
  'cull.comp',
  'appearing.glsl',
  'fill_floor.frag',
  'fill_floor.vert',
  'overlay.frag',
  'overlay.vert',
  'screen.vert',
)
embedded_shaders = custom_target(
  input: shader_files,
  output: 'embedded_shaders.c',
  command: [embed, '@OUTPUT@', 'EMBEDDED_SHADERS', '@INPUT@'],
)
