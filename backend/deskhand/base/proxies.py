"""The user's own proxy."""

import ipaddress
import sys
from collections.abc import Mapping


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")


def proxy_for(host: str, scheme: str, environment: Mapping[str, str]) -> str:
    """Its URL, from these variables or else the system's settings. Empty to go direct."""

    def setting(name: str) -> str:
        return environment.get(f"{name}_proxy") or environment.get(f"{name.upper()}_PROXY", "")

    if is_loopback(host):
        return ""
    url = setting(scheme) or setting("all")
    if not url and sys.platform != "linux":
        import urllib.request

        url = "" if urllib.request.proxy_bypass(host) else urllib.request.getproxies().get(scheme, "")
    if not url or any(_covers(entry.strip(), host) for entry in setting("no").lower().split(",")):
        return ""
    # GNOME and Clash write socks:// for SOCKS5.
    return url.replace("socks://", "socks5://") if "://" in url else f"http://{url}"


def _covers(entry: str, host: str) -> bool:
    """Whether an entry of NO_PROXY, which is a domain, an address or a network, takes in this host."""
    try:
        return ipaddress.ip_address(host) in ipaddress.ip_network(entry, strict=False)
    except ValueError:
        domain = entry.lstrip("*.")
        return entry == "*" or (bool(domain) and (host == domain or host.endswith(f".{domain}")))
