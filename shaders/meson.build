embedded_shaders = []
