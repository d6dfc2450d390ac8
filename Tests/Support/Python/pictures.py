"""Draws and inspects pictures with Pillow. A drawn picture is white, with a red square in its first corner."""

import base64
import io
import json
import sys

from PIL import Image, ImageOps

ORIENTATION = 0x0112
CAMERA_MAKER = 0x010F


def draw(request):
    width, height = int(request["width"]), int(request["height"])
    picture = Image.new("RGB", (width, height), "white")
    picture.paste("red", (0, 0, height // 2, height // 2))
    exif = Image.Exif()
    exif[ORIENTATION] = int(request["orientation"])
    exif[CAMERA_MAKER] = "Test camera"
    file = io.BytesIO()
    picture.save(file, request["format"], exif=exif)
    return {"file": base64.b64encode(file.getvalue()).decode()}


def inspect(request):
    stored = Image.open(io.BytesIO(base64.b64decode(request["file"])))
    shown = ImageOps.exif_transpose(stored).convert("RGB")
    right, bottom = shown.width - 3, shown.height - 3
    corners = {"top left": (2, 2), "top right": (right, 2), "bottom left": (2, bottom), "bottom right": (right, bottom)}
    return {
        "format": stored.format,
        "size": f"{shown.width}x{shown.height}",
        "red": ", ".join(name for name, point in corners.items() if shown.getpixel(point)[1] < 100),
        "camera": stored.getexif().get(CAMERA_MAKER, ""),
    }


request = json.load(sys.stdin)
json.dump(inspect(request) if "file" in request else draw(request), sys.stdout)
