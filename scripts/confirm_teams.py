"""Let Gacrux check generated team events, with every setting of record 192 in turn.

    python scripts/confirm_teams.py PYTHON --events 300 --seed 1

PYTHON is an interpreter that has Gacrux. Events that it does not confirm are kept in --out.
"""

import argparse
import json
import subprocess
import sys
from itertools import product
from pathlib import Path

from trfkit.generator.play import generate
from trfkit.generator.settings import Preset, Settings, Span
from trfkit.trf import write

OPTIONS = [
    (("colours", colours), ("primary", primary), ("secondary", secondary))
    for colours, primary, secondary in product(("a", "b", "none"), ("mp", "gp"), (True, False))
]


def gacrux_status(python: str, file: Path) -> int:
    """0 if Gacrux pairs every round as the file does. Its exit code says nothing."""
    command = [python, "-m", "gacrux.pairingchecker", "-c", "-i", str(file)]
    output = subprocess.run(command, capture_output=True, check=True, timeout=600).stdout
    return int(json.loads(output)["status"]["code"])


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("python")
    parser.add_argument("--events", type=int, default=300)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--out", type=Path, default=Path("unconfirmed"))
    arguments = parser.parse_args()
    arguments.out.mkdir(parents=True, exist_ok=True)
    confirmed = rounds = 0
    for index in range(1, arguments.events + 1):
        settings = Settings(
            Span(6, 30),
            system="team-swiss",
            options=OPTIONS[index % len(OPTIONS)],
            preset=Preset.RANDOM,
        )
        event = generate(settings, arguments.seed, index).event
        file = arguments.out / f"team-{index}.trf"
        write(event, file, "gacrux")
        if status := gacrux_status(arguments.python, file):
            print(f"{file}: status {status}", flush=True)
        else:
            confirmed, rounds = confirmed + 1, rounds + event.rounds_paired
            file.unlink()
    print(f"Gacrux confirms {confirmed} of {arguments.events} events ({rounds} rounds).")
    return int(confirmed < arguments.events)


if __name__ == "__main__":
    sys.exit(main())
