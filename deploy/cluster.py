"""PostgreSQL, two nodes and HAProxy on this machine's loopback, until Ctrl-C: `make cluster`.

Their data is in a temporary folder, and goes with them.
"""

import os
import shutil
import signal
import socket
import subprocess
import sys
import time
import urllib.request
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import psycopg

HAPROXY_CONFIG = Path(__file__).with_name("haproxy.cfg")
_START_S = 30


def program(name: str) -> str:
    """Debian keeps these off the PATH."""
    versions = sorted(Path("/usr/lib/postgresql").glob("*/bin"), key=lambda path: float(path.parent.name))
    path = os.pathsep.join([*map(str, reversed(versions)), os.environ["PATH"], "/usr/sbin"])
    advice = "On Debian: sudo apt install postgresql pgbouncer haproxy nginx caddy openssl"
    return shutil.which(name, path=path) or sys.exit(f"The cluster needs {name}. {advice}")


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def fetch(url: str, body: bytes | None = None) -> bytes:
    with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(url, body, timeout=10) as answer:
        return answer.read()


def make_certificate(folder: Path) -> tuple[Path, Path]:
    """A certificate for the loopback addresses, and its key, named as HAProxy expects them."""
    certificate, key = folder / "spit.pem", folder / "spit.pem.key"
    subject = ["-subj", "/CN=localhost", "-addext", "subjectAltName=IP:127.0.0.1,IP:::1"]
    files = ["-keyout", str(key), "-out", str(certificate)]
    make = [program("openssl"), "req", "-x509", "-newkey", "rsa:2048", "-nodes", *subject, *files]
    subprocess.run(make, check=True, capture_output=True)
    return certificate, key


class Service:
    """A process that can be stopped and started again. `probe` raises until it is ready."""

    def __init__(
        self, command: list[str], probe: Callable[[], object], stop: int = signal.SIGTERM, **options: Any
    ) -> None:
        self._command, self._probe, self._stop, self._options = command, probe, stop, options
        self.process: subprocess.Popen[bytes] | None = None

    def launch(self) -> None:
        # A session of its own, so that Ctrl-C leaves the order of stopping to us.
        self.process = subprocess.Popen(self._command, start_new_session=True, **self._options)

    def wait_until_ready(self) -> None:
        deadline = time.monotonic() + _START_S
        while self.process and self.process.poll() is None and time.monotonic() < deadline:
            with suppress(OSError, psycopg.OperationalError):
                self._probe()
                return
            time.sleep(0.05)
        raise RuntimeError(f"{Path(self._command[0]).name} did not start")

    def start(self) -> None:
        self.launch()
        self.wait_until_ready()

    def stop(self, how: int | None = None) -> int | None:
        if self.process is None:
            return None
        self.process.send_signal(how or self._stop)
        self.process.send_signal(signal.SIGCONT)
        return self.process.wait()


class PostgreSQL(Service):
    def __init__(self, folder: Path) -> None:
        self._port = port = free_port()
        # It refuses to run as root.
        owner = {"user": "postgres", "group": "postgres"} if os.geteuid() == 0 else {}
        if owner:
            shutil.chown(folder, **owner)
        quiet: dict[str, Any] = {"cwd": folder, "stdout": subprocess.DEVNULL, **owner}
        setup = ["--username=spit", "--auth=trust", "--encoding=UTF8", "--no-locale", "--no-sync"]
        subprocess.run([program("initdb"), *setup, str(folder)], check=True, **quiet)
        command = [program("postgres"), "-D", str(folder), "-h", "127.0.0.1", "-p", str(port), "-k", ""]
        super().__init__(command, self._connect, signal.SIGINT, stderr=subprocess.DEVNULL, **quiet)

    def new_database(self, name: str) -> str:
        with self._connect() as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return f"postgresql://spit@127.0.0.1:{self._port}/{name}"

    def _connect(self) -> psycopg.Connection[Any]:
        return psycopg.connect(f"postgresql://spit@127.0.0.1:{self._port}/postgres", autocommit=True)


class Node(Service):
    def __init__(self, database: str, *flags: str) -> None:
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        command = [sys.executable, "-m", "spit", "serve", "--port", str(self.port), "--behind-proxy", *flags]
        environment = {**os.environ, "SPIT_DATABASE": database}
        super().__init__(
            command, lambda: fetch(f"{self.url}/healthz"), env=environment, stdout=subprocess.DEVNULL
        )


class HAProxy(Service):
    def __init__(self, folder: Path, nodes: list[Node], sockets: int = 400, **options: Any) -> None:
        self._nodes = nodes
        http, https, self._admin = free_port(), free_port(), folder / "admin"
        self.url, self.tls_url = f"http://127.0.0.1:{http}", f"https://127.0.0.1:{https}"
        redirect, self.certbot_port = free_port(), free_port()
        self.redirect_url = f"http://127.0.0.1:{redirect}"
        self.certificate, _ = make_certificate(folder)
        (folder / "admin.cfg").write_text(f"global\n    stats socket {self._admin} level admin\n")
        environment = {
            "SPIT_HTTP": f"127.0.0.1:{http}",
            "SPIT_HTTPS": f"127.0.0.1:{https},[::1]:{https}",
            "SPIT_REDIRECT": f"127.0.0.1:{redirect},[::1]:{redirect}",
            "SPIT_CERTBOT": f"127.0.0.1:{self.certbot_port}",
            **({"SPIT_NOT_ROOT": "1"} if os.geteuid() else {}),
            "SPIT_CERTIFICATE": str(self.certificate),
            "SPIT_MAX_SOCKETS": str(sockets),
            **{f"SPIT_NODE_{number}": f"127.0.0.1:{node.port}" for number, node in enumerate(nodes, 1)},
        }
        # -W runs it with a master process that can reload it, as systemd does.
        command = [
            program("haproxy"),
            "-W",
            "-db",
            "-f",
            str(HAPROXY_CONFIG),
            "-f",
            str(folder / "admin.cfg"),
        ]
        super().__init__(command, lambda: fetch(self.url), env=environment, **options)

    def node_of(self, table_url: str) -> Node:
        entry = self.ask(f"show table nodes key {table_url.rpartition('/')[2]}")
        return self._nodes["server_id=2" in entry]

    def ask(self, command: str) -> str:
        """One command of HAProxy's runtime API."""
        with socket.socket(socket.AF_UNIX) as admin:
            admin.connect(str(self._admin))
            admin.sendall(f"{command}\n".encode())
            return admin.makefile().read()


@contextmanager
def postgresql() -> Iterator[PostgreSQL]:
    with TemporaryDirectory(prefix="spit-postgresql-") as folder, ExitStack() as stack:
        server = PostgreSQL(Path(folder))
        stack.callback(server.stop)
        server.start()
        yield server


@contextmanager
def balanced_nodes(database: str, *flags: str) -> Iterator[tuple[HAProxy, list[Node]]]:
    with TemporaryDirectory(prefix="spit-haproxy-") as folder, ExitStack() as stack:
        nodes = [Node(database, *flags), Node(database, *flags)]
        for node in nodes:
            stack.callback(node.stop)
            node.launch()
        for node in nodes:
            node.wait_until_ready()
        proxy = HAProxy(Path(folder), nodes)
        stack.callback(proxy.stop)
        proxy.start()
        yield proxy, nodes


def main() -> None:
    for stop in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(stop, signal.default_int_handler)
    with (
        suppress(KeyboardInterrupt),
        postgresql() as database,
        balanced_nodes(database.new_database("spit"), "--quick-match") as (proxy, nodes),
    ):
        print(f"Spit is running at {proxy.url}, and with a certificate of its own making at {proxy.tls_url}")
        for node in nodes:
            print(f"  node {node.url}, process {node.process and node.process.pid}")
        print("Press Ctrl-C to stop.", flush=True)
        signal.pause()


if __name__ == "__main__":
    main()
