"""A static host on localhost that behaves like GitHub Pages: a sub-path, and 404.html.

It can also redirect `page.html` to `page` as Cloudflare Pages does, drop its connections, or stall.
"""

import os
import re
import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import urlsplit

ROOT = Path(__file__).parents[2]
SITE_DIR = Path(os.environ.get("SITE_DIR", ROOT / "_build/html")).resolve()
SUB_PATH = "/un/sous-chemin/"


class Handler(SimpleHTTPRequestHandler):
    def handle(self):
        if self.server.reachable:
            super().handle()

    def send_head(self):
        self.server.flowing.wait()
        url = urlsplit(self.path)
        if self.server.drops_html:
            if url.path.endswith(".html"):
                short = re.sub(r"((?<=/)index)?\.html$", "", url.path)
                self.send_response(308)
                self.send_header("Location", url._replace(path=short).geturl())
                self.end_headers()
                return None
            if Path(self.translate_path(f"{url.path}.html")).is_file():
                self.path = f"{url.path}.html"
        return super().send_head()

    def log_request(self, code="-", size="-"):
        if code == 200:
            self.server.sent.append(self.path.removeprefix(SUB_PATH))

    def translate_path(self, path):
        self.directory = str(self.server.folder)
        inside = path.startswith(SUB_PATH)
        return super().translate_path(path.removeprefix(SUB_PATH)) if inside else ""

    def end_headers(self):
        self.send_header("Cache-Control", self.server.cache_control)
        super().end_headers()

    def send_error(self, code, message=None, explain=None):
        page = self.server.folder / "404.html"
        body = page.read_bytes() if page.is_file() else b""
        self.send_response(code)
        self.send_header("Content-Type", "text/html; charset=utf-8")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        if self.command != "HEAD":
            self.wfile.write(body)

    def log_message(self, *arguments):
        pass


class Host(ThreadingHTTPServer):
    """Serves `folder` at `url`, and lists in `sent` the files that it sends in full.

    With `reachable` false it drops every connection. While `flowing` is cleared it answers nothing.
    """

    request_queue_size = 64

    def __init__(self, folder, cache_control="max-age=600", drops_html=False):
        super().__init__(("127.0.0.1", 0), Handler)
        self.folder = Path(folder)
        self.cache_control = cache_control
        self.drops_html = drops_html
        self.reachable = True
        self.flowing = threading.Event()
        self.flowing.set()
        self.sent = []
        self.url = f"http://127.0.0.1:{self.server_port}{SUB_PATH}"

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.05,), daemon=True).start()
        return self

    def deploy(self):
        """A deployment dates every file anew, changed or not, so no copy passes revalidation."""
        files = [file for file in self.folder.rglob("*") if file.is_file()]
        later = max(file.stat().st_mtime for file in files) + 60
        for file in files:
            os.utime(file, (later, later))

    def __exit__(self, *exception):
        self.flowing.set()
        self.shutdown()
        self.server_close()

    def handle_error(self, request, client_address):
        """Browsers hang up on the downloads that they no longer need."""
