"""Whether a host is on the public internet. Nothing here touches the network."""

import contextlib
import re
import socket
from collections.abc import Sequence
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from urllib.parse import urlsplit

from deskhand.guard.reach import Destination

Address = IPv4Address | IPv6Address

# To a command, `localhost` is its workspace's private loopback. This name leads to the machine's own.
HOST_LOOPBACK = "host.deskhand.internal"
LOCAL_ENDINGS = (".localhost", ".local", ".internal", ".lan", ".home.arpa")
NAME = re.compile(r"[a-z0-9_-]{1,63}(\.[a-z0-9_-]{1,63})*")
NUMBER = re.compile(r"\d+|0x[0-9a-f]*")
NAT64 = ip_network("64:ff9b::/96")
GLOBAL_IPV6 = ip_network("2000::/3")
FAKE_IP = ip_network("198.18.0.0/15")
# Azure's metadata lives at a public address, and not every Python knows that the others are reserved.
RESERVED = tuple(map(ip_network, ("168.63.129.16/32", "192.0.0.0/24", "192.88.99.0/24", "2001::/23")))


def literal(host: str) -> Address | None:
    """The address that this spells, also as `127.1`, `0x7f000001` or `::ffff:127.0.0.1`."""
    with contextlib.suppress(ValueError):
        address = ip_address(host.partition("%")[0] if ":" in host else host)
        return getattr(address, "ipv4_mapped", None) or address
    if all(map(NUMBER.fullmatch, host.split("."))):
        with contextlib.suppress(OSError, ValueError):
            return IPv4Address(socket.inet_aton(host))
    return None


def is_public(address: Address) -> bool:
    if isinstance(address, IPv6Address):
        if address in NAT64:
            return is_public(IPv4Address(address.packed[-4:]))
        if inner := address.ipv4_mapped or address.sixtofour:
            return is_public(inner)
        if address not in GLOBAL_IPV6:
            return False
    return address.is_global and not address.is_multicast and not any(address in net for net in RESERVED)


def destination(host: str, port: int) -> Destination:
    """One spelling for each host, judged by its name alone. Raises ValueError if it is no host."""
    name = host.removeprefix("[").removesuffix("]").lower()
    if not name.isascii():
        name = name.encode("idna").decode()
    name = name.removesuffix(".")
    if not 0 < port < 65536:
        raise ValueError(f"{port} is not a port")
    if (address := literal(name)) is not None:
        return Destination(str(address), port, private=not is_public(address))
    if len(name) > 253 or not NAME.fullmatch(name) or NUMBER.fullmatch(name.rpartition(".")[2]):
        raise ValueError(f"{host!r} is not a host")
    name = "localhost" if name == HOST_LOOPBACK else name
    return Destination(name, port, private="." not in name or name.endswith(LOCAL_ENDINGS))


def destination_of(url: str) -> Destination:
    """Raises ValueError unless it is an http or https address that a browser would read the same way."""
    parts = urlsplit(url)
    if parts.scheme not in ("http", "https") or "\\" in parts.netloc:
        raise ValueError("only http:// and https:// addresses can be opened")
    return destination(parts.hostname or "", parts.port or (443 if parts.scheme == "https" else 80))


def pin(
    named: Destination, found: Sequence[Address], *, fake_ip: bool = False
) -> tuple[Destination, list[Address]]:
    """What must be approved, given what the name resolved to, and the only addresses to connect to.

    `fake_ip` takes the stand-in addresses of Clash's and Surge's DNS as public, but never for a literal.
    """
    if named.private or not found:
        return named, list(found)
    excused = fake_ip and literal(named.host) is None
    if public := [address for address in found if is_public(address) or (excused and address in FAKE_IP)]:
        return named, public
    return Destination(named.host, named.port, private=True), list(found)
