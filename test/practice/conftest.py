from display.browser import chromium, tab  # noqa: F401
