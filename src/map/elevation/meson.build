elevation_sources = files(
  'ascii_grid.c',
  'catalogue.c',
  'elevation.c',
  'geotiff.c',
  'inpaint.c',
  'mosaic.c',
  'open_sea.c',
  'raster.c',
  'srtm.c',
  'tiff_pixels.c',
)
