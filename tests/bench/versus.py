"""Plays the same load against rogued, the floor and the original game, in turn.

tests/run builds what it needs. --rogued names another build of the server than the one in build/.
--rogue names a built Rogue 5.4.4, which is served the leanest stock way: socat and a pty.
With --tls, rogued and socat speak TLS with one certificate, and the floor stays plain.
For a crowd, try --players 4000 --seconds 10: keys_per_s shows whether the load was kept up.
Everything listens on 127.0.0.1.  Figures are medians over the rounds.
"""
import argparse
import json
import os
import signal
import socket
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

BUILD = Path(os.environ.get("ROGUED_BUILD", Path(__file__).parents[2] / "build")).resolve()
KEYLOAD, FLOOR = (str(BUILD / "tests" / "bin" / name) for name in ("keyload", "floor"))
UNLIMITED = ["limits.per_address=0", "limits.keys_per_second=0", "lockout.max_load=0", "lockout.max_games=0"]
OUTCOMES = "keys", "unanswered", "dropped"
FIGURES: dict[str, Callable[[Any], float]] = {
    "cpu_us_per_key": lambda r: r["paced"]["cpu_us_per_key"]["server"] + r["paced"]["cpu_us_per_key"]["kthread"],
    "p50_us": lambda r: r["paced"]["latency_us"]["p50"],
    "p99_us": lambda r: r["paced"]["latency_us"]["p99"],
    "keys_per_s": lambda r: r["paced"]["keys_per_s"],
    "percent_answered": lambda r: 100 * r["paced"]["keys"] / sum(r["paced"][count] for count in OUTCOMES),
    "kib_per_player": lambda r: r["per_player"]["pss_kib"] + r["per_player"]["page_table_kib"],
    "bytes_per_key": lambda r: r["paced"]["bytes_per_key"],
    "segments_per_key": lambda r: r["paced"]["segments_per_key"],
    "first_frame_ms": lambda r: r["first_frame_ms"]["p50"],
}


def absolute(path: str) -> str:
    return os.path.abspath(path)


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return int(probe.getsockname()[1])


def await_listener(port: int) -> None:
    for _ in range(200):
        with socket.socket() as probe:
            if probe.connect_ex(("127.0.0.1", port)) == 0:
                return
        time.sleep(0.05)
    raise SystemExit(f"nothing listens on port {port}")


def make_certificate(path: str) -> None:
    """With its key, of the kind that rogued makes for itself."""
    subprocess.run(["openssl", "req", "-x509", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-nodes",
                    "-subj", "/CN=localhost", "-keyout", path, "-out", path], check=True, capture_output=True)


def command(name: str, program: str, port: int, folder: str, tls: bool) -> list[str]:
    certificate = f"{folder}/certificate.pem"
    if tls:
        make_certificate(certificate)
    if name == "floor":
        return [program, str(port)]
    if name == "rogue":
        listen = f"OPENSSL-LISTEN:{port},pf=ip4,verify=0,cert={certificate}" if tls else f"TCP4-LISTEN:{port}"
        return ["socat", f"{listen},bind=127.0.0.1,fork,backlog=128,nodelay",
                f"EXEC:{program},pty,setsid,ctty,stderr"]
    settings = [word for setting in UNLIMITED for word in ("--set", setting)]
    route = ["--set", f"tls.certificate={certificate}", "--tls"] if tls else ["--telnet"]
    return [program, "--data", folder, *route, f"127.0.0.1:{port}", *settings]


def measure(name: str, program: str, options: argparse.Namespace) -> dict[str, float]:
    port, tls = free_port(), options.tls and name != "floor"
    with tempfile.TemporaryDirectory() as folder:
        terminal = {"PATH": os.environ["PATH"], "HOME": folder, "TERM": "xterm", "LINES": "24", "COLUMNS": "80"}
        server = subprocess.Popen(
            command(name, program, port, folder, tls), cwd=folder, env=terminal, start_new_session=True,
            stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL,
        )
        try:
            await_listener(port)
            login = ["Play", "p"] if name == "rogued" else []
            load = ["-P", str(server.pid), "-n", str(options.players), "-j", "1", "-d", "0", "-t", str(options.seconds),
                    *(["-s"] if tls else []), str(port)]
            run = subprocess.run([KEYLOAD, *load, *login], capture_output=True, text=True)
        finally:
            os.killpg(server.pid, signal.SIGKILL)
            server.wait()
    if run.returncode:
        raise SystemExit(f"{name}: not every player reached the dungeon\n{run.stdout}{run.stderr}")
    result = json.loads(run.stdout)
    return {figure: read(result) for figure, read in FIGURES.items()}


def print_table(medians: dict[str, dict[str, float]]) -> None:
    original = medians.get("rogue")
    print(" " * 18 + "".join(f"{name:>20}" for name in medians) + ("   rogued over rogue" if original else ""))
    for figure in FIGURES:
        floor = medians["floor"][figure]
        print(f"{figure:18}" + "".join(f"{m[figure]:12.1f} {m[figure] / floor:6.2f}x" for m in medians.values())
              + (f"{medians['rogued'][figure] / original[figure]:19.2f}x" if original else ""))


def main() -> None:
    parser = argparse.ArgumentParser("versus", description=__doc__)
    parser.add_argument("--rogued", type=absolute, default=str(BUILD / "bin" / "rogued"))
    parser.add_argument("--rogue", type=absolute)
    parser.add_argument("--players", type=int, default=1000)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--seconds", type=float, default=2.5, help="of play in a round, at 5 keys a second each")
    parser.add_argument("--tls", action="store_true")
    parser.add_argument("--json", action="store_true")
    options = parser.parse_args()
    programs = {"floor": FLOOR, "rogued": options.rogued, "rogue": options.rogue}
    for path in KEYLOAD, *programs.values():
        if path and not os.access(path, os.X_OK):
            raise SystemExit(f"there is no program {path}" + ("" if path == options.rogue else ": tests/run builds it"))
    runs: dict[str, list[dict[str, float]]] = {name: [] for name, path in programs.items() if path}
    for _ in range(options.rounds):
        for name, results in runs.items():
            results.append(measure(name, programs[name], options))
    medians = {name: {f: statistics.median(r[f] for r in results) for f in FIGURES} for name, results in runs.items()}
    if options.json:
        print(json.dumps(medians))
        return
    print_table(medians)


if __name__ == "__main__":
    main()
