"""A static server on this machine that answers as GitHub Pages does: gzip, CORS and a ten-minute cache."""

import gzip
import mimetypes
from functools import lru_cache
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import unquote, urlsplit

# Python's own table, not the system's: Windows can map .js to text/plain, which stops modules.
_TYPES = mimetypes.MimeTypes().types_map[True] | {
    ".js": "text/javascript",
    ".mjs": "text/javascript",
    ".toml": "text/plain",
    ".wasm": "application/wasm",
    ".webmanifest": "application/manifest+json",
}
_ALREADY_COMPRESSED = {".gz", ".png", ".whl", ".zip"}


class SiteServer(ThreadingHTTPServer):
    """Serves the folder `root` under the path `base`. Port 0 takes any free port."""

    def __init__(self, root: Path, port: int = 0, base: str = "/", max_age: int = 600) -> None:
        super().__init__(("127.0.0.1", port), _Handler)
        self.root, self.base, self.max_age = root.resolve(), base, max_age
        self.url = f"http://127.0.0.1:{self.server_port}{base}"

    def find(self, target: str) -> Path | None:
        path = unquote(urlsplit(target).path)
        if not path.startswith(self.base) or "\0" in path:
            return None
        file = (self.root / path.removeprefix(self.base)).resolve()
        file = file / "index.html" if file.is_dir() else file
        return file if file.is_relative_to(self.root) and file.is_file() else None


@lru_cache(maxsize=256)
def _compressed(file: Path, _modified: int) -> bytes:
    return gzip.compress(file.read_bytes(), 6)


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    server: SiteServer

    def do_GET(self) -> None:
        file = self.server.find(self.path)
        if file is None:
            self.send_error(HTTPStatus.NOT_FOUND)
            return
        self.send_response(HTTPStatus.OK)
        if "gzip" in self.headers.get("Accept-Encoding", "") and file.suffix not in _ALREADY_COMPRESSED:
            body = _compressed(file, file.stat().st_mtime_ns)
            self.send_header("Content-Encoding", "gzip")
        else:
            body = file.read_bytes()
        self.send_header("Content-Type", _TYPES.get(file.suffix, "application/octet-stream"))
        self.send_header("Content-Length", str(len(body)))
        self.send_header("Cache-Control", f"max-age={self.server.max_age}")
        self.send_header("Access-Control-Allow-Origin", "*")
        self.end_headers()
        self.wfile.write(body)

    def handle(self) -> None:
        try:
            super().handle()
        except ConnectionError:
            self.close_connection = True  # The browser dropped a download that it no longer needs.

    def log_message(self, format: str, *args: object) -> None:
        pass
