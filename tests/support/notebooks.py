"""Makes notebooks, cell by cell."""

import base64
import io
import json

from PIL import Image


def picture():
    file = io.BytesIO()
    Image.effect_noise((60, 60), 50).save(file, "PNG")
    return base64.encodebytes(file.getvalue()).decode()


def notebook(*cells):
    listed = [{"metadata": {}, **cell, "source": cell["source"].splitlines(True)} for cell in cells]
    return json.dumps({"cells": listed, "metadata": {}, "nbformat": 4}, indent=1).encode()


def text(source, **more):
    return {"cell_type": "markdown", "source": source, **more}


def code(source, *outputs, **more):
    return {"cell_type": "code", "source": source, "outputs": outputs, **more}


def shown(**data):
    kinds = {name.replace("_", "/"): value for name, value in data.items()}
    return {"output_type": "display_data", "data": kinds, "metadata": {}}


def stream(printed):
    return {"output_type": "stream", "name": "stdout", "text": printed}
