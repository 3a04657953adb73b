"""Uploaded pictures, and the site's name, logo and foot line."""

import struct
import time
from contextlib import closing
from io import BytesIO
from random import Random

import pytest
from fastapi import UploadFile
from PIL import Image, ImageCms

from app.editor.images import SIDE, PictureError, as_square, read_picture
from app.server import create_app
from tests.classroom.teacher import Teacher
from tests.editor.pages import open_entry, picture, save_with_file, typed, uploads
from tests.helpers.days import let_days_pass
from tests.helpers.lesson import play_scenario, queries
from tests.helpers.server import serving
from tests.helpers.visitor import Visitor

INDEPENDENT = "inte gjord av spelets utgivare"
SRGB = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()


def stored(content):
    image = read_picture(UploadFile(BytesIO(content), size=len(content), filename="bild"))
    return Image.open(BytesIO(as_square(image).content))


@pytest.mark.parametrize(
    ("options", "colour"),
    [
        ({"kind": "JPEG", "size": (4032, 3024), "icc_profile": SRGB}, (255, 0, 0)),
        (
            {"kind": "MPO", "save_all": True, "append_images": [Image.new("RGB", (9, 9))]},
            (255, 0, 0),
        ),
        ({"kind": "JPEG", "mode": "CMYK", "colour": (0, 255, 255, 0)}, (255, 0, 0)),
        ({"kind": "JPEG", "mode": "L", "colour": 128, "icc_profile": SRGB}, (128, 128, 128)),
        ({"mode": "I;16", "colour": 128 * 256}, (128, 128, 128)),
        ({"mode": "1", "colour": 0}, (0, 0, 0)),
        ({"mode": "P", "size": (3, 2)}, (255, 0, 0)),
        ({"kind": "WEBP", "mode": "RGBA", "colour": (0, 0, 255, 254)}, (0, 0, 255)),
    ],
    ids=["phone", "portrait mode", "CMYK", "grey", "16 bits", "1 bit", "palette", "WebP"],
)
def test_a_picture_keeps_its_colour_as_phones_and_scanners_save_it(options, colour):
    image = stored(picture(**options))
    assert (image.format, image.size) == ("WEBP", (SIDE, SIDE))
    assert image.getpixel((SIDE // 2, SIDE // 2))[:3] == pytest.approx(colour, abs=4)


def test_a_photo_is_turned_upright_and_loses_its_metadata():
    exif = Image.Exif()
    exif.update({0x0112: 6, 0x013B: "Anna Andersson"})  # taken sideways, and by whom
    image = stored(picture(kind="JPEG", exif=exif))
    left, top, right, bottom = image.getchannel("A").getbbox()
    assert (right - left, bottom - top) == (SIDE * 2 // 3, SIDE)
    assert not image.getexif()


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (lambda: b"<svg xmlns='http://www.w3.org/2000/svg'/>", "ingen bild i PNG"),
        (lambda: b"\0\0\0\x18ftypheic" + bytes(99), "ingen bild i PNG"),
        (lambda: picture(kind="GIF"), "ingen bild i PNG"),
        (lambda: b"", "ingen bild i PNG"),
        (lambda: picture(kind="JPEG")[:1500], "skadad"),
        (lambda: picture(0, (7000, 7000), mode="1"), "40 miljoner"),
        (lambda: picture(0, (14000, 14000), mode="1"), "65 miljoner"),
        (lambda: picture(size=(4000, 3500), kind="WEBP", method=0), "13 miljoner"),
        (lambda: picture(size=(2000, 1)), "för smal"),
        (lambda: bytes(20 * 1024 * 1024 + 1), "20 MB"),
    ],
    ids=[
        "SVG",
        "HEIC",
        "GIF",
        "empty",
        "cut short",
        "large",
        "huge",
        "large WebP",
        "thin",
        "heavy",
    ],
)
def test_anything_else_is_refused_with_the_reason(content, reason):
    with pytest.raises(PictureError, match=reason):
        stored(content())


@pytest.mark.filterwarnings("ignore")  # Pillow warns of damaged metadata that it can skip
@pytest.mark.parametrize("kind", ["PNG", "JPEG", "WEBP"])
def test_a_damaged_file_is_read_or_refused(kind):
    exif, random, outcomes = Image.Exif(), Random(kind), set()
    exif[0x0112] = 6
    whole = picture(size=(24, 16), kind=kind, exif=exif, icc_profile=SRGB)
    for _try in range(300):
        damaged = bytearray(whole)
        damaged[random.randrange(len(whole))] = random.randrange(256)
        try:
            outcomes.add(read_picture(UploadFile(BytesIO(damaged), filename="bild")).mode)
        except PictureError:
            outcomes.add("refused")
    assert outcomes == {"RGBA", "refused"}


def test_an_exif_tag_of_the_wrong_type_does_not_stop_a_photo(admin):
    orientation = struct.pack("<HHIHH", 0x0112, 3, 1, 6, 0)
    resolution_as_text = struct.pack("<HHI4s", 0x011A, 2, 4, b"abc")
    exif = b"Exif\0\0II*\0\x08\0\0\0\x02\0" + orientation + resolution_as_text + bytes(4)
    save_with_file(open_entry(admin, "Stoppis"), picture(kind="JPEG", exif=exif))
    image = Image.open(BytesIO(admin.http.get(uploads(admin)[0]).content))
    assert image.getchannel("A").getbbox() == (SIDE // 6, 0, SIDE * 5 // 6, SIDE)


def test_a_colour_profile_that_cannot_be_used_is_left_out():
    image = stored(picture(kind="JPEG", icc_profile=b"no profile"))
    assert image.getpixel((SIDE // 2, SIDE // 2))[:3] == pytest.approx((255, 0, 0), abs=4)


@pytest.mark.parametrize(("ink", "has_background"), [("white", True), ("navy", False)])
def test_a_white_logo_gets_a_dark_background(admin, ink, has_background):
    logo, file = Image.new("RGBA", (600, 150)), BytesIO()
    logo.paste(ink, (200, 50, 400, 100))
    logo.save(file, "PNG")
    save_with_file(admin.open("/admin/webbplats"), file.getvalue())
    shown = Image.open(BytesIO(admin.http.get(uploads(admin)[0]).content)).convert("RGBA")
    on_white = Image.alpha_composite(Image.new("RGBA", shown.size, "white"), shown).convert("L")
    assert (on_white.getpixel((2, 2)) < 80) is has_background
    assert on_white.getextrema()[1] - on_white.getextrema()[0] > 150


@pytest.mark.database("sqlite", "postgresql")
def test_a_replaced_or_removed_picture_is_erased_and_old_matches_get_our_art(
    admin, new_visitor, settings
):
    save_with_file(open_entry(admin, "Stoppis"), picture("red"))
    [red] = uploads(admin)
    old = new_visitor().press("Starta match")
    served = old.http.get(red)
    assert set(uploads(old)) == {red}
    assert served.headers["content-type"] == "image/webp"
    assert "private" in served.headers["cache-control"]

    save_with_file(open_entry(admin, "Stoppis"), picture("blue"))
    [blue] = uploads(admin)
    assert uploads(old.reload()) == []
    assert old.page.select("main img[src*='characters/']")
    assert set(uploads(new_visitor().press("Starta match"))) == {blue}
    assert uploads(open_entry(admin, "Stoppis").tick("Ta bort bilden").press("Spara")) == []
    assert [admin.http.get(address).status_code for address in (red, blue)] == [404, 404]
    files = [file for file in settings.data_dir.glob("*.sqlite3*") if "shm" not in file.name]
    assert not any(served.content in file.read_bytes() for file in files)


def test_a_places_picture_is_kept_until_it_is_removed(app, admin, visitor, clock):
    save_with_file(open_entry(admin, "Matsalen"), picture())
    address = open_entry(admin, "Matsalen").page.select_one("form img[src*='/bilder/']")["src"]
    admin.tick("Ta bort bilden")
    let_days_pass(app, clock, 0)
    assert visitor.http.get(address).status_code == 200
    admin.press("Spara")
    assert visitor.http.get(address).status_code == 404


def test_a_picture_stays_while_anything_shows_it(admin):
    for name in ("Stoppis", "Fysiskt"):
        save_with_file(open_entry(admin, name), picture())
    [address] = uploads(open_entry(admin, "Stoppis").tick("Ta bort bilden").press("Spara"))
    assert admin.http.get(address).status_code == 200


def test_a_refused_forms_picture_is_never_public_and_is_erased_within_a_day(
    app, admin, new_admin, visitor, clock
):
    save_with_file(open_entry(admin, "Stoppis").fill("Namn", ""), picture())
    [address] = uploads(admin)
    assert [who.http.get(address).status_code for who in (admin, visitor)] == [200, 404]
    let_days_pass(app, clock, 1)
    admin.http = new_admin().http
    assert admin.http.get(address).status_code == 404
    assert "Bilden finns inte kvar" in admin.fill("Namn", "Stoppis").press("Spara").text
    assert admin.press("Spara").status == 200


def test_a_form_that_comes_back_keeps_both_its_text_and_its_picture(admin, new_admin):
    open_entry(admin, "Fysiskt").fill("Exempel", "En spark.")
    assert "ingen bild" in save_with_file(admin, b"%PDF").text
    save_with_file(admin.fill("Namn", ""), picture())
    assert (admin.status, typed(admin, "Exempel")) == (422, "En spark.")
    chosen = uploads(admin)
    save_with_file(open_entry(new_admin(), "Fysiskt"), picture("blue"))
    assert admin.fill("Namn", "Fysiskt").press("Spara").status == 409
    assert uploads(admin.press("Spara")) == chosen != []


def brand(admin):
    admin.open("/admin/webbplats").fill("Webbplatsens namn", "Modiga <3")
    return save_with_file(admin.fill("Rad i sidfoten", "Från Lunds kommun"), picture())


def test_the_site_takes_a_name_a_logo_and_a_foot_line_and_gives_them_back(admin, visitor, database):
    brand(admin)
    assert visitor.open("/").page.title.text.endswith("· Modiga <3")
    assert visitor.page.select_one(".brand img.uploaded")
    assert all(line in visitor.text for line in ("Från Lunds kommun", INDEPENDENT))
    manifest = visitor.http.get("/manifest.webmanifest").json()
    assert manifest["name"] == "Modiga <3"
    assert visitor.http.get(manifest["icons"][0]["src"]).headers["content-type"] == "image/png"

    visitor.press("Starta match")
    with queries(database) as statements:
        visitor.press("Dra scenario", headers={"HX-Request": "true"})
    assert "Från Lunds kommun" in visitor.text
    assert not any("branding" in statement for statement in statements)

    admin.fill("Webbplatsens namn", "").tick("Ta bort bilden").press("Spara")
    assert visitor.open("/").page.select_one(".brand").text.strip() == "Beastander"
    assert uploads(visitor) == []
    assert visitor.http.get(manifest["icons"][0]["src"]).status_code == 404


def test_two_admins_who_save_the_site_both_keep_their_text(admin, new_admin):
    late = new_admin().open("/admin/webbplats").fill("Raden på engelska", "From Lund")
    logo = uploads(brand(admin))
    assert late.press("Spara").status == 409
    assert (typed(late.press("Spara"), "Webbplatsens namn"), uploads(late)) == ("Modiga <3", logo)
    assert "inte den engelska" in late.fill("Rad i sidfoten", "Från Malmö").press("Spara").text


def test_another_worker_learns_of_the_new_name(admin, settings, clock):
    other = create_app(settings, clock)
    other.state.branding.seconds_between_polls = 0.05
    with serving(other) as address, closing(Visitor(address).http) as http:
        brand(admin)
        deadline = time.monotonic() + 60
        while "Från Lunds kommun" not in http.get("/").text:
            assert time.monotonic() < deadline


@pytest.mark.parametrize(
    ("page", "sheets"),
    [("/skriv-ut-spelet", ".paper"), ("/scenarier/skolan/utskrift", ".sheet"), ("/regler", "body")],
)
def test_every_printed_sheet_has_the_sites_name_and_logo(admin, tablet, page, sheets):
    [logo, *_others] = uploads(brand(admin))
    tablet.goto(page)
    tablet.emulate_media(media="print")
    assert tablet.locator(sheets).count()
    for sheet in tablet.locator(sheets).all():
        assert "Modiga <3" in sheet.inner_text()
        assert sheet.locator(f"img[src='{logo}']").first.is_visible()


def test_a_teachers_papers_have_the_sites_name_and_logo(admin, tablet, new_visitor):
    [logo, *_others] = uploads(brand(admin))
    teacher = Teacher(new_visitor)
    lesson = teacher.lesson()
    play_scenario(lesson.join())
    papers = (f"{lesson.overview}/vikarie", str(teacher.summary().response.url), "/brev-hem")
    tablet.goto(teacher.link)
    tablet.emulate_media(media="print")
    for paper in (*papers, "/om-ett-barn-berattar"):
        assert tablet.goto(paper).ok
        assert "Modiga <3" in tablet.locator("body").inner_text(), paper
        assert tablet.locator(f"img[src='{logo}']").first.is_visible(), paper
