"""Prints the functions that the gateway and the server run to start, to take a first product, and to wait.

The linker puts these side by side. The kernel maps code 64 KiB at a time, so scattered among the rest they would
keep nearly all of it in memory.
"""

import re
import subprocess
import tempfile
import time
from pathlib import Path

from shop import Shop
from stack import Stack

PROGRAMS = ("magpie-gateway", "magpie-server")
IDLE_SECONDS = 15


class TracedStack(Stack):
    def __init__(self, shop, traces):
        super().__init__(shop, MAGPIE_LOG_LEVEL="error")
        self.traces = traces
        for entry in self.bin.iterdir():
            if entry.name not in PROGRAMS:
                (traces / entry.name).symlink_to(entry)

    def start(self, program, *arguments):
        copy = self.traces / program
        # Valgrind cannot read Swift's debugging information.
        subprocess.run(["objcopy", "--strip-debug", self.bin / program, copy], check=True)
        options = ["--quiet", "--tool=callgrind", "--demangle=no", "--separate-recs=1", "--fair-sched=yes"]
        command = ["valgrind", *options, f"--callgrind-out-file={copy}.calls", copy]
        self.processes.append(subprocess.Popen([*command, *arguments], env=self.environment))
        return self.processes[-1]


def functions_of(executable):
    lines = subprocess.check_output(["nm", "--defined-only", executable], text=True).splitlines()
    return {line.split()[-1] for line in lines}


def main():
    shop = Shop()
    with tempfile.TemporaryDirectory() as folder, TracedStack(shop, Path(folder)) as stack:
        stack.register().track(shop.sell("Teapot", "24.50"))
        time.sleep(IDLE_SECONDS)
        used = set()
        for program, process in zip(PROGRAMS, (stack.gateway, stack.server), strict=True):
            process.terminate()
            process.wait()
            called = re.findall(r"^c?fn=\(\d+\) (\S+)", (stack.traces / f"{program}.calls").read_text(), re.MULTILINE)
            used |= functions_of(stack.bin / program).intersection(called)
    print("# Written by `make link-order`. A name that no longer exists is ignored.", *sorted(used), sep="\n")


if __name__ == "__main__":
    main()
