shader_files = files(
  'screen.vert',
)
embedded_shaders = custom_target(
  input: shader_files,
  output: 'embedded_shaders.c',
  command: [embed, '@OUTPUT@', 'EMBEDDED_SHADERS', '@INPUT@'],
)
