"""Static files: compressed once, and cached for good under the fingerprint of them all."""

import gzip
import hashlib
from pathlib import Path
from typing import NamedTuple

from fastapi import APIRouter, HTTPException, Request, Response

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


class _File(NamedTuple):
    media_type: str
    plain: bytes
    gzipped: bytes


class Assets:
    def __init__(self, folder: Path) -> None:
        self.files: dict[str, _File] = {}
        digest = hashlib.sha256()
        for path in sorted(folder.rglob("*")):
            if media_type := _MEDIA_TYPES.get(path.suffix):
                name, content = path.relative_to(folder).as_posix(), path.read_bytes()
                self.files[name] = _File(media_type, content, gzip.compress(content, mtime=0))
                digest.update(name.encode() + content)
        self.fingerprint = digest.hexdigest()[:8]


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
