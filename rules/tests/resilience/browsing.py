"""Enough of a browser to use a real server, with the interface of Django's test client."""

from contextlib import closing
from dataclasses import dataclass, field, replace
from http.client import HTTPConnection, HTTPMessage, HTTPSConnection
from http.cookies import SimpleCookie
from ssl import SSLContext

from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart


@dataclass(frozen=True)
class Reply:
    status_code: int
    headers: HTTPMessage
    content: bytes = field(repr=False)

    @property
    def text(self):
        return self.content.decode()

    @property
    def url(self):
        assert self.status_code == 302, self.text
        return self.headers["Location"]


@dataclass(frozen=True)
class Browser:
    port: int
    tls: SSLContext | None = None
    cookies: dict[str, str] = field(default_factory=dict)
    post_headers: dict[str, str] = field(default_factory=dict)

    def but(self, **changes):
        """The same person, with the same cookies."""
        return replace(self, **changes)

    def get(self, path, headers=None):
        return self._send("GET", path, None, headers or {})

    def post(self, path, data, headers=None):
        form = {"Content-Type": MULTIPART_CONTENT, "X-CSRFToken": self.cookies["csrftoken"]}
        body = encode_multipart(BOUNDARY, data)
        return self._send("POST", path, body, form | self.post_headers | (headers or {}))

    def _send(self, method, path, body, headers):
        if self.tls:
            http = HTTPSConnection("127.0.0.1", self.port, timeout=120, context=self.tls)
        else:
            http = HTTPConnection("127.0.0.1", self.port, timeout=120)
        cookie = "; ".join(f"{name}={value}" for name, value in self.cookies.items())
        with closing(http):
            http.request(method, path, body, {"Cookie": cookie} | headers)
            response = http.getresponse()
            reply = Reply(response.status, response.headers, response.read())
        for line in reply.headers.get_all("Set-Cookie", []):
            for name, morsel in SimpleCookie(line).items():
                if morsel.value:
                    self.cookies[name] = morsel.value
                else:
                    self.cookies.pop(name, None)
        return reply
