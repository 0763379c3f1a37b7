"""The recipes in deploy/, installed as the manual says, with only their names, ports and paths changed.

Each runs on loopback, with the limit on open files that systemd would give it, and logs into `folder/logs`.
"""

import os
import resource
import socket
import subprocess
from contextlib import contextmanager
from pathlib import Path
from types import SimpleNamespace
from typing import NamedTuple

from deploy.cluster import HAProxy, Service, free_port, make_certificate, program

RECIPES = Path(__file__).parents[2] / "deploy"
USER, PASSWORD = "family", "open sesame"
MOST_FILES = min(resource.getrlimit(resource.RLIMIT_NOFILE)[1], 10_000)
"""It stands for the recipes' own limits, which are more than a test may be allowed."""


class Proxy(NamedTuple):
    certificate: Path
    port: int
    redirect_port: int


def _edited(text, changes):
    for old, new in changes.items():
        assert old in text, f"the configuration no longer has {old!r}"
        text = text.replace(old, new)
    return text


@contextmanager
def _output(folder):
    (folder / "logs").mkdir(exist_ok=True)
    with (folder / "logs" / "output").open("a") as output:
        yield {"stdout": output, "stderr": output}


@contextmanager
def _running(service):
    try:
        service.start()
        yield
    finally:
        service.stop()


def _service(command, port, **options):
    return Service(command, lambda: socket.create_connection(("127.0.0.1", port), 10).close(), **options)


@contextmanager
def nginx(folder, port, server_port, changes=None):
    """With a password and one worker, beside Debian's default site."""
    (certificate, key), redirect_port = make_certificate(folder), free_port()
    (folder / "passwords").write_text(f"{USER}:{{PLAIN}}{PASSWORD}\n")
    port_80 = {"listen 80": f"listen 127.0.0.1:{redirect_port}", "[::]:80": f"[::1]:{redirect_port}"}
    site = {
        **port_80,
        "listen 443": f"listen 127.0.0.1:{port}",
        "[::]:443": f"[::1]:{port}",
        "/etc/letsencrypt/live/cards.example.org/fullchain.pem": str(certificate),
        "/etc/letsencrypt/live/cards.example.org/privkey.pem": str(key),
        "# auth_basic": "auth_basic",
        "/etc/nginx/spit.passwords": str(folder / "passwords"),
        ":7748": f":{server_port}",
        **(changes or {}),
    }
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    paths = {
        "user www-data;": "user root;" if os.geteuid() == 0 else "",
        "worker_processes auto": "worker_processes 1",
        "worker_rlimit_nofile 50000": f"worker_rlimit_nofile {MOST_FILES}",
        "/run/nginx.pid": f"{folder}/pid",
        "/var/log/nginx": f"{folder}/logs",
        "\nhttp {": "\nhttp {" + "".join(f"{kind}_temp_path {folder};" for kind in kinds),
        "include /etc/nginx/conf.d/*.conf;": _edited((RECIPES / "nginx.conf").read_text(), site),
        "include /etc/nginx/sites-enabled/*;": _edited(
            Path("/etc/nginx/sites-available/default").read_text(), port_80
        ),
    }
    main = subprocess.check_output(["sed", "-f", RECIPES / "nginx.sed", "/etc/nginx/nginx.conf"], text=True)
    (folder / "nginx.conf").write_text(_edited(main, paths))
    command = [program("nginx"), "-e", "stderr", "-g", "daemon off;", "-c", str(folder / "nginx.conf")]
    with (
        _output(folder) as output,
        _running(_service(["prlimit", "--nofile=1024:", *command], port, **output)),
    ):
        yield Proxy(certificate, port, redirect_port)


@contextmanager
def caddy(folder, port, server_port, changes=None):
    """With a password, and a certificate of our own making. It asks no authority for one."""
    (certificate, key), redirect_port = make_certificate(folder), free_port()
    hashing = [program("caddy"), "hash-password", "--plaintext", PASSWORD]
    hashed = subprocess.check_output(hashing, text=True).strip()
    options = f"admin off\nlocal_certs\nskip_install_trust\ndefault_bind 127.0.0.1\nhttp_port {redirect_port}"
    site = {
        "\n{\n": f"\n{{\n{options}\n",
        "cards.example.org {": f"https://127.0.0.1:{port} {{\n\ttls {certificate} {key}",
        "# basicauth {\n\t# \tfamily HASH\n\t# }": f"basicauth {{\n\t\t{USER} {hashed}\n\t}}",
        ":7748": f":{server_port}",
        **(changes or {}),
    }
    (folder / "Caddyfile").write_text(_edited((RECIPES / "Caddyfile").read_text(), site))
    homes = dict.fromkeys(("HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME"), str(folder))
    command = [
        "prlimit",
        f"--nofile={MOST_FILES}",
        program("caddy"),
        "run",
        "--config",
        f"{folder}/Caddyfile",
    ]
    with _output(folder) as output, _running(_service(command, port, env={**os.environ, **homes}, **output)):
        yield Proxy(certificate, port, redirect_port)


@contextmanager
def haproxy(folder, _port, server_port):
    """It picks its own ports, and raises its own limit on files."""
    with _output(folder) as output:
        proxy = HAProxy(folder, [SimpleNamespace(port=server_port)] * 2, MOST_FILES // 3, **output)
        with _running(proxy):
            ports = (int(url.rpartition(":")[2]) for url in (proxy.tls_url, proxy.redirect_url))
            yield Proxy(proxy.certificate, *ports)
