scene_sources += files(
  'font.c',
  'keymap.c',
  'label.c',
  'overlay.c',
  'typefaces.c',
)

font = get_option('font')
foreach folder : ['truetype/dejavu', 'dejavu-sans-fonts', 'TTF'] # Debian, Fedora, Arch
  packaged = '/usr/share/fonts' / folder / 'DejaVuSans.ttf'
  if font == '' and import('fs').exists(packaged)
    font = packaged
  endif
endforeach
assert(font != '', 'DejaVuSans.ttf is missing: install DejaVu, or name the file with -Dfont')
scene_sources += custom_target(
  'embedded-font',
  input: font,
  output: 'embedded_font.c',
  command: [embed, '@OUTPUT@', 'EMBEDDED_FONTS', '@INPUT@'],
)
