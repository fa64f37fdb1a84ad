#!/usr/bin/env python3
"""listing_checksums.py REFERENCE: prints tests/logs/checksums, from the reference listings alone.

Each listing is rendered as `mlpd dump --json` is meant to print it, and passed to cksum.
"""
import json
import lzma
import re
import subprocess
import sys
from pathlib import Path

# Controls, and the mark that a listing has in place of bytes that are not UTF-8.
ESCAPED = re.compile("[\0-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069\ufffd]")
ALLOC_KEYS = ("kind", "time", "thread", "object", "type", "size", "frames")


def render(value: object) -> str:
    if isinstance(value, dict):
        keys = ALLOC_KEYS if value.get("kind") == "alloc" else value
        return "{" + ",".join(f'"{key}":{render(value[key])}' for key in keys) + "}"
    if isinstance(value, list):
        return "[" + ",".join(map(render, value)) + "]"
    if isinstance(value, str):
        text = value.replace("\\", "\\\\").replace('"', '\\"')
        return '"' + ESCAPED.sub(lambda match: f"\\u{ord(match[0]):04x}", text) + '"'
    if isinstance(value, float):
        forms = (f"{value:.{digits}g}" for digits in (15, 16, 17))
        return next(form for form in forms if float(form) == value)
    return "null" if value is None else str(value)


def checksum(listing: Path) -> str:
    with lzma.open(listing) as lines:
        text = "".join(render(json.loads(line)) + "\n" for line in lines)
    result = subprocess.run(["cksum"], input=text.encode(), capture_output=True, check=True)
    return " ".join(result.stdout.decode().split())


def main(reference: Path) -> None:
    logs = Path(__file__).resolve().parent.parent / "logs"
    for name in sorted(log.name.split(".")[0] for log in logs.glob("*.mlpd.gz")):
        (listing,) = (reference / "logs").rglob(f"{name}.jsonl.xz")
        print(name, checksum(listing))


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(Path(sys.argv[1]))
