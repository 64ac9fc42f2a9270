"""Take the docs' picture of the page, from a run on the fictional examples.

newstrail run examples/news --out out && python -m benchmarks.screenshot out docs/page.png
"""

import argparse
from pathlib import Path

from benchmarks.chromium import chromium
from pipeline.files import PAGE


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("picture", type=Path)
    arguments = parser.parse_args()
    with chromium() as browser:
        tab = browser.new_page(viewport={"width": 1320, "height": 1010}, device_scale_factor=1.5)
        tab.goto(f"{(arguments.folder / PAGE).resolve().as_uri()}#who=Dacian+Holloran")
        tab.locator(".event", has_text="was arrested").first.locator(".toggle").click()
        tab.mouse.move(0, 0)
        tab.screenshot(path=arguments.picture)


if __name__ == "__main__":
    main()
