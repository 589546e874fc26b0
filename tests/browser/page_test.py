"""page_test.py PLATEMAZE: drives the pages that `show`, `check` and `scale` write, in headless Chromium."""

import os
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path
from urllib.request import urlopen
from xml.etree import ElementTree

from selenium import webdriver
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.action_chains import ActionChains
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys

PROGRAM = sys.argv.pop(1)
THREE = Path(__file__).parent.parent / "data/inputs/ordinary/plain.txt"


class PageTest(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        options = webdriver.ChromeOptions()
        options.binary_location = shutil.which("chromium")
        for flag in ("headless", "disable-gpu", "disable-background-networking", "disable-component-update",
                     "disable-sync", "no-first-run", "window-size=1300,1000"):
            options.add_argument("--" + flag)
        if os.geteuid() == 0:
            options.add_argument("--no-sandbox")
        cls.browser = webdriver.Chrome(service=Service(shutil.which("chromedriver")), options=options)
        cls.addClassCleanup(cls.browser.quit)

    def open(self, puzzle):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        page = Path(folder.name) / "page.html"
        subprocess.run([PROGRAM, "show", THREE, "--puzzle", str(puzzle), "-o", page], check=True)
        self.browser.get(page.as_uri())

    def find(self, selector):
        return self.browser.find_elements(By.CSS_SELECTOR, selector)

    def assert_at(self, step, last):
        self.assertIn(f"Step {step} of {last}:", self.find("#caption")[0].text)
        # Each step is drawn twice: flat, and in the exploded view.
        self.assertEqual([marker.text for marker in self.find("g.current")], [str(step)] * 2)
        self.assertEqual(len(self.find("g.ahead")), 2 * (last - step))

    def test_keys_buttons_and_slider_step_along_the_path(self):
        self.open(1)
        self.assert_at(22, 22)
        for keys, step in ((Keys.HOME, 0), (Keys.LEFT, 0), (Keys.RIGHT * 3, 3), (Keys.LEFT, 2), (Keys.END, 22)):
            ActionChains(self.browser).send_keys(keys).perform()
            self.assert_at(step, 22)
        self.find("#back")[0].click()
        self.assert_at(21, 22)
        self.find("#slider")[0].click()
        self.assert_at(11, 22)
        ActionChains(self.browser).send_keys(Keys.RIGHT).perform()
        self.assert_at(12, 22)

    def test_chart_shows_the_census_and_nothing_is_loaded(self):
        self.open(1)
        rows = [row.text.split() for row in self.find("#census tr")[1:]]
        self.assertEqual(rows, [["no", "path", "122860"], ["22", "18"], ["24", "2"]])
        widths = [bar.size["width"] for bar in self.find(".bar")]
        self.assertTrue(widths[0] > widths[1] > widths[2] > 0)
        self.assertEqual(self.browser.execute_script("return performance.getEntriesByType('resource')"), [])
        self.assertEqual(self.browser.get_log("browser"), [])

    def test_a_puzzle_with_no_path_says_so(self):
        self.open(2)
        self.assertIn("no path", self.browser.title)
        self.assertIn("no nearer", self.find("#caption")[0].text)

    def test_the_picture_keeps_its_size_on_a_phone_and_scrolls(self):
        self.addCleanup(self.browser.execute_cdp_cmd, "Emulation.clearDeviceMetricsOverride", {})
        screen = {"width": 390, "height": 800, "deviceScaleFactor": 1, "mobile": True}
        self.browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", screen)
        self.open(1)
        self.assertGreaterEqual(self.find("text.note")[0].size["height"], 13)
        self.assertLessEqual(self.browser.execute_script("return document.documentElement.scrollWidth"), 390)

    def test_reports_and_feedback_fit_a_phone_and_a_desktop(self):
        folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        (folder / "class").mkdir()
        (folder / "class" / ("long_name_" * 8 + ".py")).write_text("print('x' * 300)")
        (folder / "class/broken.c").write_text("int main() { return " + "missing" * 20 + "; }")
        arguments = ["--all-tests", "--html", folder / "all.html", "--feedback", folder, "-o", os.devnull]
        subprocess.run([PROGRAM, "check", folder / "class", "--tests", THREE, *arguments])
        pages = list(folder.glob("*.html"))
        self.assertEqual(len(pages), 3)
        self.addCleanup(self.browser.execute_cdp_cmd, "Emulation.clearDeviceMetricsOverride", {})
        for width in (390, 1300):
            screen = {"width": width, "height": 800, "deviceScaleFactor": 1, "mobile": width < 500}
            self.browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", screen)
            for page in pages:
                self.browser.get(page.as_uri())
                self.assertLessEqual(self.browser.execute_script("return document.documentElement.scrollWidth"), width)
                self.assertLessEqual(max(mark.rect["x"] + mark.rect["width"] for mark in self.find("span.fail")), width)

    def test_a_study_has_its_figures_whole_and_they_can_be_saved(self):
        page = Path(self.enterContext(tempfile.TemporaryDirectory())) / "study.html"
        subprocess.run([PROGRAM, "scale", THREE, "--runs", "2", "--thread-counts", "2,8", "-o", page], check=True)
        self.addCleanup(self.browser.execute_cdp_cmd, "Emulation.clearDeviceMetricsOverride", {})
        for width in (390, 1300):
            screen = {"width": width, "height": 800, "deviceScaleFactor": 1, "mobile": width < 500}
            self.browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", screen)
            self.browser.get(page.as_uri())
            self.assertLessEqual(self.browser.execute_script("return document.documentElement.scrollWidth"), width)
        self.assertEqual(self.browser.execute_script("return performance.getEntriesByType('resource')"), [])
        self.assertEqual(len(self.find("figure")), 3)
        for figure in self.find("figure"):
            frame = figure.find_element(By.TAG_NAME, "svg").rect
            texts = figure.find_elements(By.TAG_NAME, "text")
            self.assertGreaterEqual(min(text.rect["x"] for text in texts), frame["x"])
            right = max(text.rect["x"] + text.rect["width"] for text in texts)
            self.assertLessEqual(right, frame["x"] + frame["width"])
            with urlopen(figure.find_element(By.TAG_NAME, "a").get_attribute("href")) as saved:
                self.assertEqual(len(ElementTree.parse(saved).findall("{*}text")), len(texts))


if __name__ == "__main__":
    unittest.main()
