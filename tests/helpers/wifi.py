"""A network between a browser and the site, on loopback, that a test can cut."""

import select
import socket
import threading
from contextlib import contextmanager, suppress
from socketserver import BaseRequestHandler, ThreadingTCPServer
from urllib.parse import urlsplit


class _Relay(BaseRequestHandler):
    def handle(self):
        wifi, browser = self.server, self.request
        with suppress(OSError), socket.create_connection(wifi.site) as site:
            for end in (browser, site):
                end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            while True:
                [sender, *_others], _writable, _broken = select.select([browser, site], [], [])
                if not (data := sender.recv(65536)):
                    return
                if wifi.loses == ("requests" if sender is browser else "replies"):
                    wifi.lost.append(wifi.loses)
                    return
                (site if sender is browser else browser).sendall(data)


class Wifi(ThreadingTCPServer):
    daemon_threads = True
    request_queue_size = 64

    def __init__(self, site):
        super().__init__(("127.0.0.1", 0), _Relay)
        self.site = ("127.0.0.1", urlsplit(site).port)
        self.address = f"http://127.0.0.1:{self.server_address[1]}"
        self.loses = None  # or "requests", or "replies"
        self.lost = []


@contextmanager
def wifi_to(site):
    with Wifi(site) as wifi:
        threading.Thread(target=wifi.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield wifi
        finally:
            wifi.shutdown()
