"""A private certificate authority, and a proxy that notes whom it is asked for."""

import datetime
import select
import socket
import ssl
import threading
from socketserver import StreamRequestHandler, ThreadingTCPServer
from urllib.parse import urlsplit

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

PEM = serialization.Encoding.PEM


class Authority:
    def __init__(self, folder):
        self._folder = folder
        self._key = ec.generate_private_key(ec.SECP256R1())
        self.file = folder / "authority.pem"
        usage = x509.KeyUsage(True, False, False, False, False, True, True, False, False)
        self.file.write_bytes(self._sign("Test CA", self._key, x509.BasicConstraints(True, None), usage))

    def _sign(self, subject, key, *extensions):
        now, day = datetime.datetime.now(datetime.UTC), datetime.timedelta(days=1)
        issuer, subject = (x509.Name.from_rfc4514_string(f"CN={name}") for name in ("Test CA", subject))
        draft = x509.CertificateBuilder(
            issuer, subject, key.public_key(), x509.random_serial_number(), now - day, now + day
        )
        for extension in (
            *extensions,
            x509.SubjectKeyIdentifier.from_public_key(key.public_key()),
            x509.AuthorityKeyIdentifier.from_issuer_public_key(self._key.public_key()),
        ):
            draft = draft.add_extension(extension, isinstance(extension, x509.BasicConstraints))
        return draft.sign(self._key, hashes.SHA256()).public_bytes(PEM)

    def secure(self, server, *names):
        """Makes a server that has not started speak TLS as these names."""
        key, file = ec.generate_private_key(ec.SECP256R1()), self._folder / "server.pem"
        file.write_bytes(
            key.private_bytes(PEM, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
            + self._sign(names[0], key, x509.SubjectAlternativeName([x509.DNSName(n) for n in names]))
        )
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        context.load_cert_chain(file)
        server.socket = context.wrap_socket(server.socket, server_side=True)
        return server


class Proxy(ThreadingTCPServer):
    """Speaks HTTP and SOCKS5, and takes every name to the one port that it was given."""

    daemon_threads = True

    def __init__(self, port):
        super().__init__(("127.0.0.1", 0), Relay)
        self.address = f"127.0.0.1:{self.server_address[1]}"
        self.port = port
        self.asked = []
        self.credentials = None

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()


class Relay(StreamRequestHandler):
    rbufsize = 0

    def handle(self):
        first = self.rfile.read(1)
        head = self.socks() if first == b"\5" else self.http(first + self.rfile.readline())
        if head is None:
            return
        with socket.create_connection(("127.0.0.1", self.server.port)) as target:
            target.sendall(head)
            other = {target: self.connection, self.connection: target}
            while data := (source := select.select(other, [], [])[0][0]).recv(65536):
                other[source].sendall(data)

    def socks(self):
        self.rfile.read(self.rfile.read(1)[0])
        self.wfile.write(b"\5\0")
        self.server.asked.append(self.rfile.read(self.rfile.read(5)[4] + 2)[:-2].decode())
        self.wfile.write(b"\5\0\0\1" + bytes(6))
        return b""

    def http(self, line):
        method, target, _ = line.decode().split()
        headers = b"".join(iter(self.rfile.readline, b"\r\n"))
        if self.server.credentials and self.server.credentials not in headers:
            self.wfile.write(b"HTTP/1.1 407 Proxy Authentication Required\r\nContent-Length: 0\r\n\r\n")
            return None
        url = urlsplit(f"//{target}" if method == "CONNECT" else target)
        self.server.asked.append(url.hostname)
        if method != "CONNECT":
            return f"{method} {url.path} HTTP/1.1\r\n".encode() + headers + b"\r\n"
        self.wfile.write(b"HTTP/1.1 200 OK\r\n\r\n")
        return b""
