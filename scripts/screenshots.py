"""Take the README's screenshots: `make screenshots`."""

from io import BytesIO
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from PIL import Image
from playwright.sync_api import Page, sync_playwright

from app.server import create_app
from app.settings import Settings
from tests.helpers.browser import LANDSCAPE, launch, tap
from tests.helpers.lesson import play_scenario
from tests.helpers.server import FakeClock, serving
from tests.helpers.visitor import Visitor

FOLDER = Path("docs/screenshots")


def save(page: Page, name: str) -> None:
    page.mouse.move(0, 0)
    page.wait_for_load_state("networkidle")
    picture = Image.open(BytesIO(page.screenshot())).convert("RGB")
    picture.quantize(dither=Image.Dither.NONE).save(FOLDER / f"{name}.png", optimize=True)


def show_a_match(page: Page, address: str) -> None:
    table = Visitor(address).open("/").press("Starta match")
    for _ in range(4):
        play_scenario(table, "Lyckades", "Psykiskt")
    page.goto(str(table.press("Vi besegrade en varelse", "Dra scenario").response.url))
    page.get_by_label("Kooperation").tap()
    page.locator(".then summary:visible").tap()
    save(page, "scenario")


def show_the_board(page: Page) -> None:
    page.goto("/")
    page.get_by_label("På skärmen").tap()
    tap(page, "Starta match")
    page.locator('[data-pool="1"] [data-card=creature] button').first.tap()
    save(page, "board")


def show_a_lesson(page: Page, address: str) -> None:
    page.goto("/lektion")
    tap(page, "Starta en lektion")
    code = page.locator("[data-lesson-code]").get_attribute("data-lesson-code")
    for turns in (2, 3, 1, 4, 3, 2):
        table = Visitor(address).open("/").fill("Lektionskod", code).press("Gå med", "Starta match")
        for _ in range(turns):
            play_scenario(table, "Lyckades", "Psykiskt")
        table.press("Kalla på spelledaren" if turns == 1 else "Dra scenario")
    page.reload()
    save(page, "overview")


if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    with TemporaryDirectory() as folder, sync_playwright() as playwright:
        settings = Settings(data_dir=Path(folder), database_url="", network_address="192.0.2.7")
        with serving(create_app(settings, FakeClock(), Random(3))) as address:
            page = launch(playwright).new_page(
                base_url=address, viewport=LANDSCAPE, has_touch=True, reduced_motion="reduce"
            )
            show_a_match(page, address)
            show_the_board(page)
            show_a_lesson(page, address)
