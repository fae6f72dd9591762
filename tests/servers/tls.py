"""A certificate authority for servers on loopback. Point SSL_CERT_FILE at `Tls.authority` to trust it."""

import socket
import ssl
from pathlib import Path

import trustme

LOOPBACK = "127.0.0.1"


class Tls:
    def __init__(self, folder):
        authority = trustme.CA()
        self.certificate = authority.issue_cert(LOOPBACK, "localhost")
        self.authority = Path(folder) / "authority.pem"
        authority.cert_pem.write_to_path(self.authority)

    def server_context(self):
        context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
        self.certificate.configure_cert(context)
        return context

    def client_context(self):
        return ssl.create_default_context(cafile=self.authority)


def free_port():
    with socket.socket() as probe:
        probe.bind((LOOPBACK, 0))
        return probe.getsockname()[1]
