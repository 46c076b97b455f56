"""What a file's suffix says about its part in the import."""

import posixpath

LIBRARY_SUFFIXES = (".so", ".dll", ".dylib")

_IMAGES = (".png", ".jpg", ".jpeg", ".webp", ".svg", ".bmp", ".tga", ".hdr", ".exr")
BUILT_IN_ASSETS = {
    *_IMAGES,
    *(".wav", ".ogg", ".mp3", ".ttf", ".otf", ".ttc", ".otc", ".woff", ".woff2", ".pfb", ".pfm", ".fnt"),
    *(".csv", ".glb", ".gltf", ".fbx", ".dae", ".obj", ".blend", ".escn", ".glsl"),
}
# Only a plugin could import these. Any other suffix gets one import, which shows whether it does.
NEVER_ASSETS = {
    *("", ".gd", ".tres", ".tscn", ".toml", ".json", ".jsonl", ".xml", ".html", ".md", ".txt", ".log"),
    *(".out", ".info", ".lcov", ".py", ".pyc", ".sh", ".yml", ".yaml", ".cfg", ".tmp", ".bak", ".orig"),
}
# An asset with one of the suffixes on the right may be made partly of a file with the suffix on the left.
_PARTS = {
    ".bin": (".gltf",),
    ".mtl": (".obj",),
    ".glslinc": (".glsl",),
    **dict.fromkeys(_IMAGES, (".fnt", ".gltf", ".dae")),
}


def suffix_of(path: str) -> str:
    return posixpath.splitext(path)[1].lower()


def wholes_of(part: str) -> tuple[str, ...]:
    """Gives the suffixes of the assets that may be made partly of this file."""
    return _PARTS.get(suffix_of(part), ())
