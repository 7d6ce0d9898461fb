"""The user's own proxy."""

import sys
from collections.abc import Mapping


def proxy_for(host: str, scheme: str, environment: Mapping[str, str]) -> str:
    """Its URL, from these variables or else the system's settings. Empty to go direct."""

    def setting(name: str) -> str:
        return environment.get(f"{name}_proxy") or environment.get(f"{name.upper()}_PROXY", "")

    url = setting(scheme) or setting("all")
    if not url and sys.platform != "linux":
        import urllib.request

        url = "" if urllib.request.proxy_bypass(host) else urllib.request.getproxies().get(scheme, "")
    exempt = [name.strip().lstrip("*.") or name.strip() for name in setting("no").lower().split(",")]
    if not url or any(name in ("*", host) or host.endswith(f".{name}") for name in exempt if name):
        return ""
    # GNOME and Clash write socks:// for SOCKS5.
    return url.replace("socks://", "socks5://") if "://" in url else f"http://{url}"
