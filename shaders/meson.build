shader_files = files(
  'fill_floor.frag',
  'fill_floor.vert',
  'screen.vert',
)
embedded_shaders = custom_target(
  input: shader_files,
  output: 'embedded_shaders.c',
  command: [embed, '@OUTPUT@', 'EMBEDDED_SHADERS', '@INPUT@'],
)
