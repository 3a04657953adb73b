"""Static files: joined and compressed once, and cached for good under one fingerprint."""

import gzip
import hashlib
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from fastapi import APIRouter, HTTPException, Request, Response
from markupsafe import Markup

router = APIRouter()

# Our own list, since Windows takes these from a registry that is often wrong.
_MEDIA_TYPES = {
    ".css": "text/css",
    ".js": "text/javascript",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".txt": "text/plain",
    ".woff2": "font/woff2",
}

# What every page needs is served as two files, since each request is slow on a school's wifi.
JOINED = {
    "css/site.css": (
        "css/base.css",
        "css/match.css",
        "css/practice.css",
        "css/answer.css",
        "css/translations.css",
        "css/old-safari.css",
    ),
    "js/site.js": (
        "vendor/htmx.min.js",
        "js/outbox.js",
        "js/no-contact.js",
        "js/autosave.js",
        "js/forms.js",
        "js/help.js",
        "js/screen.js",
        "js/secrets.js",
        "js/ticks.js",
        "js/menus.js",
        "js/press.js",
        "js/pictures.js",
        "js/stay-awake.js",
        "js/system-text.js",
        "js/home-screen.js",
        "js/translations.js",
        "js/read-aloud.js",
        "js/focus.js",  # after those that change a new screen, since focusing lays it out
    ),
}


class _File(NamedTuple):
    media_type: str
    plain: bytes
    gzipped: bytes


class Assets:
    def __init__(self, folder: Path, joined: Mapping[str, Sequence[str]] = JOINED) -> None:
        contents = {
            path.relative_to(folder).as_posix(): path.read_bytes()
            for path in sorted(folder.rglob("*"))
            if path.suffix in _MEDIA_TYPES
        }
        for name, parts in joined.items():
            contents[name] = b"\n".join(contents[part] for part in parts)
        self.files: dict[str, _File] = {}
        digest = hashlib.sha256()
        for name, content in contents.items():
            media_type = _MEDIA_TYPES[Path(name).suffix]
            self.files[name] = _File(media_type, content, gzip.compress(content, mtime=0))
            digest.update(name.encode() + content)
        self.fingerprint = digest.hexdigest()[:8]

    def inline_drawing(self, name: str, size: int) -> Markup:
        """An SVG file of ours as a part of the page, which saves its request."""
        start = f'<svg class="art" width="{size:d}" height="{size:d}" aria-hidden="true"'
        return Markup(self.files[name].plain.decode().strip().replace("<svg", start, 1))


@router.get("/static/{fingerprint}/{name:path}")
async def static_file(request: Request, fingerprint: str, name: str) -> Response:
    """A page left open over an upgrade asks under an old fingerprint, and gets today's file."""
    assets: Assets = request.app.state.assets
    if (file := assets.files.get(name)) is None:
        raise HTTPException(404)
    current = fingerprint == assets.fingerprint
    headers = {
        "Cache-Control": "public, max-age=31536000, immutable" if current else "no-cache",
        "Vary": "Accept-Encoding",
    }
    if "gzip" in request.headers.get("accept-encoding", "") and len(file.gzipped) < len(file.plain):
        headers["Content-Encoding"] = "gzip"
        return Response(file.gzipped, headers=headers, media_type=file.media_type)
    return Response(file.plain, headers=headers, media_type=file.media_type)
