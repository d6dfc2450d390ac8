"""A clock for the real executables that a test can move, by libfaketime."""

import subprocess
import time
from datetime import datetime
from pathlib import Path


class MovedClock:
    def __init__(self, folder, start):
        self.file = Path(folder) / "clock"
        self.set(start)
        # Unless this wrapper has made its shared memory, the library calls setenv, and Swift then finds no arguments.
        command = ["faketime", "-f", "+0", "sh", "-c", 'echo "$FAKETIME_SHARED"; cat']
        self.wrapper = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
        self.shared_memory = self.wrapper.stdout.readline().strip()

    def close(self):
        self.wrapper.communicate()

    @property
    def settings(self):
        """For a `Stack`. The library shifts Dispatch's timers wrongly, so only `Poller.sleep` ends under it."""
        return {
            "LD_PRELOAD": str(next(Path("/usr/lib").glob("*/faketime/libfaketimeMT.so.1"))),
            "FAKETIME_TIMESTAMP_FILE": str(self.file),
            "FAKETIME_SHARED": self.shared_memory,
            "FAKETIME_NO_CACHE": "1",
            "FAKETIME_DONT_FAKE_MONOTONIC": "1",
            "NO_FAKE_STAT": "1",
        }

    def set(self, moment):
        """The clock runs on from this time in ISO 8601."""
        self.moment = datetime.fromisoformat(moment)
        draft = self.file.with_suffix(".new")
        draft.write_text(f"{self.moment.timestamp() - time.time():+.0f}\n")
        draft.replace(self.file)
