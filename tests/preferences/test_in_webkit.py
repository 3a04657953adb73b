import pytest
from selenium.common.exceptions import (
    ElementClickInterceptedException,
    StaleElementReferenceException,
)
from selenium.webdriver.common.by import By
from selenium.webdriver.support.expected_conditions import staleness_of
from selenium.webdriver.support.wait import WebDriverWait

from tests.helpers.engines import open_webkit

pytestmark = pytest.mark.browser
AFTER_PAINT = "requestAnimationFrame(() => requestAnimationFrame(arguments[0]))"


@pytest.fixture
def webkit():
    with open_webkit() as browser:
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
