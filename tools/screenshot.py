"""The README's picture of the page, from build/site."""

from playwright.sync_api import sync_playwright

from tools.browser import launch, serving
from tools.site.files import ROOT

if __name__ == "__main__":
    with sync_playwright() as playwright, serving(ROOT / "build" / "site") as server:
        page = launch(playwright).new_page(viewport={"width": 1280, "height": 760})
        page.goto(server.url)
        page.wait_for_selector("html[data-ready]")
        page.screenshot(path=ROOT / "docs" / "calculator.png")
