"""Time and peak memory of `beastander sets import` on 5,000 rows, start-up included.

The rows have no follow-ups or explanation, or the files would be past the limit of 5 MB.
Run `python benchmarks/import_speed.py` on Linux or macOS. It fails past 5 s or 300 MB.
"""

import csv
import os
import subprocess
import sys
import time
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from xml.sax.saxutils import escape
from zipfile import ZIP_DEFLATED, ZipFile

MAX_SECONDS, MAX_MEGABYTES = 5, 300
GIGABYTES_IN_BOMB = 2


def write_files(folder: Path) -> None:
    # Imported here: a child's peak memory counts what its parent held when it started.
    from app.imports.exporting import default_type_names
    from app.library.scenario import FOLLOW_UPS
    from app.library.set_file import read_set_file
    from app.paths import SCENARIOS
    from app.spreadsheets.sheet import MAX_SCENARIOS
    from app.spreadsheets.writing import FORMATS

    model, types, random = read_set_file(SCENARIOS / "skolan.toml"), default_type_names(), Random(1)
    words = [word for scenario in model.scenarios for word in scenario.text.split()]
    scenarios = [
        random.choice(model.scenarios).model_copy(
            update={"id": "", "text": " ".join(random.choices(words, k=40)), "translations": {}}
            | dict.fromkeys((*FOLLOW_UPS.values(), "explanation"), "")
        )
        for _row in range(MAX_SCENARIOS)
    ]
    file = model.model_copy(update={"scenarios": scenarios})
    for extension, kind in FORMATS.items():
        (folder / f"new.{extension}").write_bytes(kind.write(file, types))
    write_ods(folder / "new.csv", folder / "new.ods")
    file.scenarios = [each.changed(text=each.text.replace(" ", " nog ", 1)) for each in scenarios]
    (folder / "corrected.csv").write_bytes(FORMATS["csv"].write(file, types))
    with (
        ZipFile(folder / "bomb.xlsx", "w", ZIP_DEFLATED) as bomb,
        bomb.open("xl/workbook.xml", "w", force_zip64=True) as part,
    ):
        for _megabyte in range(GIGABYTES_IN_BOMB * 1024):
            part.write(b" " * 1024 * 1024)


def write_ods(source: Path, target: Path) -> None:
    """With the cells that LibreOffice writes."""
    start = '<table:table-cell office:value-type="string" calcext:value-type="string"><text:p>'
    with source.open(encoding="utf-8-sig", newline="") as lines:
        rows = [
            "".join(f"{start}{escape(cell)}</text:p></table:table-cell>" for cell in row)
            for row in csv.reader(lines, delimiter=";")
        ]
    table = "".join(f"<table:table-row>{row}</table:table-row>" for row in rows)
    with ZipFile(target, "w", ZIP_DEFLATED) as archive:
        archive.writestr("content.xml", f'<d><table:table table:name="A">{table}</table:table></d>')


def measure(label: str, folder: Path, arguments: list[str], expected: str) -> bool:
    environment = os.environ | {"BEASTANDER_DATA_DIR": str(folder), "BEASTANDER_DATABASE_URL": ""}
    command = [sys.executable, "-m", "app", "sets", *arguments]
    log = folder / "output.txt"
    with log.open("w") as output:
        start = time.perf_counter()
        child = subprocess.Popen(command, cwd=folder, env=environment, stdout=output, stderr=output)
        usage = os.wait4(child.pid, 0)[2]
    seconds = time.perf_counter() - start
    if expected not in log.read_text():
        sys.exit(f"{label}: expected {expected!r}, got {log.read_text()[-500:]!r}")
    megabytes = usage.ru_maxrss / (1024**2 if sys.platform == "darwin" else 1024)
    cpu = usage.ru_utime + usage.ru_stime
    print(f"{label:38}{seconds:5.1f} s {cpu:5.1f} s CPU {megabytes:5.0f} MB", flush=True)
    return seconds < MAX_SECONDS and megabytes < MAX_MEGABYTES


def main() -> None:
    runs = [
        ("New set from .csv", "new.csv", "A", "Nya: 5000"),
        ("New set from .xlsx", "new.xlsx", "B", "Nya: 5000"),
        ("New set from .ods", "new.ods", "E", "Nya: 5000"),
        ("New set from .toml", "new.toml", "C", "Nya: 5000"),
        ("The same .csv again", "new.csv", "A", "Orörda: 5000"),
        ("Every text corrected, without ids", "corrected.csv", "A", "Ändrade: 5000"),
        (f"Refusing a workbook of {GIGABYTES_IN_BOMB} GB unpacked", "bomb.xlsx", "D", "för mycket"),
    ]
    with TemporaryDirectory() as name:
        folder = Path(name)
        subprocess.run([sys.executable, __file__, name], check=True)
        measure("First start, with the built-in sets", folder, ["list"], "skolan")
        within = [
            measure(label, folder, ["import", file, "--name", into], expected)
            for label, file, into, expected in runs
        ]
    sys.exit(0 if all(within) else "Past the limit.")


if __name__ == "__main__":
    write_files(Path(sys.argv[1])) if sys.argv[1:] else main()
