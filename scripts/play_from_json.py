"""Play a whole event of each system through one `trfkit json --lines`, as a site would.

The site keeps only its players and the results. Each event must conform at the end.

    python scripts/play_from_json.py [SYSTEM...]
"""

import json
import random
import subprocess
import sys

TRFKIT = [sys.executable, "-m", "trfkit"]


def ask(server, job, event):
    print(json.dumps({"job": job, "event": event}), file=server.stdin, flush=True)
    answer = json.loads(server.stdout.readline())
    if "error" in answer:
        sys.exit(f"{event['system']}, {job}: {answer['error']}")
    return answer


def new_event(system):
    """Seven teams of two, or eleven players, so that somebody has the bye."""
    size = 14 if system["teams"] else 11
    players = [{"id": f"p{n}", "name": f"Player {n}", "rating": 2400 - 31 * n} for n in range(size)]
    event = {
        "system": system["system"],
        "initial_colour": "white",
        "players": players,
        "rounds": [],
    }
    if system["teams"]:
        event["teams"] = [{"id": f"t{n}", "players": [f"p{n}", f"p{n + 7}"]} for n in range(7)]
    if not system["round_robin"]:
        event["total_rounds"] = 4
    return event


def play(server, event, chance):
    while True:
        print(json.dumps({"job": "pair", "event": event}), file=server.stdin, flush=True)
        answer = json.loads(server.stdout.readline())
        if "error" in answer:
            if answer["findings"][0]["rule"] == "event-over":
                return
            sys.exit(f"{event['system']}: {answer['error']}")
        for round in answer["new_rounds"]:
            for game in round["games"]:
                game.setdefault("result", chance.choice(["1-0", "0-1", "1/2-1/2"]))
            event["rounds"].append(round)


def main(wanted):
    systems = json.loads(subprocess.check_output([*TRFKIT, "systems", "--format", "json"]))
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([*TRFKIT, "json", "--lines"], text=True, **pipes) as server:
        for system in systems:
            if wanted and system["system"] not in wanted:
                continue
            event = new_event(system)
            play(server, event, random.Random(1))
            report, table = ask(server, "check", event), ask(server, "standings", event)
            print(
                event["system"], len(event["rounds"]), report["status"], table["standings"][0]["id"]
            )
            if report["status"] != "conforms":
                sys.exit(1)


if __name__ == "__main__":
    main(sys.argv[1:])
