"""The main flow in Firefox. It runs where Selenium, `firefox` and `geckodriver` are installed."""

import shutil

import pytest

from tests.web_table.conftest import PATIENCE, Site

WANTED = "the Firefox test needs selenium, and firefox and geckodriver on PATH"


def test_a_hand_is_played_by_keyboard_and_typing_goes_to_chat():
    pytest.importorskip("aiohttp", reason=WANTED)
    webdriver = pytest.importorskip("selenium.webdriver", reason=WANTED)
    from selenium.webdriver.support.wait import WebDriverWait

    if not (driver := shutil.which("geckodriver")):
        pytest.skip(WANTED)
    options, keys = webdriver.FirefoxOptions(), webdriver.Keys
    options.add_argument("--headless")
    site = Site()
    try:
        with webdriver.Firefox(options, webdriver.FirefoxService(driver)) as browser:

            def shown(selector, words=""):
                script = "return document.querySelector(arguments[0])?.textContent"
                WebDriverWait(browser, PATIENCE, 0.02).until(
                    lambda _: (text := browser.execute_script(script, selector)) and words in text
                )

            def press(text):
                chain = webdriver.ActionChains(browser)
                for key in text:
                    if key.isupper():
                        chain.key_down(keys.SHIFT).send_keys(key).key_up(keys.SHIFT)
                    else:
                        chain.send_keys(key)
                chain.pause(0.6).perform()  # Or the next Enter would be half of a double press.

            browser.get(site.address)
            shown("#game option")
            browser.find_element("id", "player").send_keys("Ann")
            browser.find_element("id", "table-name").send_keys("Kitchen")
            press(keys.ENTER)
            shown("#choices", "Start the game")
            press("S")
            shown("#caption", "your turn to bid")
            press(" Can you hear me" + keys.ENTER + keys.ESCAPE)
            shown("#log", "Ann says: Can you hear me")
            press("A")
            shown("#caption", "your turn to lead")
            press(keys.ARROW_RIGHT + keys.ENTER)
            shown("#choices", "Claim the rest")
            press("L")
            shown("#log", "4 points to you")
    finally:
        site.close()
