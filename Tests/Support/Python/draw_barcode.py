"""Draws a barcode, a little askew on a grey shelf. As a script: {"format", "text"} in, a base64 JPEG out."""

import base64
import io
import json
import sys

import zxingcpp
from PIL import Image


def photograph(format_name, text, size=(960, 540)):
    options = {"gs1": True} if text.startswith("(") else {}
    barcode = zxingcpp.create_barcode(text, getattr(zxingcpp.BarcodeFormat, format_name), **options)
    drawn = zxingcpp.write_barcode_to_image(barcode, scale=8 if format_name == "DataMatrix" else 3)
    label = Image.frombytes("L", drawn.shape[::-1], bytes(drawn))
    label = label.rotate(1, Image.Resampling.BICUBIC, expand=True, fillcolor=255)
    shelf = Image.new("L", size, 215)
    shelf.paste(label, ((size[0] - label.width) // 2, (size[1] - label.height) // 2))
    picture = io.BytesIO()
    shelf.convert("RGB").save(picture, "JPEG", quality=80)
    return picture.getvalue()


if __name__ == "__main__":
    request = json.load(sys.stdin)
    json.dump(base64.b64encode(photograph(request["format"], request["text"])).decode(), sys.stdout)
