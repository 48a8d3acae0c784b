"""A stand-in push service on loopback. It follows RFC 8291 and 8292, with no push library."""

import json
import os
import re
import ssl
import threading
import time
from base64 import urlsafe_b64decode, urlsafe_b64encode
from datetime import UTC, datetime, timedelta
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from ipaddress import ip_address

import jwt
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.kdf.hkdf import HKDF

HANG = "hang"
CURVE = ec.SECP256R1()


class Phone:
    """One browser's subscription, and what has reached it."""

    def __init__(self, endpoint, site_key, secret=None):
        self.endpoint, self.site_key = endpoint, site_key
        self.secret = secret or os.urandom(16).hex()  # A phone made with the same has its keys.
        self._auth = bytes.fromhex(self.secret)
        self._key = ec.derive_private_key(int(self.secret, 16), CURVE)
        self._point = self._key.public_key().public_bytes(
            serialization.Encoding.X962, serialization.PublicFormat.UncompressedPoint
        )
        self.answers = []  # to give before the usual 201: a status, one with more, or HANG
        self.posts, self.messages = [], []

    @property
    def as_json(self):
        keys = {"p256dh": _encoded(self._point), "auth": _encoded(self._auth)}
        return json.dumps({"endpoint": self.endpoint, "expirationTime": None, "keys": keys})

    def heard(self):
        """The words of each message since this was last asked."""
        messages, self.messages = self.messages, []
        return [message["body"] for message in messages]

    def decrypt(self, body):
        salt, theirs, sealed = body[:16], body[21:86], body[86:]
        shared = self._key.exchange(ec.ECDH(), _point(theirs))
        secret = _derived(shared, self._auth, b"WebPush: info\0" + self._point + theirs, 32)
        key = _derived(secret, salt, b"Content-Encoding: aes128gcm\0", 16)
        nonce = _derived(secret, salt, b"Content-Encoding: nonce\0", 12)
        padded = AESGCM(key).decrypt(nonce, sealed, None).rstrip(b"\0")
        assert padded.endswith(b"\2") and len(body) <= 4096
        return json.loads(padded[:-1])


class PushService(ThreadingHTTPServer):
    def __init__(self, folder):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.host = f"127.0.0.1:{self.server_port}"
        self.certificate = _certificate(folder)
        tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        tls.load_cert_chain(self.certificate)
        self.socket = tls.wrap_socket(self.socket, server_side=True)
        self.phones, self.faults, self.released = {}, [], threading.Event()
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def __exit__(self, *exception):
        self.released.set()
        self.shutdown()
        self.server_close()
        assert not self.faults

    @property
    def env(self):
        """What an operator with a push service of their own would set."""
        trusted = {"SSL_CERT_FILE": str(self.certificate), "NO_PROXY": "*", "no_proxy": "*"}
        return trusted | {"TENK_PUSH_SERVICES": self.host}

    def new_phone(self, site_key, secret=None):
        path = f"/send/secret-{len(self.phones)}"
        self.phones[path] = Phone(f"https://{self.host}{path}", site_key, secret)
        return self.phones[path]


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        try:
            phone = self.server.phones[self.path]
            claims, message = self._checked(phone), phone.decrypt(body)
        except Exception as fault:
            self.server.faults.append(fault)
            return self._answer(400)
        answer = phone.answers.pop(0) if phone.answers else 201
        phone.posts.append(dict(self.headers) | claims)
        if answer == HANG:
            return self.server.released.wait()
        if answer == 201:
            phone.messages.append(message)
        return self._answer(*answer) if isinstance(answer, tuple) else self._answer(answer)

    def _checked(self, phone):
        token, key = re.fullmatch(r"vapid t=(\S+), k=(\S+)", self.headers["Authorization"]).groups()
        assert key == phone.site_key
        audience = f"https://{self.server.host}"
        claims = jwt.decode(
            token, _point(urlsafe_b64decode(key + "=")), ["ES256"], audience=audience
        )
        assert claims["exp"] < time.time() + 13 * 3600
        assert claims["sub"].startswith(("mailto:", "https://"))
        assert self.headers["Content-Encoding"] == "aes128gcm" and int(self.headers["TTL"]) > 0
        assert "Topic" not in self.headers  # Google's service would throttle it.
        return claims

    def _answer(self, status, headers=None, body=""):
        self.send_response(status)
        for name, value in (headers or {}).items():
            self.send_header(name, value)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body.encode())

    def log_message(self, *_args):
        pass


def _certificate(folder):
    key, now = ec.generate_private_key(CURVE), datetime.now(UTC)
    name = x509.Name.from_rfc4514_string("CN=Stand-in push service")
    valid = now - timedelta(days=1), now + timedelta(days=1)
    certificate = (
        x509.CertificateBuilder(name, name, key.public_key(), x509.random_serial_number(), *valid)
        .add_extension(
            x509.SubjectAlternativeName([x509.IPAddress(ip_address("127.0.0.1"))]), False
        )
        .sign(key, hashes.SHA256())
    )
    pem, path = serialization.Encoding.PEM, folder / "push-service.pem"
    private = key.private_bytes(
        pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
    )
    path.write_bytes(private + certificate.public_bytes(pem))
    return path


def _point(data):
    return ec.EllipticCurvePublicKey.from_encoded_point(CURVE, data)


def _derived(secret, salt, info, length):
    return HKDF(hashes.SHA256(), length, salt, info).derive(secret)


def _encoded(data):
    return urlsafe_b64encode(data).decode().rstrip("=")
