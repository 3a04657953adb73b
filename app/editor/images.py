"""Reading an uploaded picture, and encoding it anew.

Import it where it is called: Pillow takes 3 MB, and most workers never see an upload.
"""

import hashlib
from contextlib import suppress
from io import BytesIO
from threading import Lock

from fastapi import UploadFile
from PIL import ExifTags, Image, ImageCms, ImageOps, UnidentifiedImageError

from app.db.tables.library import Picture
from app.editor.pictures import MAX_MEGABYTES
from app.i18n import _

SIDE = 384  # of a character or a type: sharp on a tablet, and light on poor wifi
SCENE_BOX = (720, 480)
LOGO_BOX = (528, 132)
ICON_SIDE = 512

# Each limit keeps decoding within about 200 MB. A JPEG is decoded at a fraction of its size,
# a PNG takes 4 bytes a pixel, and a WebP 16. A4 scanned at 600 dpi is 35 megapixels.
_MAX_MEGAPIXELS = {"JPEG": 65, "MPO": 65, "PNG": 40, "WEBP": 13}
_MAX_PROGRESSIVE_MEGASAMPLES = 108  # such a JPEG is held whole, at 2 bytes a pixel and colour
_FORMATS = ("PNG", "JPEG", "WEBP")
_LARGEST_SIDE = 1024  # pixels; a larger picture is shrunk to this first
_DARK_BACKGROUND = "#26234a"
_UPRIGHT = {  # by EXIF's orientation
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}

_one_at_a_time = Lock()


class PictureError(Exception):
    """Its message tells the admin why the file was refused."""


def read_picture(upload: UploadFile | str) -> Image.Image | None:
    """Upright, in sRGB, visible on white, and without metadata such as where it was taken.

    None if no file was chosen.
    """
    if isinstance(upload, str) or not upload.filename:
        return None
    if (upload.size or 0) > MAX_MEGABYTES * 1024 * 1024:
        raise PictureError(_("Filen är större än %(limit)s MB.") % {"limit": MAX_MEGABYTES})
    try:
        with _one_at_a_time, Image.open(upload.file, formats=_FORMATS) as image:
            _check_shape(image)
            return _visible_on_white(_normalised(image))
    except UnidentifiedImageError:
        message = _(
            "Filen är ingen bild i PNG, JPEG eller WebP. Spara om den i ett av de formaten."
        )
    except (Image.DecompressionBombError, Image.DecompressionBombWarning):
        message = _too_many_pixels(max(_MAX_MEGAPIXELS.values()))
    except (OSError, ValueError, SyntaxError):  # Pillow raises all three
        message = _("Bilden är skadad och går inte att läsa. Spara den på nytt och försök igen.")
    raise PictureError(message)


def as_square(image: Image.Image) -> Picture:
    """The whole picture, centred: a crop could cut a character's head off."""
    return _encoded(ImageOps.pad(image, (SIDE, SIDE), color=(0, 0, 0, 0)), "webp")


def as_scene(image: Image.Image) -> Picture:
    """Cropped to the shape of our own pictures of places."""
    return _encoded(ImageOps.fit(image, SCENE_BOX), "webp")


def as_logo(image: Image.Image) -> Picture:
    return _encoded(ImageOps.contain(image, LOGO_BOX), "webp")


def as_icon(image: Image.Image) -> Picture:
    """A PNG on white, with a margin: iOS takes no WebP, blackens transparency and cuts corners."""
    icon = Image.new("RGB", (ICON_SIDE, ICON_SIDE), "white")
    logo = ImageOps.contain(image, (ICON_SIDE * 7 // 8,) * 2)
    icon.paste(logo, ((ICON_SIDE - logo.width) // 2, (ICON_SIDE - logo.height) // 2), logo)
    return _encoded(icon.quantize(), "png")


def _check_shape(image: Image.Image) -> None:
    """From the file's header, before a pixel is decoded."""
    limit = _MAX_MEGAPIXELS[image.format or ""]
    if image.info.get("progressive"):
        limit = min(limit, _MAX_PROGRESSIVE_MEGASAMPLES // len(image.getbands()))
    if image.width * image.height > limit * 1_000_000:
        raise PictureError(_too_many_pixels(limit))
    if max(image.size) > 50 * min(image.size):
        raise PictureError(_("Bilden är för smal. Beskär den så att den blir mer fyrkantig."))


def _too_many_pixels(limit: int) -> str:
    message = _("Bilden har mer än %(limit)s miljoner bildpunkter. Förminska den först.")
    return message % {"limit": limit}


def _normalised(original: Image.Image) -> Image.Image:
    image = _shrunk(original)
    # Metadata that cannot be read or used is no reason to refuse the picture.
    with suppress(OSError, ValueError, SyntaxError, KeyError):
        image = image.transpose(_UPRIGHT[original.getexif()[ExifTags.Base.Orientation]])
    with suppress(OSError, ValueError, TypeError, KeyError, ImageCms.PyCMSError):
        image = _in_srgb(image, ImageCms.ImageCmsProfile(BytesIO(original.info["icc_profile"])))
    image = image.convert("RGBA")
    image.info.clear()
    return image


def _shrunk(image: Image.Image) -> Image.Image:
    """Scales down a strip at a time, since converting it whole makes several full-size copies."""
    scale = max(1, max(image.size) // _LARGEST_SIDE)
    image.draft(None, (image.width // scale, image.height // scale))  # only a JPEG heeds it
    scale = max(1, max(image.size) // _LARGEST_SIDE)
    rows = 32 * scale
    strips = [
        _plain(image.crop((0, top, image.width, min(top + rows, image.height)))).reduce(scale)
        for top in range(0, image.height, rows)
    ]
    small = Image.new(strips[0].mode, (strips[0].width, sum(strip.height for strip in strips)))
    for number, strip in enumerate(strips):
        small.paste(strip, (0, number * strips[0].height))
    return small


def _plain(image: Image.Image) -> Image.Image:
    """The image in a colour mode that Pillow can scale."""
    if image.mode.startswith("I"):  # a scanner's 16 bits of grey, which `convert` would clip
        return image.point(lambda grey: grey / 256).convert("L")
    if image.has_transparency_data or image.mode in ("1", "P"):
        return image.convert("RGBA")
    return image


def _in_srgb(image: Image.Image, profile: ImageCms.ImageCmsProfile) -> Image.Image:
    """Phones save in Display P3 and printers in CMYK. Grey looks right as it is."""
    if not image.mode.startswith(profile.profile.xcolor_space.strip()):
        return image
    mode = "RGBA" if image.mode == "RGBA" else "RGB"
    srgb = ImageCms.createProfile("sRGB")
    return ImageCms.profileToProfile(image, profile, srgb, outputMode=mode) or image


def _visible_on_white(image: Image.Image) -> Image.Image:
    """Puts a dark background behind a white picture on transparency, such as some logos."""
    drawn = image.getchannel("A").point(lambda alpha: 255 * (alpha > 127))
    shades = image.convert("L").histogram(drawn)
    total, light, dark = sum(shades), sum(shades[225:]), sum(shades[:80])
    if total > 0.9 * image.width * image.height or light <= 0.4 * total or dark > 0.05 * total:
        return image
    image = image.crop(drawn.getbbox())
    margin = min(image.size) // 4
    size = (image.width + 2 * margin, image.height + 2 * margin)
    backed = Image.new("RGBA", size, _DARK_BACKGROUND)
    backed.alpha_composite(image, (margin, margin))
    return backed


def _encoded(image: Image.Image, extension: str) -> Picture:
    file = BytesIO()
    image.save(file, extension)
    content = file.getvalue()
    return Picture(key=f"{hashlib.sha256(content).hexdigest()[:32]}.{extension}", content=content)
