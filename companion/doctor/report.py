"""`companion doctor --report`: one text file for a bug report, with no secrets in it."""

import platform
import re
from collections.abc import Iterable
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path

import msgspec

from companion.config import HIDDEN, Config, fit_to_show
from companion.doctor.finding import Finding, output_of

PACKAGES = [
    "table-companion",
    "opencv-python-headless",
    "onnxruntime",
    "numpy",
    "gpiozero",
    "lgpio",
    "picamera2",
    "flask",
    "tornado",
    "cryptography",
]
# Earlier join codes may be in the log too, so whole lines that could hold one are dropped, and QR codes.
_SECRET_LINE = re.compile(r"#code=|join code:|bearer|token\s*[=:]|password|[█▀▄]", re.IGNORECASE)
_ADDRESS = re.compile(r"\b(?!127\.|0\.0\.0\.0)\d{1,3}(\.\d{1,3}){3}\b")


def write_report(findings: Iterable[Finding], config: Config | None, secrets: Iterable[str | None]) -> str:
    journal = output_of(
        "journalctl", "--unit=companion", "--lines=300", "--no-hostname", "--no-pager", "--quiet"
    )
    lines = (journal or "There is no log: the service has not run here.").splitlines()
    sections = {
        "Checks": "\n".join(f"{it.verdict:5}{it.check:9}{it.text}" for it in findings),
        "Settings": _settings(config) if config else "The config file can't be read.",
        "Log": "\n".join(line for line in lines if not _SECRET_LINE.search(line)),
    }
    body = "".join(f"## {title}\n{text}\n\n" for title, text in sections.items())
    for secret in filter(None, secrets):
        body = re.sub(rf"\b{re.escape(secret)}\b", HIDDEN, body, flags=re.IGNORECASE)
    if len(home := str(Path.home())) > 1:
        body = body.replace(home, "~")
    return f"# Table Companion report\n\n## Versions\n{_versions()}\n\n{_ADDRESS.sub('[address]', body)}"


def _settings(config: Config) -> str:
    tables = msgspec.to_builtins(fit_to_show(config))
    tables["webhook"] = {"formats": [it.format for it in config.webhook]}
    tables["mqtt"] = {
        "used": bool(config.mqtt.host),
        "tls": config.mqtt.tls,
        "discovery": config.mqtt.discovery,
    }
    tables["server"] |= {"join_code": config.server.join_code and HIDDEN, "names": len(config.server.names)}
    return "\n".join(
        f"{table}.{key} = {value}" for table, keys in tables.items() for key, value in keys.items()
    )


def _versions() -> str:
    lines = [platform.platform(), f"Python {platform.python_version()}"]
    for package in PACKAGES:
        try:
            lines.append(f"{package} {version(package)}")
        except PackageNotFoundError:
            lines.append(f"{package} is not installed")
    return "\n".join(lines)
