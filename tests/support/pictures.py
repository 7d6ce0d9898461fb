import base64
import io

from PIL import Image


def picture(size=(8, 8), format="PNG"):
    Image.new("RGB", size, "red").save(data := io.BytesIO(), format)
    return data.getvalue()


def upload(name, data):
    return {"name": name, "data": base64.b64encode(data).decode()}
