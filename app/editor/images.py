"""Reading an uploaded picture, and encoding it anew.

Import it where it is called: Pillow takes 3 MB, and most workers never see an upload.
"""

import hashlib
from io import BytesIO

from fastapi import UploadFile
from PIL import Image, ImageCms, ImageOps, UnidentifiedImageError

from app.db.tables.library import Picture
from app.i18n import _

MAX_MEGABYTES = 20
MAX_MEGAPIXELS = 65  # a phone's largest ordinary photo, or A4 scanned at 600 dpi
SIDE = 384  # of a character or a type: sharp on a tablet, and light on poor wifi
LOGO_BOX = (528, 132)
ICON_SIDE = 512

_FORMATS = ("PNG", "JPEG", "WEBP")
_LARGEST_SIDE = 1024  # that we work on


class PictureError(Exception):
    """Its message tells the admin why the file was refused."""


def read_picture(upload: UploadFile | str) -> Image.Image | None:
    """Upright, in sRGB, and without metadata such as where a photo was taken.

    None if no file was chosen.
    """
    if isinstance(upload, str) or not upload.filename:
        return None
    content = upload.file.read()
    if len(content) > MAX_MEGABYTES * 1024 * 1024:
        raise PictureError(_("Filen är större än %(limit)s MB.") % {"limit": MAX_MEGABYTES})
    try:
        image: Image.Image = Image.open(BytesIO(content), formats=_FORMATS)
        if image.width * image.height > MAX_MEGAPIXELS * 1_000_000:
            raise Image.DecompressionBombError
        image.draft(None, (_LARGEST_SIDE, _LARGEST_SIDE))  # a JPEG is then decoded at that size
        return _normalised(image)
    except UnidentifiedImageError:
        message = _(
            "Filen är ingen bild i PNG, JPEG eller WebP. Spara om den i ett av de formaten."
        )
    except (Image.DecompressionBombError, Image.DecompressionBombWarning):
        message = _("Bilden har mer än %(limit)s miljoner bildpunkter. Förminska den först.")
        message %= {"limit": MAX_MEGAPIXELS}
    except (OSError, ValueError, SyntaxError, ImageCms.PyCMSError):  # Pillow raises all four
        message = _("Bilden är skadad och går inte att läsa. Spara den på nytt och försök igen.")
    raise PictureError(message)


def as_square(image: Image.Image) -> Picture:
    """The whole picture, centred: a crop could cut a character's head off."""
    return _encoded(ImageOps.pad(image, (SIDE, SIDE), color=(0, 0, 0, 0)), "webp")


def as_logo(image: Image.Image) -> Picture:
    return _encoded(ImageOps.contain(image, LOGO_BOX), "webp")


def as_icon(image: Image.Image) -> Picture:
    """A PNG on white, with a margin: iOS takes no WebP, blackens transparency and cuts corners."""
    icon = Image.new("RGB", (ICON_SIDE, ICON_SIDE), "white")
    logo = ImageOps.contain(image, (ICON_SIDE * 7 // 8,) * 2)
    icon.paste(logo, ((ICON_SIDE - logo.width) // 2, (ICON_SIDE - logo.height) // 2), logo)
    return _encoded(icon.quantize(), "png")


def _normalised(image: Image.Image) -> Image.Image:
    profile = image.info.get("icc_profile")
    ImageOps.exif_transpose(image, in_place=True)
    if image.mode.startswith("I"):  # a scanner's 16 bits of grey, which `convert` would clip
        image = image.point(lambda grey: grey / 256).convert("L")
    elif image.has_transparency_data or image.mode in ("1", "P"):
        image = image.convert("RGBA")
    image.thumbnail((_LARGEST_SIDE, _LARGEST_SIDE))
    if profile:
        image = _in_srgb(image, ImageCms.ImageCmsProfile(BytesIO(profile)))
    image = image.convert("RGBA")
    if max(image.size) > 50 * min(image.size):
        raise PictureError(_("Bilden är för smal. Beskär den så att den blir mer fyrkantig."))
    image.info.clear()
    return image


def _in_srgb(image: Image.Image, profile: ImageCms.ImageCmsProfile) -> Image.Image:
    """Phones save in Display P3 and printers in CMYK. Grey looks right as it is."""
    if not image.mode.startswith(profile.profile.xcolor_space.strip()):
        return image
    mode = "RGBA" if image.mode == "RGBA" else "RGB"
    srgb = ImageCms.createProfile("sRGB")
    return ImageCms.profileToProfile(image, profile, srgb, outputMode=mode) or image


def _encoded(image: Image.Image, extension: str) -> Picture:
    file = BytesIO()
    image.save(file, extension)
    content = file.getvalue()
    return Picture(key=f"{hashlib.sha256(content).hexdigest()[:32]}.{extension}", content=content)
