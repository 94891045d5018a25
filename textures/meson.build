embedded_textures = []
