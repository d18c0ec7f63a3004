"""Regenerates the README's picture: python -m scripts.screenshot"""

from .live_app import CHART, ROOT, chromium, serve, streamlit_command

if __name__ == "__main__":
    with serve(streamlit_command()) as server, chromium() as browser:
        page = browser.new_page(viewport={"width": 1280, "height": 720})
        page.goto(server.url)
        page.wait_for_selector(CHART)
        page.wait_for_timeout(1500)  # fonts, and the fade of the "running" sign
        page.screenshot(path=ROOT / "docs" / "screenshot.png")
