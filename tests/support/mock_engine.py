"""A tiny UCI engine that plays from a script, and misbehaves when told to.

It knows no chess, so that it starts at once. `Line` is the whole game from the position given, and
defaults to a draw by repetition from the start. MOCK_LOG names a file for the commands it receives.
"""

import os
import subprocess
import sys
import time

options = {
    "Line": "g1f3 g8f6 f3g1 f6g8 " * 2,
    "Score": "cp 0",  # "cp N" is for White; anything else is sent as it stands
    "Fault": "none",
    "FaultOnce": "none",  # a file that is made at the first fault, and prevents any other
    "Delay": "0",
}


def say(line):
    print(line, flush=True)


def misbehave():
    if options["FaultOnce"] != "none":
        if os.path.exists(options["FaultOnce"]):
            return None
        open(options["FaultOnce"], "w").close()
    fault = options["Fault"]
    if fault == "orphan":
        subprocess.Popen([sys.executable, "-c", "import time; time.sleep(60)"])
    if fault in ("crash", "orphan"):
        sys.exit("out of {cheese}")
    if fault == "hang":
        time.sleep(60)
    if fault == "slow":
        time.sleep(0.6)
    if fault == "chatter":
        say("hello there")
    if fault == "pv":
        say("info depth 1 pv a1a8")
    return {"illegal": "a1h8", "null": "0000", "nothing": "(none)"}.get(fault)


def answer(ply):
    time.sleep(float(options["Delay"]))
    line = options["Line"].split()[ply:]
    move = misbehave() or (line[0] if line else "0000")
    kind, value = options["Score"].split()
    sign = -1 if kind == "cp" and ply % 2 else 1
    say(f"info depth  7 seldepth  9 multipv 1 score {kind} {sign * int(value):4}")
    say("info depth 6 multipv 2 score cp -777")
    say("info string my score cp 555")
    say(f"bestmove {move}" + (f" ponder {line[1]}" if line[1:] and move == line[0] else ""))


def main():
    ply = 0
    pondering = False
    for command in sys.stdin:
        if "MOCK_LOG" in os.environ:
            with open(os.environ["MOCK_LOG"], "a") as log:
                log.write(f"{time.time()} {command}")
        words = command.split()
        if words[0] == "uci":
            say("id name Mock")
            for name in options:
                say(f"option name {name} type string default <empty>")
            say("option name OwnBook type check default true")
            if "--plain" not in sys.argv:
                say("option name Ponder type check default false")
                say("option name UCI_Chess960 type check default false")
            say("uciok")
        elif words[0] == "isready":
            say("readyok")
        elif words[0] == "setoption":
            options[words[2]] = " ".join(words[4:])
            say(f"info string {words[2]} is set")  # as real engines do, and no cause for a warning
        elif words[0] == "position":
            ply = len(command.partition(" moves ")[2].split())
        elif words[:2] == ["go", "ponder"]:
            pondering = True
        elif words[0] == "go" or (pondering and words[0] in ("ponderhit", "stop")):
            pondering = False
            answer(ply)
        elif words[0] == "quit":
            return


if __name__ == "__main__":
    main()
