scene_sources += files(
  'motion.c',
  'pilot.c',
  'spline.c',
  'tour.c',
  'tour_sights.c',
  'track.c',
  'walker.c',
)
