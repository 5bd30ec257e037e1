"""Prints the licences of the game's fonts as HTML. They lie beside the fonts, where cargo-about does not look."""

import html
import json
import subprocess
import sys
from pathlib import Path


def main() -> None:
    command = ["cargo", "metadata", "--format-version", "1", "--locked"]
    packages = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)["packages"]
    manifest = next(package["manifest_path"] for package in packages if package["name"] == "epaint_default_fonts")
    folders = {"Inter": Path("assets/fonts"), "egui's fonts": Path(manifest).parent / "fonts"}
    for fonts, folder in folders.items():
        for licence in sorted(folder.glob("*.txt")):
            text = html.escape(licence.read_text(encoding="utf-8"))
            sys.stdout.buffer.write(f"<h2>{fonts}: {licence.name}</h2>\n<pre>{text}</pre>\n".encode())


if __name__ == "__main__":
    main()
