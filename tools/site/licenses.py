"""The licences of everything that the site serves."""

import json

from tools.site import worker
from tools.site.files import NODE_MODULES, ROOT

# PyScript's own bundle holds polyscript and its small helpers.
PACKAGES = (
    "@pyscript/core",
    "polyscript",
    "@micropython/micropython-webassembly-pyscript",
    "@mathjax/src",
    "@mathjax/mathjax-tex-font",
)


def text() -> str:
    sections = [("Fourfold", (ROOT / "LICENSE").read_text(encoding="utf-8"))]
    for name in PACKAGES:
        about = json.loads((NODE_MODULES / name / "package.json").read_bytes())
        files = sorted((NODE_MODULES / name).glob("LICENSE*"))
        body = "\n".join(file.read_text(encoding="utf-8") for file in files)
        sections.append((f"{name} {about['version']} ({about['license']})", body))
    sections += worker.licences()
    return "\n\n".join(f"{title}\n{'=' * len(title)}\n\n{body}" for title, body in sections)
