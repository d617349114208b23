"""The checks on every request: Host, then Origin, then token, then size."""

import re
from ipaddress import ip_address

from fastapi import HTTPException, Request
from starlette.datastructures import Headers, MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from tussle.files.limits import MAX_FILE, MAX_TYPED, MB
from tussle.web.rendering import refusal
from tussle.web.tokens import Tokens

UPLOAD_PATHS = ("/api/v1/imports", "/api/v1/backup")
MAX_UPLOAD = 2 * MAX_FILE  # a long saved fight is larger than any sheet

_HOST = re.compile(r"(?:\[(?P<six>[0-9a-f:]+)\]|(?P<name>[a-z0-9.-]+))(?::\d{1,5})?")
_LINK = re.compile(r"/k/([^/]+)")
_POLICY = (
    "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:;"
    " base-uri 'none'; form-action 'self'; frame-ancestors {framers}"
)
_HEADERS = {
    "x-content-type-options": "nosniff",
    "referrer-policy": "same-origin",  # a link holds its token
    "cache-control": "no-store",
}


class Guard:
    """ASGI middleware. It leaves the caller's seat, or None for the GM, in `request.state.seat`."""

    def __init__(self, app: ASGIApp, tokens: Tokens | None, framed: bool) -> None:
        """If `framed`, a page of the same site may show ours in a frame."""
        policy = _POLICY.format(framers="'self'" if framed else "'none'")
        self._headers = _HEADERS | {"content-security-policy": policy}
        self._app = app
        self._tokens = tokens

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in self._headers.items():
                    headers.setdefault(name, value)
            await send(message)

        headers = Headers(scope=scope)
        try:
            self._check_host(headers)
            _check_origin(headers)
            scope = self._admit(scope, headers)
            receive = _limited(receive, scope, headers)
        except HTTPException as error:
            response = refusal(Request(scope), error.status_code, error.detail)
            await response(scope, receive, send_with_headers)
        else:
            await self._app(scope, receive, send_with_headers)

    def _check_host(self, headers: Headers) -> None:
        """Refuse any host name but localhost, since a stranger could point one at this machine."""
        found = _HOST.fullmatch(headers.get("host", "").lower())
        host = (found["six"] or found["name"]) if found else ""
        try:
            known = ip_address(host).is_loopback or self._tokens is not None
        except ValueError:
            known = host == "localhost"
        if not known:
            raise HTTPException(400, "Wrong address. Open the one that `tussle serve` printed.")

    def _admit(self, scope: Scope, headers: Headers) -> Scope:
        if self._tokens is None:
            return {**scope, "state": {"seat": None}}
        link = _LINK.match(scope["path"])
        token = link[1] if link else headers.get("authorization", "").removeprefix("Bearer ")
        if not self._tokens.is_genuine(token):
            raise HTTPException(403, "This table is by invitation. Ask the GM for your link.")
        state = {"seat": self._tokens.seat_of(token)}
        return {**scope, "root_path": link[0] if link else "", "state": state}


def _check_origin(headers: Headers) -> None:
    ours = f"http://{headers['host']}".lower()
    foreign = headers.get("origin", ours).lower() != ours
    embedded = (
        headers.get("sec-fetch-site") in ("cross-site", "same-site")
        and headers.get("sec-fetch-dest") != "document"
    )
    if foreign or embedded:
        raise HTTPException(403, "Another site sent this. Use the table's own page.")


def _limited(receive: Receive, scope: Scope, headers: Headers) -> Receive:
    """Refuse a long body before reading it or, if it states no length, as it passes the limit."""
    uploading = scope["path"].endswith(UPLOAD_PATHS) and scope["state"]["seat"] is None
    limit = MAX_UPLOAD if uploading else MAX_TYPED
    cure = "Open a larger saved fight with `tussle serve FILE`." if uploading else "Send less."
    too_long = HTTPException(413, f"That is past the limit of {limit // MB} MB. {cure}")
    stated = headers.get("content-length", "")
    if stated.isdecimal() and int(stated) > limit:
        raise too_long
    received = 0

    async def receive_within_limit() -> Message:
        nonlocal received
        message = await receive()
        received += len(message.get("body", b""))
        if received > limit:
            raise too_long
        return message

    return receive_within_limit
