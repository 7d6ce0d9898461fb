"""Real git, and real remotes on the loopback: smart HTTP with a password, and OpenSSH with a key."""

import base64
import contextlib
import getpass
import os
import socket
import ssl
import subprocess
import tempfile
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from support.programs import eventually

USER, PASSWORD = "ada", "pass-4f9c1e7b"
SSHD = "/usr/sbin/sshd"


def git(folder, *arguments):
    done = subprocess.run(
        ["git", "-C", str(folder), *map(str, arguments)], capture_output=True, encoding="utf-8"
    )
    assert done.returncode == 0, done.stderr
    return done.stdout.rstrip()


def commit(folder, message, **files):
    for name, text in files.items():
        (folder / name).write_text(text)
    git(folder, "add", "--", *files)
    git(folder, "commit", "-qm", message)


def script(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"#!/bin/sh\n{text}\n")
    path.chmod(0o755)


class _Backend(BaseHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def _body(self):
        if "chunked" not in self.headers.get("Transfer-Encoding", ""):
            return self.rfile.read(int(self.headers.get("Content-Length", 0)))
        body = b""
        while size := int(self.rfile.readline(), 16):
            body += self.rfile.read(size + 2)[:-2]
        self.rfile.readline()
        return body

    def do_GET(self):
        remote, given, body = self.server, self.headers.get("Authorization"), self._body()
        remote.authorizations.append(given)
        signed_in = given == f"Basic {base64.b64encode(f'{USER}:{PASSWORD}'.encode()).decode()}"
        if remote.redirect:
            self.wfile.write(f"HTTP/1.0 302 Found\r\nLocation: {remote.redirect}{self.path}\r\n\r\n".encode())
        elif not signed_in and (remote.private or "receive-pack" in self.path):
            self.wfile.write(
                b'HTTP/1.0 401 No\r\nWWW-Authenticate: Basic realm="git"\r\nContent-Length: 0\r\n\r\n'
            )
        else:
            path, _, query = self.path.partition("?")
            variables = {
                "PATH": os.environ["PATH"],
                "GIT_PROJECT_ROOT": str(remote.root),
                "GIT_HTTP_EXPORT_ALL": "1",
                "REMOTE_USER": USER,
                "REQUEST_METHOD": self.command,
                "PATH_INFO": path,
                "QUERY_STRING": query,
                "CONTENT_TYPE": self.headers.get("Content-Type", ""),
                "HTTP_CONTENT_ENCODING": self.headers.get("Content-Encoding", ""),
                "GIT_PROTOCOL": self.headers.get("Git-Protocol", ""),
            }
            done = subprocess.run(["git", "http-backend"], input=body, env=variables, capture_output=True)
            length = len(done.stdout.partition(b"\r\n\r\n")[2])
            self.wfile.write(b"HTTP/1.0 200 OK\r\nContent-Length: %d\r\n%b" % (length, done.stdout))

    do_POST = do_GET


class HttpRemote(ThreadingHTTPServer):
    """Serves `root/project.git`. Pushing needs the password, and with `private` so does reading."""

    def __init__(self, root, *, secure=False):
        super().__init__(("127.0.0.1", 0), _Backend)
        self.root, self.bare = root, root / "project.git"
        self.origin = f"{'https' if secure else 'http'}://127.0.0.1:{self.server_port}"
        self.url = f"{self.origin}/project.git"
        self.private, self.redirect, self.authorizations = False, None, []
        self.bare.mkdir(parents=True)
        git(self.bare, "init", "-q", "--bare", "-b", "main")
        if secure:
            self.certificate, key = root / "certificate.pem", root / "key.pem"
            request = "openssl req -x509 -newkey ed25519 -nodes -subj /CN=remote -addext"
            names = "subjectAltName=IP:127.0.0.1,DNS:host.deskhand.internal"
            subprocess.run([*request.split(), names, "-keyout", key, "-out", self.certificate], check=True)
            context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
            context.load_cert_chain(self.certificate, key)
            self.socket = context.wrap_socket(self.socket, server_side=True)
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()


@contextlib.contextmanager
def ssh_remote(folder, bare):
    """Gives the address of `bare`, an ssh command that knows its host, and the agent that has its key."""
    folder.mkdir()
    for name in ("host", "user"):
        subprocess.run(["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", folder / name], check=True)
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    (folder / "known").write_text(f"[127.0.0.1]:{port} {(folder / 'host.pub').read_text()}")
    settings = {
        "ListenAddress": f"127.0.0.1:{port}",
        "HostKey": folder / "host",
        "AuthorizedKeysFile": folder / "user.pub",
        "PidFile": folder / "pid",
        "StrictModes": "no",
    }
    if os.geteuid() == 0:  # where sshd confines its own children
        os.makedirs("/run/sshd", exist_ok=True)
    options = [f"-o{name}={value}" for name, value in settings.items()]
    with contextlib.ExitStack() as stack:
        # A socket's path must be short.
        agent = os.path.join(stack.enter_context(tempfile.TemporaryDirectory()), "agent")
        for argv in ([SSHD, "-D", "-f", os.devnull, *options], ["ssh-agent", "-D", "-a", agent]):
            stack.callback(stack.enter_context(subprocess.Popen(argv)).terminate)
        eventually(lambda: (folder / "pid").exists() and os.path.exists(agent))
        subprocess.run(["ssh-add", folder / "user"], env=os.environ | {"SSH_AUTH_SOCK": agent}, check=True)
        command = f"ssh -F none -oIdentityFile=none -oUserKnownHostsFile={folder / 'known'}"
        yield f"ssh://{getpass.getuser()}@127.0.0.1:{port}{bare}", command, agent
