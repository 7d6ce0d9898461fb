"""A layout as bubblewrap's mounts. The root starts empty, so what is not named here does not exist."""

import contextlib
import os
import re
import stat
from collections.abc import Iterator, Sequence
from pathlib import Path

from deskhand.base.beneath import NO_FOLLOW, beneath
from deskhand.guard.sandbox.environment import SIGN_IN
from deskhand.guard.sandbox.layout import Access, Layout, within
from deskhand.guard.sensitive import REPOSITORY

SYSTEM = (
    *("/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/etc", "/opt", "/snap", "/nix/store"),
    *("/run/current-system", "/var/lib/dpkg", "/sys/devices/system/cpu"),
)
KERNEL = ("/proc", "/dev", "/sys")
# Where secrets are kept among what commands may read, and how deep to look for them.
SEARCHED = {"/etc": 5, "/usr/local/etc": 4, "/opt": 2}
SHARED_SETTINGS = ("/etc/pip.conf", "/etc/npmrc", "/etc/gitconfig", "/etc/environment", "/etc/uv/uv.toml")
TOKEN = re.compile(rf"{SIGN_IN.pattern}|(token|password|secret|_auth|_key)\w*\s*=", re.IGNORECASE)
BOUND_SOCKET = re.compile(rb" \d+ (/.+)$", re.MULTILINE)
TEMP = "/tmp"


def _unshared(folder: str, depth: int) -> Iterator[str]:
    with contextlib.suppress(OSError), os.scandir(folder) as entries:
        for entry in entries:
            with contextlib.suppress(OSError):
                mode, size = entry.stat(follow_symlinks=False).st_mode, entry.stat().st_size
                if not mode & stat.S_IROTH and os.access(entry, os.R_OK):
                    if os.listdir(entry) if stat.S_ISDIR(mode) else size:  # each mount takes time
                        yield entry.path
                elif depth > 1 and stat.S_ISDIR(mode):
                    yield from _unshared(entry.path, depth - 1)


def system_secrets() -> list[str]:
    """What this user can read among the system's files and others cannot: for root, /etc/shadow and keys."""
    found = [path for folder, depth in SEARCHED.items() for path in _unshared(folder, depth)]
    for path in SHARED_SETTINGS:
        with contextlib.suppress(OSError):
            if TOKEN.search(Path(path).read_text(errors="replace")):
                found.append(os.path.realpath(path))
    home = os.path.realpath(Path.home())
    return [*found, home] if home.startswith(("/opt/", "/usr/home/")) else found


def host_sockets() -> set[str]:
    """A read-only mount does not keep a command from connecting to a socket in it."""
    with open("/proc/net/unix", "rb") as table:
        paths = {os.fsdecode(path) for path in BOUND_SOCKET.findall(table.read())}
    folders = {folder: os.path.realpath(folder) for folder in set(map(os.path.dirname, paths))}
    found = (os.path.join(folders[os.path.dirname(path)], os.path.basename(path)) for path in paths)
    return {path for path in found if not os.path.isfile(path) and not os.path.isdir(path)}


class Mounts(contextlib.ExitStack):
    """`options` refer to `descriptors`, which stay open until this is closed."""

    def __init__(self, layout: Layout, secrets: Sequence[str], *, by_descriptor: bool) -> None:
        super().__init__()
        self.options: list[str] = []
        self.descriptors: list[int] = []
        self._layout = layout
        self._by_descriptor = by_descriptor
        self._mounted: dict[str, Access] = {}
        self._sealed: list[str] = []
        try:
            self._mount_all(secrets)
        except BaseException:
            self.close()
            raise

    def _seen(self, path: str) -> Access | None:
        while path not in self._mounted:
            if path == "/":
                return None
            path = path.rpartition("/")[0] or "/"
        return self._mounted[path]

    def _mount_all(self, secrets: Sequence[str]) -> None:
        wanted: dict[str, Access] = {str(area.path): area.access for area in self._layout.areas}
        del wanted[str(self._layout.temp)]
        if wanted.get("/") in ("read", "write"):
            self._bind("/", wanted.pop("/"))
        else:
            self._sealed.append("/")
            self._mount_system()
        self.options += ["--proc", "/proc", "--dev", "/dev"]
        if os.geteuid() == 0:  # the kernel's settings are root's to write, even without capabilities
            self._sealed.append("/proc")
        if TEMP not in wanted or wanted[TEMP] == "hidden":
            self.options += ["--bind", str(self._layout.temp), TEMP]
            self._mounted[TEMP] = "hidden"
        for path in (*secrets, *host_sockets()):
            wanted.setdefault(path, "hidden")
        for path in sorted(wanted, key=lambda path: path.count("/")):
            if not any(within(path, folder) for folder in KERNEL):
                with contextlib.suppress(FileNotFoundError):
                    self._mount(path, wanted[path])
        for link, target in self._layout.links:
            if self._seen(str(link)) in (None, "hidden"):
                self._make_room(str(link))
                self.options += ["--symlink", str(target), str(link)]
        for path in self._sealed:
            self.options += ["--remount-ro", path]

    def _mount_system(self) -> None:
        for path in SYSTEM:
            if os.path.islink(path):
                self.options += ["--symlink", os.readlink(path), path]
            elif os.path.isdir(path):
                self.options += ["--ro-bind", path, path]
                self._mounted[path] = "read"

    def _mount(self, path: str, access: Access) -> None:
        seen = self._seen(path) or "hidden"
        if seen == access:
            return
        try:
            is_folder = stat.S_ISDIR(os.lstat(path).st_mode)
        except (NotADirectoryError, PermissionError) as error:
            if isinstance(error, PermissionError) and seen == "write":
                raise  # the command could open the way to it again
            return
        if seen == "write" and os.path.basename(path) != REPOSITORY:
            self._pin(os.path.dirname(path))
        if access != "hidden":
            self._make_room(path)
            self._bind(path, access)
        elif is_folder:
            self._cover(path)
        else:
            self.options += ["--ro-bind", os.devnull, path]

    def _pin(self, folder: str) -> None:
        """A mount point cannot be renamed, so what is protected below it keeps the name that protects it.

        A repository is found again wherever it goes, so the folder that holds one stays free to move.
        """
        if folder not in self._mounted:
            self._pin(os.path.dirname(folder))
            self._bind(folder, "write")

    def _make_room(self, path: str) -> None:
        """Mount points below /tmp stand in a scaffold, where no command can have left a link."""
        parts = path.split("/")
        top = "/".join(parts[:3])
        if not path.startswith(f"{TEMP}/") or self._mounted.get(TEMP) != "hidden" or top in self._mounted:
            return
        stand = self._layout.temp / parts[2]
        if stand.is_symlink():
            stand.unlink()
        if top != path:
            self._cover(top)

    def _cover(self, folder: str) -> None:
        self.options += ["--tmpfs", folder]
        self._mounted[folder] = "hidden"
        self._sealed.append(folder)

    def _bind(self, path: str, access: Access) -> None:
        option, source = "--bind" if access == "write" else "--ro-bind", path
        with beneath(Path(path)) as (name, folder):
            descriptor = os.open(name, os.O_PATH | NO_FOLLOW, dir_fd=folder)
        self.callback(os.close, descriptor)
        if stat.S_ISLNK(os.fstat(descriptor).st_mode):
            raise OSError(f"{path} has become a link")
        if self._by_descriptor:  # then a job that is running cannot swap a link in before the mount is made
            option, source = f"{option}-fd", str(descriptor)
            self.descriptors.append(descriptor)
        self.options += [option, source, path]
        self._mounted[path] = access
