"""This machine on the network: its address at home, and the port to listen on."""

import errno
import re
import socket
from contextlib import suppress
from ipaddress import IPv4Address, IPv4Network

import ifaddr
from django.core.exceptions import ImproperlyConfigured

# Containers, virtual machines and VPNs, as Linux, macOS and Windows name them.
_VIRTUAL = re.compile(
    r"^(docker|br-|veth|virbr|vmnet|vbox|lx[cd]br|podman|cni|bridge\d|u?tun|tap|wg|zt|ppp|ipsec)"
    r"|virtual|vmware|vpn|tailscale|wireguard|wintun|zerotier|nordlynx",
    re.IGNORECASE,
)
# The likeliest first: home routers favour 192.168, and containers 172.16.
_HOME_NETWORKS = [IPv4Network(net) for net in ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")]


def lan_addresses() -> list[str]:
    """Where others on the same Wi-Fi may reach this machine, the likeliest first."""
    routed = _default_routes_address()
    found = [
        (bool(_VIRTUAL.search(adapter.nice_name)), address != routed, _rank(address), str(address))
        for adapter in ifaddr.get_adapters()
        for address in (IPv4Address(ip.ip) for ip in adapter.ips if ip.is_IPv4)
        if not (address.is_loopback or address.is_link_local or address.is_unspecified)
    ]
    if not found:
        raise ImproperlyConfigured(
            "This computer does not seem to be on a network.\n"
            "Connect it to the Wi-Fi that your friends use, and start again."
        )
    return [address for *_, address in sorted(found)]


def check_port(address: str, port: int, *, elsewhere: str) -> None:
    """Daphne would fail without saying what to do. `elsewhere` starts it on another port."""
    family = socket.AF_INET6 if ":" in address else socket.AF_INET
    try:
        socket.create_server((address, port), family=family).close()
    except OSError as error:
        hint = {
            errno.EADDRINUSE: f"Is the game running already? Stop it, or try: {elsewhere}",
            errno.EACCES: f"The system keeps it for itself. Try: {elsewhere}",
        }.get(error.errno or 0, "Give --bind one of this computer's own addresses.")
        # The system's own words: `os.strerror` knows none of the socket errors of Windows.
        cause = str(error.strerror).partition(" (while")[0].rstrip(".")
        raise ImproperlyConfigured(
            f"Port {port} on {address} cannot be used: {cause}.\n{hint}"
        ) from None


def _default_routes_address() -> IPv4Address | None:
    """Connecting a UDP socket chooses a route, and sends nothing."""
    with suppress(OSError), socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        probe.connect(("198.51.100.1", 9))  # kept for documentation, so on nobody's own network
        return IPv4Address(probe.getsockname()[0])
    return None


def _rank(address: IPv4Address) -> int:
    ranks = (rank for rank, network in enumerate(_HOME_NETWORKS) if address in network)
    return next(ranks, len(_HOME_NETWORKS))
