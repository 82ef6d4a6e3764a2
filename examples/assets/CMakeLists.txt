# An asset pipeline. Each file is checked again only when it, or a shader that it uses, changes.
file(GLOB pipelines CONFIGURE_DEPENDS ../documents/*.pipeline.json)
vertexlint_check(check_pipelines ${pipelines})

# Every mesh must be one that the engine's pipeline can draw.
file(GLOB_RECURSE meshes CONFIGURE_DEPENDS meshes/*.gltf meshes/*.glb)
vertexlint_check(check_meshes ${meshes} OPTIONS --pipeline ../documents/interleaved.pipeline.json)

# Each mesh is also converted for another pipeline, into packed/NAME.pipeline.json and packed/NAME.bin.
vertexlint_repack(repack_meshes meshes DESTINATION packed OPTIONS --pipeline ../documents/separate.pipeline.json)
