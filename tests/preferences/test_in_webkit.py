"""WebKitGTK, the nearest thing to an iPad that runs on Linux."""

import os
import shutil
import subprocess

import pytest
from selenium import webdriver
from selenium.common.exceptions import (
    ElementClickInterceptedException,
    StaleElementReferenceException,
)
from selenium.webdriver.common.by import By
from selenium.webdriver.support.expected_conditions import staleness_of
from selenium.webdriver.support.wait import WebDriverWait

pytestmark = pytest.mark.browser
AFTER_PAINT = "requestAnimationFrame(() => requestAnimationFrame(arguments[0]))"


@pytest.fixture
def display():
    if not (shutil.which("WebKitWebDriver") and shutil.which("Xvfb")):
        pytest.skip("WebKit tests: no WebKitWebDriver (webkit2gtk-driver) or Xvfb (xvfb) on PATH")
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1280x1024x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as xvfb:
        yield f":{xvfb.stdout.readline().strip()}"
        xvfb.terminate()


@pytest.fixture
def webkit(display):
    service = webdriver.WebKitGTKService(
        shutil.which("WebKitWebDriver"), env=os.environ | {"DISPLAY": display}
    )
    with webdriver.WebKitGTK(options=webdriver.WebKitGTKOptions(), service=service) as browser:
        browser.set_window_size(1024, 806)  # 768 px under the toolbar
        yield browser


def click(browser, label):
    def once_the_shield_has_lifted(_browser):
        path = f"//*[self::button or self::label][normalize-space() = '{label}']"
        element = browser.find_element(By.XPATH, path)
        element.click()
        return element

    expected = (ElementClickInterceptedException, StaleElementReferenceException)
    wait = WebDriverWait(browser, 60, 0.1, expected)
    clicked = wait.until(once_the_shield_has_lifted)
    if label != "Fysiskt":
        wait.until(staleness_of(clicked))


@pytest.mark.usefixtures("deck")
def test_a_match_plays_to_twelve_in_webkit(address, webkit, tmp_path):
    webkit.get(address)
    webkit.execute_script("window.errors = []; onerror = (message) => errors.push(message);")
    click(webkit, "Starta match")
    scenario_turn = ["Vi besegrade en varelse", "Dra scenario", "Lyckades", "Fysiskt", "Svara"]
    for label in [*scenario_turn, "Nästa lags tur", "Nästa lags tur"] * 2 + scenario_turn:
        click(webkit, label)
        webkit.execute_async_script(AFTER_PAINT)
        webkit.save_screenshot(tmp_path / f"{label}.png")  # to look at, with --basetemp
        assert webkit.execute_script("return document.documentElement.scrollWidth <= innerWidth")
    click(webkit, "Visa resultatet")
    scores = webkit.find_elements(By.CSS_SELECTOR, "[data-team-score]")
    assert [score.text for score in scores] == ["12", "0"]
    assert webkit.switch_to.active_element.text == "Lag Sol vann!"
    assert webkit.execute_script("return errors") == []  # kept, so htmx did every swap
