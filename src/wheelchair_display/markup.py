"""The page's files, with the labels in one language."""

import re
from collections.abc import Mapping
from html import escape
from pathlib import Path

from wheelchair_display.wording import Wording

Files = Mapping[str, tuple[str, bytes]]  # the type and the content, by path

_PAGE = Path(__file__).with_name("page")
_TYPES = {".css": "text/css", ".js": "text/javascript"}


def page_files(say: Wording, extension: Path | None = None) -> Files:
    """`{{key}}` in the markup becomes that text. An `extension` is a folder with further styles
    and scripts, and with a NAME.html for any place that index.html marks as `<!-- NAME -->`."""
    paths = [*_PAGE.iterdir(), *(extension.iterdir() if extension else ())]
    parts = {path.stem: path.read_text("utf-8") for path in paths if path.suffix == ".html"}
    markup = re.sub(r"<!-- (\w+) -->", lambda mark: parts.get(mark[1], ""), parts["index"])
    markup = re.sub(r"\{\{([\w.]+)\}\}", lambda mark: escape(say(mark[1])), markup)
    served = (path for path in paths if path.suffix in _TYPES)
    files = {f"/{path.name}": (_TYPES[path.suffix], path.read_bytes()) for path in served}
    return files | {"/": ("text/html", markup.encode())}
