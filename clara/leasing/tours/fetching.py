"""Fetching a link that somebody typed in, without letting it reach into the network that Clara runs on."""

import ipaddress
import socket
import ssl
import time

import httpx2

LARGEST = 5_000_000  # bytes
MOST_REDIRECTS = 3
_NAT64 = ipaddress.IPv6Network("64:ff9b::/96")


class Unread(Exception):
    """The reason finishes "The calendar could not be read:". It never holds the link, which is a secret."""


def fetch(link: str, seconds: float, *, loopback: bool) -> bytes:
    deadline = time.monotonic() + seconds
    try:
        url = httpx2.URL(link)
        url = url.copy_with(scheme="https") if url.scheme == "webcal" else url
        with httpx2.HTTPTransport(verify=ssl.create_default_context()) as transport:
            for _ in range(MOST_REDIRECTS + 1):
                response = transport.handle_request(_request(url, seconds, loopback=loopback))
                if not response.has_redirect_location:
                    return _body(response, deadline)
                response.close()
                url = url.join(response.headers["Location"])
    except (httpx2.HTTPError, httpx2.InvalidURL, OSError, UnicodeError) as error:
        raise Unread(f"its server could not be reached ({type(error).__name__})") from None
    raise Unread("its link redirects too often")


def address_for(url: httpx2.URL, *, loopback: bool) -> str:
    """The address to connect to. Every address that the name has must be public."""
    if url.scheme != "https" and not (loopback and url.scheme == "http"):
        raise Unread("its link does not start with https://")
    found = socket.getaddrinfo(url.raw_host.decode(), None, type=socket.SOCK_STREAM)
    addresses = [ipaddress.ip_address(each[4][0]) for each in found]
    public = url.scheme == "https" and all(map(is_public, addresses))
    if not (public or (loopback and all(address.is_loopback for address in addresses))):
        raise Unread("its link does not lead to a public address")
    return str(min(addresses, key=lambda address: address.version))


def is_public(address: ipaddress.IPv4Address | ipaddress.IPv6Address) -> bool:
    if isinstance(address, ipaddress.IPv6Address):
        translated = ipaddress.IPv4Address(address.packed[-4:]) if address in _NAT64 else None
        if inner := address.ipv4_mapped or address.sixtofour or translated:
            return is_public(inner)
        if address.is_site_local:
            return False
    return address.is_global and not (address.is_multicast or address.is_reserved)


def _request(url: httpx2.URL, seconds: float, *, loopback: bool) -> httpx2.Request:
    """To the very address that was checked, since a second look-up of the name could give another."""
    request = httpx2.Request(
        "GET",
        url.copy_with(host=address_for(url, loopback=loopback)),
        headers={"Host": url.netloc.decode(), "User-Agent": "Clara", "Accept-Encoding": "identity"},
        extensions={"sni_hostname": url.raw_host.decode(), "timeout": httpx2.Timeout(seconds).as_dict()},
    )
    return next(httpx2.BasicAuth(url.username, url.password).auth_flow(request)) if url.username else request


def _body(response: httpx2.Response, deadline: float) -> bytes:
    if response.status_code != httpx2.codes.OK:
        raise Unread(f"its server answered {response.status_code}")
    body = bytearray()
    for piece in response.iter_raw():
        body += piece
        if len(body) > LARGEST:
            raise Unread(f"it is larger than {LARGEST // 10**6} MB")
        if time.monotonic() > deadline:
            raise Unread("its server is too slow")
    return bytes(body)
