scene_sources += files(
  'motion.c',
  'pilot.c',
  'spline.c',
  'tour.c',
  'tour_sights.c',
  'track.c',
  'splat.c',
  'selection.c',
  'horizon.c',
  'far_city.c',
  'detail.c',
  'walker.c',
)
