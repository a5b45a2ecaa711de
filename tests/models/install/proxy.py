"""A SOCKS5 proxy that connects to the loopback interface, whatever host it is asked for."""

import contextlib
import select
import socket
import socketserver
import threading
from typing import ClassVar


class Socks5(socketserver.BaseRequestHandler):
    ports: ClassVar[list[int]] = []

    def handle(self):
        client = self.request
        client.recv(256)
        client.sendall(b"\x05\x00")
        self.ports.append(port := int.from_bytes(client.recv(512)[-2:]))
        with socket.create_connection(("127.0.0.1", port)) as server:
            client.sendall(b"\x05\x00\x00\x01" + bytes(6))
            other = {client: server, server: client}
            while True:
                ready = select.select(other, [], [])[0][0]
                if not (data := ready.recv(1 << 16)):
                    return
                other[ready].sendall(data)


@contextlib.contextmanager
def serving(handler):
    """Gives the port."""
    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield server.server_address[1]
        finally:
            server.shutdown()
