"""The pages' scripts and styles. Their address changes with them, so a browser may keep them."""

from functools import cache
from hashlib import sha256
from pathlib import Path

from fastapi.responses import Response
from fastapi.staticfiles import StaticFiles
from starlette.types import Scope

STATIC = Path(__file__).parent / "static"


@cache
def static_path(in_browser: bool) -> str:
    """Where the files are served. On the site, the service worker keeps each version apart."""
    if in_browser:
        return "/static"
    files = sorted(path for path in STATIC.rglob("*") if path.is_file())
    return f"/static/{sha256(b''.join(map(Path.read_bytes, files))).hexdigest()[:12]}"


class LastingFiles(StaticFiles):
    async def get_response(self, path: str, scope: Scope) -> Response:
        response = await super().get_response(path, scope)
        response.headers["cache-control"] = "private, max-age=31536000, immutable"
        return response
