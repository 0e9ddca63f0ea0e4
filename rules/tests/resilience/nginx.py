"""Runs `deploy/nginx.conf`, with only its paths, ports and servers changed."""

import re
import shutil
import ssl
import subprocess
from contextlib import contextmanager

from django.conf import settings

from rules.tests.resilience.browsing import Browser
from rules.tests.resilience.sites import wait_until
from rules.tests.site.processes import free_port, is_listening
from rules.tests.skipping import skip_or_fail

_CERTIFICATE = (
    "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=localhost "
    "-addext subjectAltName=IP:127.0.0.1 -keyout privkey.pem -out fullchain.pem"
)
_TEMPORARY = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")


@contextmanager
def nginx(folder, port, server_ports):
    """Gives a visitor who comes through it."""
    program = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")
    if not program or not shutil.which("openssl"):
        skip_or_fail("Install nginx and openssl.")
    subprocess.run(_CERTIFICATE.split(), cwd=folder, capture_output=True, check=True)
    temporary = "".join(f"{name}_temp_path {folder}/{name};\n" for name in _TEMPORARY)
    (folder / "nginx.conf").write_text(
        f"daemon off; master_process off; pid {folder}/nginx.pid; events {{}}\n"
        f"http {{ access_log off;\n{temporary}{_site(folder, port, server_ports)} }}"
    )
    with subprocess.Popen([program, "-e", "stderr", "-c", folder / "nginx.conf"]) as process:
        try:
            wait_until(lambda: process.poll() is not None or is_listening(port))
            assert process.poll() is None
            yield Browser(port, ssl.create_default_context(cafile=folder / "fullchain.pem"))
        finally:
            process.terminate()


def _site(folder, port, server_ports):
    text = (settings.BASE_DIR / "deploy" / "nginx.conf").read_text()
    changes = {
        r"server 127\.0\.0\.1:8000(.*)": "".join(
            rf"server 127.0.0.1:{each}\1" + "\n" for each in server_ports
        ),
        r"listen \[::\].*": "",
        r"listen 80\b": f"listen 127.0.0.1:{free_port()}",
        r"listen 443\b": f"listen 127.0.0.1:{port}",
        r"/etc/letsencrypt/live/[^/]+|/var/log/nginx": str(folder),
    }
    for old, new in changes.items():
        text, found = re.subn(old, new, text)
        assert found, old
    return text
