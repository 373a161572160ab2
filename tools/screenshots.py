"""Run a notebook in real JupyterLab and save pictures of it, to look at.

    python -m tools.screenshots notebooks/01_errors_and_mae.ipynb --out FOLDER [--dark]

Writes the whole notebook in pages, and a sheet for each explorer: at the start, then with each
slider at both ends and each choice picked.
"""

import argparse
import io
from pathlib import Path

from PIL import Image

from tools.lab import IDLE, lab, slide


def sheet(pngs, path):
    images = [Image.open(io.BytesIO(png)) for png in pngs]
    width, height = images[0].width + 8, max(image.height for image in images) + 8
    whole = Image.new("RGB", (2 * width, (len(images) + 1) // 2 * height), "grey")
    for i, image in enumerate(images):
        whole.paste(image, (i % 2 * width, i // 2 * height))
    whole.save(path)
    print(path)


def settled(page, element):
    page.wait_for_timeout(400)
    page.wait_for_function(IDLE)
    return element.screenshot()


def positions(page, explorer):
    explorer.evaluate("e => e.scrollIntoView({block: 'center'})")
    yield settled(page, explorer)
    for slider in explorer.locator(".widget-slider").all():
        for end in (-0.02, 1.02):
            slide(page, slider, end)
            yield settled(page, explorer)
        explorer.get_by_role("button", name="Reset").click()
    for choice in explorer.locator("input[type=radio]").all():
        if not choice.is_checked():
            choice.click()
            yield settled(page, explorer)


def pages(page):
    scroller = page.locator(".jp-Notebook .jp-WindowedPanel-outer")
    total, visible = scroller.evaluate("e => [e.scrollHeight, e.clientHeight]")
    for top in range(0, max(total - visible, 1), visible - 40):
        scroller.evaluate("(e, top) => { e.scrollTop = top; }", top)
        yield settled(page, scroller)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("notebooks", nargs="+", type=Path, help="paths below the current folder")
    parser.add_argument("--out", type=Path, required=True)
    parser.add_argument("--dark", action="store_true")
    parser.add_argument("--width", type=int, default=900)
    parser.add_argument("--only", choices=["pages", "explorers"])
    args = parser.parse_args()
    args.out.mkdir(parents=True, exist_ok=True)
    with lab(Path.cwd()) as open_notebook:
        for path in args.notebooks:
            stem = f"{args.out / path.stem}{'_dark' * args.dark}"
            with open_notebook(path, width=args.width, height=1500, dark=args.dark) as page:
                shots = [] if args.only == "explorers" else list(pages(page))
                for i in range(0, len(shots), 2):
                    sheet(shots[i : i + 2], f"{stem}_page{i // 2 + 1}.png")
                explorers = [] if args.only == "pages" else page.locator(".rm-explorer").all()
                for i, explorer in enumerate(explorers, 1):
                    sheet(list(positions(page, explorer)), f"{stem}_explorer{i}.png")


if __name__ == "__main__":
    main()
