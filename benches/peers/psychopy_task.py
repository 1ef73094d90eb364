"""A tower whose top disk follows the keys 1 and 2, in PsychoPy. Prints the time of each press in ms.

It has the loop that PsychoPy's Builder writes: read the keyboard, draw, and flip.
"""

import sys

# PsychoPy is an optional install, so its types may be missing.
from psychopy import core, visual  # type: ignore[import-not-found]
from psychopy.hardware import keyboard  # type: ignore[import-not-found]

# Xvfb has no refresh to wait for. Without this, the loop would draw far more often than on a screen.
FRAME_S = 1 / 60
PEG_X = {"1": -400, "2": 0, "3": 400}
DISK_COUNT = 8
LONGEST_RUN_S = 90


def main(press_count: int) -> None:
    window = visual.Window(size=(1200, 720), fullscr=True, units="pix", color="white", checkTiming=False)
    pegs = [visual.Rect(window, size=(14, 400), pos=(x, -100), fillColor="tan") for x in PEG_X.values()]
    disks = [
        visual.Rect(window, size=(330 - 30 * level, 38), pos=(PEG_X["1"], 40 * level - 280), fillColor="blue")
        for level in range(DISK_COUNT)
    ]
    keys = keyboard.Keyboard(backend="ptb")
    if keys.getBackend() != "ptb":
        sys.exit("Psychtoolbox's keyboard did not start.")
    window.flip()
    print("ready", flush=True)

    times_ms: list[float] = []
    frame_clock = core.Clock()
    while core.monotonicClock.getTime() < LONGEST_RUN_S:
        frame_clock.reset()
        # A key that has gone down and up within one frame is only among the released ones.
        released = keys.getKeys(list(PEG_X), waitRelease=True)
        held = keys.getKeys(list(PEG_X), waitRelease=False)
        for key in sorted(released + held, key=lambda key: key.tDown):
            if 1000 * key.tDown in times_ms:
                continue
            times_ms.append(1000 * key.tDown)
            is_lifted = len(times_ms) % 2 == 1
            disks[-1].pos = (PEG_X[key.name], 160 if is_lifted else 0)
            if len(times_ms) == press_count:
                print(*times_ms, flush=True)
        for shape in pegs + disks:
            shape.draw()
        window.flip()
        core.wait(FRAME_S - frame_clock.getTime(), hogCPUperiod=0)


main(int(sys.argv[1]))
