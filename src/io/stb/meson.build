# Debian builds stb as a library. Elsewhere it is headers alone, which are compiled here.
stb_package = dependency('stb', include_type: 'system', required: false)
stb_args = []
if not cc.has_header('stb_image.h', dependencies: stb_package)
  # Such headers often lie in a folder of their own, which no pkg-config file names.
  foreach folder : ['/usr/local/include/stb', '/usr/include/stb']
    if stb_args.length() == 0 and cc.has_header('stb_image.h', args: ['-isystem', folder])
      stb_args = ['-isystem', folder]
    endif
  endforeach
  assert(stb_args.length() > 0, 'stb_image.h is missing: install stb, or add its folder to CFLAGS')
endif

stb_resizer = 'stbir_resize_uint8_srgb_edgemode'
if cc.has_header('stb_image_resize2.h', args: stb_args, dependencies: stb_package)
  stb_args += '-DCITYMARK_STB_RESIZE2'
  stb_resizer = 'stbir_resize_extended'
endif

if stb_package.found() and cc.has_function(stb_resizer, dependencies: stb_package)
  stb_dep = declare_dependency(compile_args: stb_args, dependencies: stb_package)
else
  stb_headers = stb_package.partial_dependency(compile_args: true, includes: true)
  stb = static_library(
    'stb',
    'stb.c',
    c_args: stb_args + '-w',
    dependencies: stb_headers,
    gnu_symbol_visibility: 'hidden',
  )
  stb_dep = declare_dependency(link_with: stb, compile_args: stb_args, dependencies: stb_headers)
endif
