"""The pictures of figures. Each is named after its contents, and so is stored only once."""

import hashlib
import re

PICTURES = "pictures"
PICTURE_NAME = re.compile(r"[0-9a-f]{32}\.(?:png|jpg|webp)")
# None of these types can hold a script.
_SIGNATURES = {"png": rb"\x89PNG\r\n\x1a\n", "jpg": rb"\xff\xd8\xff", "webp": rb"RIFF.{4}WEBP"}


def picture_name(data: bytes) -> str:
    r"""The file name of a PNG, JPEG or WebP picture. Anything else raises `ValueError`.

    >>> picture_name(b"\xff\xd8\xff")
    '6e568e1f67fba258184c78181539e5e8.jpg'
    """
    for extension, signature in _SIGNATURES.items():
        if re.match(signature, data, re.DOTALL):
            return f"{hashlib.sha256(data).hexdigest()[:32]}.{extension}"
    raise ValueError("it is no PNG, JPEG or WebP picture")


def is_picture(name: str, data: bytes) -> bool:
    """Whether these bytes are the picture of that name."""
    try:
        return picture_name(data) == name
    except ValueError:
        return False
