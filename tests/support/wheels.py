"""Small wheels, made on the spot."""

from site_builder.core.archive import pack

WASM = "cp314-cp314-pyemscripten_2026_0_wasm32"
NATIVE = "cp311-cp311-manylinux_2_17_x86_64"


def wheel(name, files=None, *, version="1.0", tag="py3-none-any", needs=(), folder="wheels/"):
    """{path: bytes} of one wheel. By default it has one module, which knows its version."""
    info = f"{name}-{version}.dist-info"
    fields = ["Metadata-Version: 2.1", f"Name: {name}", f"Version: {version}"]
    fields += [f"Requires-Dist: {need}" for need in needs]
    texts = (files or {f"{name}.py": f"VERSION = {version!r}"}) | {
        f"{info}/METADATA": "\n".join(fields) + "\n",
        f"{info}/WHEEL": f"Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: {tag}\n",
        f"{info}/RECORD": "",
    }
    data = {path: text.encode() if isinstance(text, str) else text for path, text in texts.items()}
    return {f"{folder}{name}-{version}-{tag}.whl": pack(data)}
