"""The same steps in Chromium and in WebKitGTK, the nearest thing to an iPad that runs on Linux."""

import os
import shutil
import subprocess
from contextlib import contextmanager

import pytest
from playwright.sync_api import Error as PlaywrightError
from selenium import webdriver
from selenium.common.exceptions import WebDriverException
from selenium.webdriver.common.actions.action_builder import ActionBuilder
from selenium.webdriver.common.by import By

from tests.helpers.server import wait_until


@contextmanager
def open_webkit():
    driver = shutil.which("WebKitWebDriver")
    if not (driver and shutil.which("Xvfb")):
        pytest.skip("WebKit tests: no WebKitWebDriver (webkit2gtk-driver) or Xvfb (xvfb) on PATH")
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1280x1024x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as xvfb:
        try:
            display = {"DISPLAY": f":{xvfb.stdout.readline().strip()}"}
            service = webdriver.WebKitGTKService(driver, env=os.environ | display)
            options = webdriver.WebKitGTKOptions()
            with webdriver.WebKitGTK(options=options, service=service) as browser:
                browser.set_window_size(1024, 806)  # 768 px under the toolbar
                yield browser
        finally:
            xvfb.terminate()


class _Engine:
    def press(self, *labels):
        """The first link, button, label or fold whose text starts with the label."""
        kinds = "self::a or self::button or self::label or self::summary"
        for label in labels:
            path = f"(//*[@id='screen']//*[{kinds}][starts-with(normalize-space(), '{label}')])[1]"
            self._until(lambda path=path: self._click(path) or True)

    def wait_for(self, condition):
        """Until the page has loaded and the JavaScript is true."""
        return self._until(lambda: self.run(f"document.readyState == 'complete' && ({condition})"))

    def wait_for_text(self, text):
        self.wait_for(f"document.body.innerText.includes({text!r})")

    def back(self):
        self.run("void setTimeout(() => history.back())")

    def _until(self, step):
        def attempt():
            try:
                return step()
            except (WebDriverException, PlaywrightError) as error:
                print(error)  # between pages or behind the tap shield, unless the test fails
                return None

        return wait_until(attempt)


class Chromium(_Engine):
    def __init__(self, page):
        self.open, self.run, self._page = page.goto, page.evaluate, page
        self.tap_at = page.touchscreen.tap

    def _click(self, path):
        self._page.click(f"xpath={path}")


class WebKit(_Engine):
    def __init__(self, driver, address):
        self._driver, self._address = driver, address

    def open(self, path):
        self._driver.get(self._address + path)

    def run(self, expression):
        return self._driver.execute_script(f"return {expression}")

    def tap_at(self, x, y):
        actions = ActionBuilder(self._driver, duration=0)
        actions.pointer_action.move_to_location(x, y).click()
        actions.perform()

    def _click(self, path):
        element = self._driver.find_element(By.XPATH, path)
        self._driver.execute_script("arguments[0].scrollIntoView({ block: 'center' })", element)
        element.click()
