"""A workspace's private network on Linux: a loopback and nothing else, shared by its commands."""

import contextlib
import os
import socket
import subprocess
from pathlib import Path

from deskhand.base import bundle

# Lives in the network, and makes sockets there for Deskhand until Deskhand hangs up or dies.
HOLDER = """
import _socket as s, os
line = s.socket(fileno=0)
def give(*fds):
    rights = b"".join(fd.to_bytes(4, os.sys.byteorder) for fd in fds)
    line.sendmsg([b"%d" % os.getpid()], [(s.SOL_SOCKET, s.SCM_RIGHTS, rights)])
give(os.open("/proc/self/ns/user", 0), os.open("/proc/self/ns/net", 0))
while family := line.recv(1):
    try:
        made = s.socket(family[0])
    except OSError:
        give()
    else:
        give(made.fileno())
        made.close()
"""
ANSWER_SECONDS = 20
LISTENING = "0A"


class Namespace:
    """Joining a network that is held open takes a third of the time that making one for each command does."""

    def __init__(self, bwrap: str) -> None:
        self._line, theirs = socket.socketpair()
        self._line.settimeout(ANSWER_SECONDS)
        self._handles: list[int] = []
        # Without --dev, which would nest a second user namespace that does not own the network.
        options = ["--unshare-user", "--unshare-net", "--cap-drop", "ALL", "--ro-bind", "/", "/"]
        with theirs:
            self._holder = subprocess.Popen(
                [bwrap, *options, bundle.python(), "-I", "-S", "-c", HOLDER],
                cwd="/",
                env={},
                stdin=theirs.fileno(),
                stdout=subprocess.DEVNULL,
                stderr=subprocess.PIPE,
                start_new_session=True,
            )
        with contextlib.suppress(OSError):
            self._pid, self._handles = self._receive()
        if len(self._handles) != 2:
            raise OSError(self.close() or "the private network did not start")

    def _receive(self) -> tuple[str, list[int]]:
        pid, descriptors, _, _ = socket.recv_fds(self._line, 32, 2)
        for descriptor in descriptors:
            os.set_inheritable(descriptor, False)
        return pid.decode(), descriptors

    @property
    def is_alive(self) -> bool:
        return self._holder.poll() is None

    @property
    def entrance(self) -> list[str]:
        """Options for nsenter. Descriptors, unlike a process id, cannot come to mean something else."""
        user, net = (f"/proc/{os.getpid()}/fd/{handle}" for handle in self._handles)
        return [f"--user={user}", f"--net={net}", "--preserve-credentials"]

    def socket(self, family: socket.AddressFamily = socket.AF_INET) -> socket.socket:
        self._line.send(bytes([family]))
        if not (made := self._receive()[1]):
            raise OSError("the private network gave no socket")
        return socket.socket(fileno=made[0])

    def ports(self) -> set[int]:
        rows: list[list[str]] = []
        for table in ("tcp", "tcp6"):
            with contextlib.suppress(OSError):
                rows += map(str.split, Path(f"/proc/{self._pid}/net/{table}").read_text().splitlines())
        return {int(row[1].rpartition(":")[2], 16) for row in rows if row[3] == LISTENING}

    def close(self) -> str:
        """Returns what the holder complained of."""
        self._line.close()
        while self._handles:
            os.close(self._handles.pop())
        try:
            complaint = self._holder.communicate(timeout=1)[1]
        except subprocess.TimeoutExpired:
            os.killpg(self._holder.pid, 9)
            complaint = self._holder.communicate()[1]
        return complaint.decode(errors="replace").strip()
