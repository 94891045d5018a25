texture_names = [
  'asphalt', 'bark', 'brick', 'ceiling', 'concrete', 'door', 'floor', 'glass', 'granite', 'grass',
  'kerb', 'lamp', 'leaves', 'metal', 'paint', 'paving', 'plaster', 'plaza', 'roofing', 'stairs',
  'stone', 'tile',
]
texture_files = []
foreach name : texture_names
  texture_files += files(name + '.png')
endforeach
embedded_textures = custom_target(
  'embedded-textures',
  input: texture_files,
  output: 'embedded_textures.c',
  command: [embed, '@OUTPUT@', 'EMBEDDED_TEXTURES', '@INPUT@'],
)

# `ninja -C build redraw-textures` paints the images again. Only this needs libpng.
libpng = dependency('libpng', required: false, include_type: 'system')
if libpng.found()
  painter = executable(
    'paint-textures',
    files('main.c', 'patterns.c', 'walls.c', 'indoors.c', 'outdoors.c', '../src/kit/material.c'),
    c_args: strict,
    include_directories: '../src',
    dependencies: libpng,
    build_by_default: false,
  )
  run_target('redraw-textures', command: [painter, meson.current_source_dir()])
endif
