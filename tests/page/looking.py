"""What a person sees in the page."""

from playwright.sync_api import expect

from tools.site.files import NODE_MODULES


def result(page, metric):
    return page.locator(f'[data-metric="{metric}"]')


def expect_values(page, **values):
    for metric, text in values.items():
        expect(result(page, metric).locator(".value")).to_have_text(text)


def type_counts(page, **counts):
    for cell, text in counts.items():
        page.fill(f"#{cell}", str(text))


def sideways_scroll(page):
    return page.evaluate("document.documentElement.scrollWidth - document.documentElement.clientWidth")


def accessibility_faults(page):
    """What axe-core finds against WCAG 2.2 AA and its own best practices."""
    page.evaluate((NODE_MODULES / "axe-core" / "axe.min.js").read_text(encoding="utf-8") + ";0")
    tags = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"]
    found = page.evaluate("tags => axe.run({runOnly: tags, resultTypes: ['violations']})", tags)
    return [(fault["id"], node["html"][:120]) for fault in found["violations"] for node in fault["nodes"]]
