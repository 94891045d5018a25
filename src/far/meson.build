scene_sources += files(
  'box_cast.c',
  'far_boxes.c',
  'far_build.c',
  'light_page.c',
  'palette.c',
  'patch.c',
  'proxy_cast.c',
  'ray_caster.c',
  'roof_tiers.c',
)
