texture_names = [
  'ashlar', 'asphalt', 'ballast', 'bark', 'boards', 'brick', 'buff', 'canvas', 'carpet', 'ceiling',
  'ceramic', 'concrete', 'corrugated', 'door', 'emulsion', 'field', 'floor', 'glass', 'granite',
  'grass', 'gravel', 'hedge', 'kerb', 'lamp', 'leaves', 'light', 'marking', 'metal', 'paint',
  'pantile', 'paving', 'plaster', 'plaza', 'roofing', 'shopfront', 'siding', 'slate', 'spandrel',
  'stairs', 'stone', 'stucco', 'tile', 'timber', 'water', 'zinc',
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

# `ninja -C build redraw-textures` paints the images again.
libpng = dependency('libpng', required: false, include_type: 'system')
if libpng.found() and not meson.is_cross_build()
  painter = executable(
    'paint-textures',
    files(
      'main.c', 'patterns.c', 'walls.c', 'claddings.c', 'roofs.c', 'indoors.c', 'outdoors.c',
      'landscape.c', '../src/kit/material.c',
    ),
    c_args: strict,
    include_directories: '../src',
    dependencies: libpng,
    build_by_default: false,
  )
  run_target('redraw-textures', command: [painter, meson.current_source_dir()])
endif
