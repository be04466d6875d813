"""Back, bookmarks and the corpus menu, in Chromium and in Firefox. Selenium leaves their caches of pages on."""

import shutil
from urllib.parse import parse_qs, urlsplit

import pytest

webdriver = pytest.importorskip("selenium.webdriver")
waiting = pytest.importorskip("selenium.webdriver.support.wait")
errors = pytest.importorskip("selenium.common.exceptions")
Keys = webdriver.Keys


def chromium(program, driver):
    options = webdriver.ChromeOptions()
    options.binary_location = program
    quiet = ["disable-background-networking", "disable-component-update", "disable-quic", "disable-sync"]
    for flag in ["headless", "no-sandbox", "disable-dev-shm-usage", *quiet]:
        options.add_argument(f"--{flag}")
    return webdriver.Chrome(options, webdriver.ChromeService(driver))


def firefox(program, driver):
    options = webdriver.FirefoxOptions()
    options.binary_location = program
    options.add_argument("-headless")
    for service in ("network.captive-portal-service", "network.connectivity-service", "app.update", "app.normandy"):
        options.set_preference(f"{service}.enabled", False)
    options.set_preference("network.dns.disabled", True)
    return webdriver.Firefox(options, webdriver.FirefoxService(driver))


class Tab:
    def __init__(self, browser, address):
        self.browser, self.address = browser, address

    def open(self, url):
        self.browser.get("about:blank")
        self.browser.get(self.address + url.removeprefix(self.address))

    def until(self, condition):
        return waiting.WebDriverWait(self.browser, 30, 0.05, [errors.WebDriverException]).until(lambda _: condition())

    def find(self, selector, text=""):
        """The first such element on view, once there is one."""

        def first():
            found = self.browser.find_elements("css selector", selector)
            return next((each for each in found if text in each.text and each.is_displayed()), None)

        return self.until(first)

    def press(self, *keys):
        webdriver.ActionChains(self.browser).send_keys(*keys).perform()

    @property
    def values(self):
        return {name: value for name, (value, *_) in parse_qs(urlsplit(self.browser.current_url).query).items()}


@pytest.fixture(scope="module", params=[(chromium, "chromedriver"), (firefox, "geckodriver")], ids=lambda each: each[1])
def tab(request, address):
    start, driver = request.param
    if not all(paths := [shutil.which(start.__name__), shutil.which(driver)]):
        pytest.skip(f"{start.__name__} or {driver} is not installed")
    with start(*paths) as browser:
        browser.set_window_size(1280, 900)
        yield Tab(browser, address)


def test_examples_have_an_address(tab):
    tab.open("/sketch?word=make")
    sketch, drawer = tab.browser.current_url, tab.browser.find_element("id", "drawer")
    for collocate in ("mistake", "decision"):
        tab.find("a[data-examples]", collocate).click()
        tab.find("dialog h1", collocate)
    bookmark = tab.browser.current_url
    tab.browser.back()
    tab.until(lambda: not drawer.is_displayed())
    assert tab.browser.current_url == sketch
    tab.browser.forward()
    tab.find("dialog .lead a").click()
    tab.find(".kwic")
    tab.browser.back()
    tab.find("dialog h1", "make")

    tab.open(bookmark)
    tab.find("dialog mark", "decision")
    tab.press(Keys.ESCAPE)
    tab.until(lambda: tab.browser.current_url == sketch)


def test_after_back_the_fields_match_the_page(tab):
    tab.open("/sketch?word=decision&top=3")
    tab.find("[name=min_freq]:not([type=hidden])").send_keys("7")
    tab.press(Keys.ESCAPE)
    tab.find("h1").click()
    tab.press("/", "rol")
    tab.find("[role=option]", "role").click()
    tab.find("h1", "role")
    assert {"word": "role", "pos": "NOUN", "top": "3"}.items() <= tab.values.items()
    tab.browser.back()
    tab.find("h1", "decision")
    tab.until(lambda: tab.find("#search").get_property("value") == "decision")
    assert tab.find(".controls [name=min_freq]").get_property("value") == "2"


def test_arrows_move_in_the_corpus_menu_and_a_choice_keeps_the_settings(tab):
    tab.open("/list?corpus=demo&min_freq=1&sort=frequency&order=asc")
    settings = tab.values
    tab.find("#corpus summary").send_keys(Keys.ARROW_UP)
    tab.press(Keys.ARROW_UP, Keys.ARROW_DOWN)
    assert tab.values == settings and tab.browser.switch_to.active_element.get_property("value") == "ar"
    tab.press(Keys.ENTER)
    tab.until(lambda: "· ar ·" in tab.browser.title)
    assert tab.values == settings | {"corpus": "ar"}
    tab.find(".controls button", "Apply").click()
    tab.until(lambda: "min_docs" in tab.values)
    assert tab.find("th[aria-sort=ascending]").text == "frequency"
    tab.browser.back()
    tab.browser.back()
    tab.find("#corpus:not([open]) summary", "demo")
    assert "· demo ·" in tab.browser.title
